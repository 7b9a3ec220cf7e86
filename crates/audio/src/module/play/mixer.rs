//! The mixer, which resamples voices and adds them together. Each step is a loop of its own over a
//! block of samples, so that the compiler can vectorise it. What is inlined gets the caller's
//! instruction set.

use std::ops::Range;

use mode13h_core::math::Time;

use super::channel::Inversions;
use super::cursor::{FRAME, SampleCursor};
use super::filter::Coefficients;
use super::voice::{MixParams, Swap, Voice};
use crate::module::sequencer::Tick;
use crate::module::song::Song;
use crate::sample::Sample;

/// The most samples that are mixed at a time.
pub const BLOCK: usize = 256;
/// Volume ramping: even a sudden change of volume takes this long, or it would click.
const RISE_SECONDS: f32 = 0.000_36;
const FALL_SECONDS: f32 = 0.000_95;
/// FastTracker 2 is gentler.
const GENTLE_SECONDS: f32 = 0.005;

/// The sum of the voices over a block that lies in one tick. Each sample is worked out from its
/// place in the tick, so it is the same however the tick is divided.
pub struct Bus {
    rate: u32,
    /// The seconds from the tick's start to its first sample.
    lateness: f64,
    /// How many of the tick's samples come before the block.
    done: u64,
    count: usize,
    tick_samples: f32,
    /// The left side comes first.
    sums: [[f32; BLOCK]; 2],
    resampling: Resampling,
}

impl Bus {
    /// `span` counts samples from the start of the song.
    pub fn new(tick: Tick, span: Range<u64>, rate: u32) -> Self {
        let first = tick.start.samples(rate);
        Self {
            rate,
            lateness: (Time::from_samples(first, rate) - tick.start).seconds(),
            done: span.start - first,
            count: (span.end - span.start) as usize,
            tick_samples: (tick.end().samples(rate) - first) as f32,
            sums: [[0.0; BLOCK]; 2],
            resampling: Resampling { taps: [[0; 4]; BLOCK], values: [0.0; BLOCK] },
        }
    }

    /// Adds a voice, and gives its peak.
    #[inline(always)]
    pub fn add(&mut self, song: &Song, voice: &mut Voice, inversions: &Inversions) -> f32 {
        let tone = voice.tone;
        if tone.from == [0.0; 2] && tone.to == [0.0; 2] {
            return 0.0;
        }
        let ramp = self.ramp_samples(song, tone).min(self.tick_samples);
        // A voice that has been cut is silent for most of its last tick.
        let heard = if tone.to == [0.0; 2] { ramp as u64 + 1 } else { u64::MAX };
        let count = heard.saturating_sub(self.done).min(self.count as u64) as usize;
        let speed = tone.hertz * FRAME as f64;
        let step = (speed / f64::from(self.rate)) as u64;
        let mut cursor = voice.cursor;
        let travelled = (speed * self.lateness) as u64 + step * self.done;
        cursor.advance(travelled);
        let weights = tone.filter.map(|it| Coefficients::new(it, song.rules, self.rate));
        let swap = voice.coming_swap(song);
        let (sides, mut peak) = (&song.samples[voice.sample].sides, 0.0_f32);
        for (side, (frames, filter)) in sides.iter().zip(&mut voice.filters).enumerate() {
            let fours = &mut self.resampling.taps[..count];
            match inversions.of(voice.sample) {
                Some(heard) => cursor.gather_through(frames, step, fours, heard),
                None => cursor.gather(frames, step, fours),
            }
            if let Some(swap) = &swap {
                self.resampling.swap(song, swap, travelled, step, count);
            }
            let values = self.resampling.interpolate(cursor, step, count);
            if let Some(weights) = &weights {
                values.iter_mut().for_each(|value| *value = filter.pass(*value, weights));
            }
            let outputs = if sides.len() == 1 { 0..2 } else { side..side + 1 };
            for output in outputs {
                let gain = Gain { from: tone.from[output], to: tone.to[output], ramp };
                peak = peak.max(gain.add(values, self.done as i32, &mut self.sums[output]));
            }
        }
        peak
    }

    pub fn write(&self, samples: &mut [Sample], gain: f32) {
        let [left, right] = &self.sums;
        for (sample, (left, right)) in samples.iter_mut().zip(left.iter().zip(right)) {
            *sample = [(left * gain) as i16, (right * gain) as i16];
        }
    }

    /// How long a voice takes to reach its new volume.
    fn ramp_samples(&self, song: &Song, tone: MixParams) -> f32 {
        let seconds = if !tone.is_abrupt && tone.from != [0.0; 2] && tone.to != [0.0; 2] {
            return self.tick_samples;
        } else if song.rules.slow_ramps {
            GENTLE_SECONDS
        } else if (0..2).any(|side| tone.to[side] > tone.from[side]) {
            RISE_SECONDS
        } else {
            FALL_SECONDS
        };
        seconds * self.rate as f32
    }
}

/// Room in which to read a voice's sample at its pitch.
struct Resampling {
    taps: [[i16; 4]; BLOCK],
    values: [f32; BLOCK],
}

impl Resampling {
    /// Replaces whatever lies past a swap with the new sample's loop, or with silence.
    fn swap(&mut self, song: &Song, swap: &Swap, travelled: u64, step: u64, count: usize) {
        let before =
            swap.distance.saturating_sub(travelled).div_ceil(step.max(1)).min(count as u64);
        let sample = &song.samples[swap.sample];
        let frames = sample.repeat.and(sample.sides.first()).map_or(&[][..], Vec::as_slice);
        let mut cursor = SampleCursor::at_start_of(sample.repeat);
        cursor.advance((travelled + step * before).saturating_sub(swap.distance));
        cursor.gather(frames, step, &mut self.taps[before as usize..count]);
    }

    #[inline(always)]
    fn interpolate(&mut self, start: SampleCursor, step: u64, count: usize) -> &mut [f32] {
        let (taps, values) = (&mut self.taps[..count], &mut self.values[..count]);
        // The low half of a position is the way from one frame to the next, and loops leave it be.
        let mut fraction = start.position as u32;
        for (value, four) in values.iter_mut().zip(taps) {
            *value = cubic(four.map(f32::from), fraction as f32 / FRAME as f32);
            fraction = fraction.wrapping_add(step as u32);
        }
        values
    }
}

/// Cubic interpolation: the Catmull-Rom spline between the middle two.
#[inline(always)]
fn cubic([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

/// A volume that changes over the first `ramp` samples of a tick.
struct Gain {
    from: f32,
    to: f32,
    ramp: f32,
}

impl Gain {
    /// Adds values that come after `done` others of the tick to the sums, and gives their peak.
    #[inline(always)]
    fn add(&self, values: &[f32], done: i32, sums: &mut [f32]) -> f32 {
        // Floats that aren't negative are in the order of their bits, which are quicker to compare.
        let mut peak = 0;
        let mut add = |sum: &mut f32, value: f32| {
            *sum += value;
            peak = peak.max(value.abs().to_bits().cast_signed());
        };
        let pairs = sums.iter_mut().zip(values);
        if self.from == self.to {
            pairs.for_each(|(sum, value)| add(sum, value * self.to));
        } else {
            for (at, (sum, value)) in pairs.enumerate() {
                let share = ((done + 1 + at as i32) as f32 / self.ramp).min(1.0);
                add(sum, value * (self.from + (self.to - self.from) * share));
            }
        }
        f32::from_bits(peak.cast_unsigned())
    }
}
