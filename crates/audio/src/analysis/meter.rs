//! A level meter: renders a sound offline, and measures it a few ticks at a time.

use std::array;

use fearless_simd::{Level, dispatch};
use mode13h_core::math::Time;

use super::bands::{
    BLOCK, Block, OCTAVES, WAVE_RATE, WINDOW, level_bass_and_mid, octave_peaks, treble,
};
use crate::sample::{FULL_SCALE, SILENCE, Sample, mono};
use crate::sound::{Player, Sound};

/// This many ticks are measured together, since the filters run in eights.
pub const BATCH: usize = 8;
/// The lowest octave's filter takes this many ticks to settle.
const REMEMBERED_TICKS: usize = 8;
/// The waveform is kept from as far before a batch as its first tick needs.
const KEPT: usize = (REMEMBERED_TICKS - 1 + BATCH) * BLOCK;
/// Oversampling: a recording is played at this many times the waveform's rate, or it would lose its
/// cymbals. A module's mixer aliases them down instead, so it needs no more.
const RECORDING_OVERSAMPLING: usize = 4;
/// The FIR low-pass for decimating a recording, in 64ths. It keeps the cymbals from aliasing into
/// the lower bands.
const DECIMATION_TAPS: [f32; 10] = [1.0, 3.0, 6.0, 10.0, 12.0, 12.0, 10.0, 6.0, 3.0, 1.0];

/// How many peaks each tick has.
pub fn voices(sound: &Sound) -> usize {
    match sound {
        Sound::Module(module) => module.score.channels(),
        Sound::Recording(_) => OCTAVES,
    }
}

pub struct Meter {
    player: Player,
    /// How many samples are played for each that the waveform keeps.
    oversampling: usize,
    /// The waveform, up to the end of the latest batch.
    recent: [f32; KEPT],
    /// The last few samples of a recording, before they are decimated.
    fine: [f32; DECIMATION_TAPS.len()],
}

impl Meter {
    /// The first [`measure`](Self::measure) begins at `tick`.
    pub fn new(sound: &Sound, tick: u64) -> Self {
        let oversampling =
            if matches!(sound, Sound::Recording(_)) { RECORDING_OVERSAMPLING } else { 1 };
        let first = tick.saturating_sub(REMEMBERED_TICKS as u64);
        let player = sound.play(WAVE_RATE * oversampling as u32, Time::from_ticks(first));
        let mut meter = Self { player, oversampling, recent: [0.0; _], fine: [0.0; _] };
        let played = &mut [SILENCE; BLOCK * RECORDING_OVERSAMPLING][..BLOCK * oversampling];
        for ticks_after in (0..(tick - first) as usize).rev() {
            meter.play_tick(played, KEPT - ticks_after * BLOCK);
        }
        if let Player::Module(playback) = &mut meter.player {
            playback.take_peaks().for_each(drop);
        }
        meter
    }

    /// Goes on by a batch, and fills `peaks` with each tick's voices in turn, unless it is empty.
    pub fn measure(&mut self, peaks: &mut [u16]) -> [Block; BATCH] {
        let played = &mut [SILENCE; BLOCK * RECORDING_OVERSAMPLING][..BLOCK * self.oversampling];
        let ticks = &mut [[0.0; BATCH]; BLOCK * RECORDING_OVERSAMPLING][..played.len()];
        let voices = peaks.len() / BATCH;
        self.recent.copy_within(BATCH * BLOCK.., 0);
        for tick in 0..BATCH {
            self.play_tick(played, end_of(tick));
            self.take_peaks(&mut peaks[tick * voices..][..voices], end_of(tick));
            ticks.iter_mut().zip(&*played).for_each(|(ticks, &sample)| ticks[tick] = mono(sample));
        }
        let window =
            array::from_fn(|at| array::from_fn(|tick| self.recent[end_of(tick) - WINDOW + at]));
        let rate = WAVE_RATE * self.oversampling as u32;
        let ([level, bass, mid], treble) = dispatch!(Level::new(), simd => {
            (level_bass_and_mid(simd, &window), treble(simd, ticks, rate))
        });
        array::from_fn(|tick| Block {
            wave: array::from_fn(|at| (self.recent[end_of(tick) - BLOCK + at] * FULL_SCALE) as i16),
            strengths: [level[tick].max(treble[tick]), bass[tick], mid[tick], treble[tick]],
        })
    }

    /// Plays a tick, whose waveform is kept just before `end`.
    fn play_tick(&mut self, played: &mut [Sample], end: usize) {
        self.player.fill(played);
        let kept = self.recent[end - BLOCK..end].iter_mut();
        if self.oversampling == 1 {
            kept.zip(played).for_each(|(kept, sample)| *kept = mono(*sample));
        } else {
            let groups = played.chunks(self.oversampling);
            kept.zip(groups).for_each(|(kept, group)| *kept = decimated(&mut self.fine, group));
        }
    }

    fn take_peaks(&mut self, peaks: &mut [u16], end: usize) {
        match &mut self.player {
            Player::Module(playback) => {
                playback.take_peaks().zip(peaks).for_each(|(peak, kept)| *kept = peak)
            }
            _ if peaks.is_empty() => {}
            _ => {
                let wave = &self.recent[end - REMEMBERED_TICKS * BLOCK..end];
                let octaves = dispatch!(Level::new(), simd => octave_peaks(simd, wave));
                peaks.copy_from_slice(&octaves.map(|peak| (peak * FULL_SCALE) as u16));
            }
        }
    }
}

/// Where one of a batch's ticks ends in the waveform that is kept.
const fn end_of(tick: usize) -> usize {
    (REMEMBERED_TICKS + tick) * BLOCK
}

/// Moves a `group` of samples into the `fine` ones, and gives the one sample that stands for them.
fn decimated(fine: &mut [f32; DECIMATION_TAPS.len()], group: &[Sample]) -> f32 {
    fine.copy_within(group.len().., 0);
    let newest = fine[DECIMATION_TAPS.len() - group.len()..].iter_mut();
    newest.zip(group).for_each(|(kept, &sample)| *kept = mono(sample));
    fine.iter().zip(DECIMATION_TAPS).map(|(sample, weight)| sample * weight).sum::<f32>() / 64.0
}
