//! Mixes a performance's voices into samples.

use std::ops::Range;
use std::sync::Arc;

use super::cursor::FRAME;
use super::filter::{FilterWeights, LowPass};
use super::performance::Performance;
use super::voice::Voice;
use crate::math::Time;
use crate::music::module::song::{ModuleFormat, Song};
use crate::music::sample::{SILENCE, Sample};

/// How often the filters hand over. The longest ringing falls by 100 dB in this time.
const FILTER_MEMORY: Time = Time::from_seconds(0.5);
/// Even a sudden change of volume takes this long, or it would click.
const RISE_SECONDS: f32 = 0.000_36;
const FALL_SECONDS: f32 = 0.000_95;
/// FastTracker 2 is gentler.
const GENTLE_SECONDS: f32 = 0.005;
/// How many samples are mixed at a time.
const BLOCK: usize = 512;

/// A module being played once through, and then silence.
pub struct Playback {
    song: Arc<Song>,
    performance: Performance,
    rate: u32,
    /// The next sample, and the one that the song ends at.
    position: u64,
    end: u64,
    peaks: Vec<u16>,
}

impl Playback {
    /// `bookmarks` are the song's performance at some moments, in order, and first at its start.
    pub fn new(song: &Arc<Song>, bookmarks: &[Performance], span: Range<Time>, rate: u32) -> Self {
        let goal = span.start.min(span.end);
        // The filters must hear all that they will remember at the goal.
        let run_up = FILTER_MEMORY * goal.div_rem(FILTER_MEMORY).0.saturating_sub(1);
        let start = if song.format == ModuleFormat::It { run_up } else { goal };
        let earlier = bookmarks.partition_point(|bookmark| bookmark.tick.start <= start);
        let mut playback = Self {
            song: song.clone(),
            performance: bookmarks[earlier - 1].clone(),
            rate,
            position: start.samples(rate),
            end: span.end.samples(rate),
            peaks: vec![0; song.channels.len()],
        };
        playback.fill(&mut vec![SILENCE; (goal.samples(rate) - playback.position) as usize]);
        playback.peaks.fill(0);
        playback
    }

    pub fn fill(&mut self, mut samples: &mut [Sample]) {
        let handovers = FILTER_MEMORY.samples(self.rate);
        while !samples.is_empty() && self.position < self.end {
            let tick_end = self.performance.tick.end().samples(self.rate);
            if tick_end <= self.position {
                if !self.performance.advance(&self.song) {
                    break;
                }
                continue;
            }
            if self.position.is_multiple_of(handovers) {
                let filters = self.performance.voices().flat_map(|voice| &mut voice.filters);
                filters.for_each(LowPass::hand_over);
            }
            let room = (tick_end - self.position).min(handovers - self.position % handovers);
            let (block, rest) = samples.split_at_mut(samples.len().min(BLOCK).min(room as usize));
            self.mix(block);
            (self.position, samples) = (self.position + block.len() as u64, rest);
        }
        samples.fill(SILENCE);
    }

    /// Each channel's peak since they were last taken, before the song's own gain.
    pub fn take_peaks(&mut self) -> impl Iterator<Item = u16> {
        self.peaks.iter_mut().map(std::mem::take)
    }

    /// The samples all lie in one tick.
    fn mix(&mut self, samples: &mut [Sample]) {
        let (tick, rate) = (self.performance.tick, self.rate);
        let first = tick.start.samples(rate);
        let stretch = TickSlice {
            rate,
            lateness: (Time::from_samples(first, rate) - tick.start).seconds(),
            done: self.position - first,
            tick_samples: (tick.end().samples(rate) - first) as f32,
        };
        let sums = &mut [[0.0; 2]; BLOCK][..samples.len()];
        for voice in self.performance.voices() {
            let peak = stretch.add(&self.song, voice, sums) as u16;
            self.peaks[voice.channel] = self.peaks[voice.channel].max(peak);
        }
        for (sample, sum) in samples.iter_mut().zip(sums) {
            *sample = sum.map(|side| (side * self.song.gain) as i16);
        }
    }
}

/// Where some samples lie in their tick. Each sample is worked out from its place in the tick, so
/// it is the same however the tick is divided.
struct TickSlice {
    rate: u32,
    /// The seconds from the tick's start to its first sample.
    lateness: f64,
    /// How many of the tick's samples come before these.
    done: u64,
    tick_samples: f32,
}

impl TickSlice {
    /// Adds a voice to the sums, and gives its peak.
    fn add(&self, song: &Song, voice: &mut Voice, sums: &mut [[f32; 2]]) -> f32 {
        let tone = voice.tone;
        if tone.from == [0.0; 2] && tone.to == [0.0; 2] {
            return 0.0;
        }
        let ramp = self.ramp_samples(song, voice).min(self.tick_samples);
        // A voice that has been cut is silent for most of its last tick.
        let heard = if tone.to == [0.0; 2] { ramp as u64 + 1 } else { u64::MAX };
        let count = heard.saturating_sub(self.done).min(sums.len() as u64) as usize;
        let speed = tone.hertz * FRAME as f64;
        let step = (speed / f64::from(self.rate)) as u64;
        let weights =
            tone.filter.map(|it| FilterWeights::new(it, song.rules.wide_filter, self.rate));
        let (sides, mut peak) = (&song.samples[voice.sample].sides, 0.0_f32);
        for (side, (frames, filter)) in sides.iter().zip(&mut voice.filters).enumerate() {
            let reaches = [0, 1].map(|output| f32::from(sides.len() == 1 || output == side));
            let [from, to] = [tone.from, tone.to].map(|it| [0, 1].map(|n| it[n] * reaches[n]));
            let mut cursor = voice.cursor;
            cursor.advance((speed * self.lateness) as u64 + step * self.done);
            for (sum, done) in sums[..count].iter_mut().zip(self.done as u32 + 1..) {
                let between = (cursor.position % FRAME) as f32 / FRAME as f32;
                let mut value = cubic(cursor.surroundings(frames).map(f32::from), between);
                cursor.advance(step);
                if let Some(weights) = &weights {
                    value = filter.pass(value, weights);
                }
                let share = (done as f32 / ramp).min(1.0);
                let [left, right] = [0, 1].map(|n| value * (from[n] + (to[n] - from[n]) * share));
                *sum = [sum[0] + left, sum[1] + right];
                peak = peak.max(left.abs().max(right.abs()));
            }
        }
        peak
    }

    /// How long the voice takes to reach its new volume.
    fn ramp_samples(&self, song: &Song, voice: &Voice) -> f32 {
        let tone = voice.tone;
        let seconds = if !tone.is_abrupt && tone.from != [0.0; 2] && tone.to != [0.0; 2] {
            return self.tick_samples;
        } else if song.rules.equal_power {
            GENTLE_SECONDS
        } else if (0..2).any(|side| tone.to[side] > tone.from[side]) {
            RISE_SECONDS
        } else {
            FALL_SECONDS
        };
        seconds * self.rate as f32
    }
}

/// The Catmull-Rom curve between the middle two.
#[inline]
fn cubic([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
