//! Plays a sound to itself, and measures it a tick at a time.
//!
//! Every filter starts afresh for each tick, on the few ticks before it. What is measured thus
//! depends on the sound alone, and not on where the playing began.

use std::array;

use super::block::{BLOCK, Block, WAVE_RATE};
use super::filter::Filter;
use crate::math::Time;
use crate::music::sample::{FULL_SCALE, SILENCE, Sample, mono};
use crate::music::sound::{Rendition, Sound};

/// A recording has no channels to speak of, so its voices are this many octaves.
const OCTAVES: usize = 8;
const LOWEST_OCTAVE_HERTZ: f32 = 35.0;
const OCTAVE_WIDTH: f32 = 0.4;

const BASS_TOP_HERTZ: f32 = 140.0;
const MID_BOTTOM_HERTZ: f32 = 300.0;
const MID_TOP_HERTZ: f32 = 2000.0;
const TREBLE_BOTTOM_HERTZ: f32 = 3500.0;

/// The lowest octave's filter takes this many ticks to settle.
const REMEMBERED_TICKS: usize = 8;
/// A band is averaged over this many samples, which hold more than a whole wave of the lowest note.
const AVERAGED: usize = 3 * BLOCK;
/// A recording is heard at this many times the waveform's rate, or it would lose its cymbals. A
/// module's mixer folds them down instead, so it needs no more.
const RECORDING_FINENESS: usize = 4;
/// Each sample of a recording's waveform is a mean of so many finer ones, with these weights in
/// 64ths. That keeps the cymbals from folding down into the lower bands.
const THINNING: [f32; 10] = [1.0, 3.0, 6.0, 10.0, 12.0, 12.0, 10.0, 6.0, 3.0, 1.0];

/// How many peaks each tick has.
pub fn voices(sound: &Sound) -> usize {
    match sound {
        Sound::Module(module) => module.score.channels(),
        Sound::Recording(_) => OCTAVES,
    }
}

pub struct Gauge {
    rendition: Rendition,
    /// How many samples are played for each that the waveform keeps.
    fineness: usize,
    /// The waveform, up to the end of the latest tick.
    recent: [f32; REMEMBERED_TICKS * BLOCK],
    /// The last few samples of a recording, before they are thinned out.
    fine: [f32; THINNING.len()],
}

impl Gauge {
    /// The first [`measure`](Self::measure) is of `tick`.
    pub fn new(sound: &Sound, tick: u64) -> Self {
        let fineness = if matches!(sound, Sound::Recording(_)) { RECORDING_FINENESS } else { 1 };
        let first = tick.saturating_sub(REMEMBERED_TICKS as u64);
        let rendition = sound.play(WAVE_RATE * fineness as u32, Time::from_ticks(first));
        let mut gauge = Self { rendition, fineness, recent: [0.0; _], fine: [0.0; _] };
        for _ in first..tick {
            gauge.hear(&mut [SILENCE; BLOCK * RECORDING_FINENESS][..BLOCK * fineness]);
        }
        if let Rendition::Module(playback) = &mut gauge.rendition {
            playback.take_peaks().for_each(drop);
        }
        gauge
    }

    /// Goes on by a tick, and fills `peaks` with each voice's, unless it is empty.
    pub fn measure(&mut self, peaks: &mut [u16]) -> Block {
        let played = &mut [SILENCE; BLOCK * RECORDING_FINENESS][..BLOCK * self.fineness];
        self.hear(played);
        match &mut self.rendition {
            Rendition::Module(playback) => {
                playback.take_peaks().zip(peaks).for_each(|(peak, kept)| *kept = peak)
            }
            _ if peaks.is_empty() => {}
            _ => peaks.copy_from_slice(&self.octave_peaks()),
        }
        let latest = &self.recent[self.recent.len() - BLOCK..];
        let wave = array::from_fn(|at| (latest[at] * FULL_SCALE) as i16);
        let ([level, bass, mid], treble) = (self.level_bass_and_mid(), self.treble(played));
        Block { wave, strengths: [level.max(treble), bass, mid, treble] }
    }

    fn hear(&mut self, played: &mut [Sample]) {
        self.rendition.fill(played);
        self.recent.copy_within(BLOCK.., 0);
        let latest = self.recent.len() - BLOCK;
        for (kept, group) in self.recent[latest..].iter_mut().zip(played.chunks(self.fineness)) {
            *kept = match *group {
                [only] => mono(only),
                _ => thinned(&mut self.fine, group),
            };
        }
    }

    fn octave_peaks(&self) -> [u16; OCTAVES] {
        let mut filters: [Filter; OCTAVES] = array::from_fn(|octave| {
            let hertz = LOWEST_OCTAVE_HERTZ * (1 << octave) as f32;
            Filter::new(hertz, OCTAVE_WIDTH, WAVE_RATE).used_to(self.recent[0])
        });
        let (earlier, latest) = self.recent.split_at(self.recent.len() - BLOCK);
        for &input in earlier {
            filters.iter_mut().for_each(|filter| _ = filter.pass(input));
        }
        let mut peaks = [0.0_f32; OCTAVES];
        for &input in latest {
            for (peak, filter) in peaks.iter_mut().zip(&mut filters) {
                *peak = peak.max(filter.pass(input).band.abs());
            }
        }
        peaks.map(|peak| (peak * FULL_SCALE) as u16)
    }

    fn level_bass_and_mid(&self) -> [f32; 3] {
        /// A constant offset in a sample is no sound, and is taken out below this pitch.
        const AUDIBLE_HERTZ: f32 = 20.0;
        let heard = &self.recent[self.recent.len() - AVERAGED - BLOCK..];
        let flat = |hertz| Filter::new(hertz, Filter::FLAT, WAVE_RATE);
        let mean = heard.iter().sum::<f32>() / heard.len() as f32;
        let mut audible = flat(AUDIBLE_HERTZ).used_to(mean);
        // Two filters in a row make a steeper slope than one.
        let [mut bass, mut steeper_bass] = [flat(BASS_TOP_HERTZ); 2];
        let [mut mid, mut steeper_mid] = [flat(MID_BOTTOM_HERTZ); 2];
        let mut mid_top = flat(MID_TOP_HERTZ);
        let (mut energies, mut weights) = ([0.0; 3], 0.0);
        for (at, &input) in heard.iter().enumerate() {
            let whole = audible.pass(input).high;
            let low = steeper_bass.pass(bass.pass(whole).low).low;
            let middle = mid_top.pass(steeper_mid.pass(mid.pass(whole).high).high).low;
            // The first tick lets the filters settle. After it the weight is a smooth hump, or a
            // held note would flutter as its waves came into the average and left it.
            let along = at.saturating_sub(BLOCK) as f32 / AVERAGED as f32;
            let weight = (along * (1.0 - along)) * (along * (1.0 - along));
            for (energy, part) in energies.iter_mut().zip([whole, low, middle]) {
                *energy += weight * part * part;
            }
            weights += weight;
        }
        energies.map(|energy: f32| (energy / weights).sqrt())
    }

    fn treble(&self, played: &[Sample]) -> f32 {
        let rate = WAVE_RATE * self.fineness as u32;
        let mut steeper = Filter::new(TREBLE_BOTTOM_HERTZ, Filter::FLAT, rate);
        let mut filter = steeper.used_to(mono(played[0]));
        let settling = played.len() / 16;
        let treble = played.iter().map(|&sample| steeper.pass(filter.pass(mono(sample)).high).high);
        let energy: f32 = treble.skip(settling).map(|part| part * part).sum();
        (energy / (played.len() - settling) as f32).sqrt()
    }
}

/// Moves a `group` of samples into the `fine` ones, and gives the one sample that stands for them.
fn thinned(fine: &mut [f32; THINNING.len()], group: &[Sample]) -> f32 {
    fine.copy_within(group.len().., 0);
    let newest = fine[THINNING.len() - group.len()..].iter_mut();
    newest.zip(group).for_each(|(kept, &sample)| *kept = mono(sample));
    fine.iter().zip(THINNING).map(|(sample, weight)| sample * weight).sum::<f32>() / 64.0
}
