//! A filter bank, which gives the RMS of each band and the peak of each octave.
//!
//! Every filter starts afresh on what it is given. What is measured thus depends on the sound
//! alone, and not on where the playing began.

use std::array;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::block::{BLOCK, WAVE_RATE};
use super::filter::{Lanes, Svf};

/// A recording has no channels to speak of, so its voices are this many octaves.
pub const OCTAVES: usize = 8;
const LOWEST_OCTAVE_HERTZ: f32 = 35.0;
const OCTAVE_WIDTH: f32 = 0.4;

/// DC blocker: a constant offset is no sound, and is filtered out below this frequency.
const AUDIBLE_HERTZ: f32 = 20.0;
const BASS_TOP_HERTZ: f32 = 140.0;
const MID_BOTTOM_HERTZ: f32 = 300.0;
const MID_TOP_HERTZ: f32 = 2000.0;
const TREBLE_BOTTOM_HERTZ: f32 = 3500.0;

/// A band is averaged over this many samples, which hold more than a whole wave of the lowest note.
const AVERAGED: usize = 3 * BLOCK;
/// The filters need a tick before those, in which to settle.
pub const WINDOW: usize = BLOCK + AVERAGED;

/// Each octave's peak in the last tick of a waveform.
#[inline(always)]
pub fn octave_peaks<S: Simd>(simd: S, wave: &[f32]) -> [f32; OCTAVES] {
    let hertz = array::from_fn(|octave| LOWEST_OCTAVE_HERTZ * (1 << octave) as f32);
    let filters = Svf::new(simd, hertz, OCTAVE_WIDTH, WAVE_RATE);
    let mut filters = filters.settled_on(f32x8::splat(simd, wave[0]));
    let (earlier, latest) = wave.split_at(wave.len() - BLOCK);
    for &input in earlier {
        filters.pass(f32x8::splat(simd, input));
    }
    let mut peaks = f32x8::splat(simd, 0.0);
    for &input in latest {
        peaks = peaks.max(filters.pass(f32x8::splat(simd, input)).band.abs());
    }
    *peaks
}

/// The strengths of eight waveforms, which are given side by side.
#[inline(always)]
pub fn level_bass_and_mid<S: Simd>(simd: S, window: &[Lanes; WINDOW]) -> [Lanes; 3] {
    let (mut sum, mut energies) = (f32x8::splat(simd, 0.0), [f32x8::splat(simd, 0.0); 3]);
    for input in window {
        sum += f32x8::from_slice(simd, input);
    }
    let mut audible = Svf::flat(simd, AUDIBLE_HERTZ, WAVE_RATE).settled_on(sum / WINDOW as f32);
    // Two filters in a row make a steeper slope than one.
    let [mut bass, mut steeper_bass] = [Svf::flat(simd, BASS_TOP_HERTZ, WAVE_RATE); 2];
    let [mut mid, mut steeper_mid] = [Svf::flat(simd, MID_BOTTOM_HERTZ, WAVE_RATE); 2];
    let mut mid_top = Svf::flat(simd, MID_TOP_HERTZ, WAVE_RATE);
    let mut weights = 0.0;
    for (at, input) in window.iter().enumerate() {
        let whole = audible.pass(f32x8::from_slice(simd, input)).high;
        let low = steeper_bass.pass(bass.pass(whole).low).low;
        let middle = mid_top.pass(steeper_mid.pass(mid.pass(whole).high).high).low;
        // The average is windowed, or a held note would flutter as its waves came into the
        // average and left it.
        let along = at.saturating_sub(BLOCK) as f32 / AVERAGED as f32;
        let weight = (along * (1.0 - along)) * (along * (1.0 - along));
        for (energy, part) in energies.iter_mut().zip([whole, low, middle]) {
            *energy += weight * part * part;
        }
        weights += weight;
    }
    energies.map(|energies| (*energies).map(|energy| (energy / weights).sqrt()))
}

/// The treble's strength in eight ticks, which are given side by side at `rate`.
#[inline(always)]
pub fn treble<S: Simd>(simd: S, played: &[Lanes], rate: u32) -> Lanes {
    let mut steeper = Svf::flat(simd, TREBLE_BOTTOM_HERTZ, rate);
    let mut filters = steeper.settled_on(f32x8::from_slice(simd, &played[0]));
    let (settling, mut energy) = (played.len() / 16, f32x8::splat(simd, 0.0));
    for (at, input) in played.iter().enumerate() {
        let treble = steeper.pass(filters.pass(f32x8::from_slice(simd, input)).high).high;
        if at >= settling {
            energy += treble * treble;
        }
    }
    *(energy / (played.len() - settling) as f32).sqrt()
}
