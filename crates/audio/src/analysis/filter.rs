//! A state-variable filter, which parts a sound into what lies below, at and above a pitch.
//!
//! Each sample has to wait for the one before it, so eight filters run side by side in the time of
//! one. They may have eight pitches, or eight sounds.

use std::f32::consts::{PI, SQRT_2};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// A number for each of the filters.
pub type Lanes = [f32; 8];

/// A state-variable filter, with low-pass, band-pass and high-pass outputs.
///
/// Each sample has to wait for the one before it, so eight filters run in SIMD lanes in the time of
/// one. They may have eight cutoffs, or eight inputs.
#[derive(Clone, Copy)]
pub struct Svf<S: Simd> {
    gain: f32x8<S>,
    /// One over the filters' Q.
    width: f32,
    /// Zero-delay feedback: this factor solves the loop.
    feedback: f32x8<S>,
    band_state: f32x8<S>,
    low_state: f32x8<S>,
}

pub struct SvfOutputs<S: Simd> {
    pub low: f32x8<S>,
    /// A tone at the filter's own pitch comes out here at its full size.
    pub band: f32x8<S>,
    pub high: f32x8<S>,
}

impl<S: Simd> Svf<S> {
    #[inline(always)]
    pub fn new(simd: S, hertz: Lanes, width: f32, rate: u32) -> Self {
        Self::with_gain(hertz.map(|hertz| gain(hertz, rate)).simd_into(simd), width)
    }

    /// Butterworth: all have one cutoff, and the Q at which the passband has no peak.
    #[inline(always)]
    pub fn flat(simd: S, hertz: f32, rate: u32) -> Self {
        Self::with_gain(f32x8::splat(simd, gain(hertz, rate)), SQRT_2)
    }

    #[inline(always)]
    fn with_gain(gain: f32x8<S>, width: f32) -> Self {
        let (feedback, rest) = (1.0 / (1.0 + gain * (gain + width)), f32x8::splat(gain.simd, 0.0));
        Self { gain, width, feedback, band_state: rest, low_state: rest }
    }

    /// New filters as they would be after being fed `input` for a long time, so that they start
    /// without a thump.
    #[inline(always)]
    pub fn settled_on(self, input: f32x8<S>) -> Self {
        Self { low_state: input, ..self }
    }

    #[inline(always)]
    pub fn pass(&mut self, input: f32x8<S>) -> SvfOutputs<S> {
        /// Ringing that died away altogether would pass through denormal numbers, which are slow.
        const NEVER_ZERO: f32 = 1e-15;
        let band = (self.gain * (input - self.low_state) + self.band_state) * self.feedback;
        let low = self.low_state + self.gain * band;
        self.band_state = 2.0 * band - self.band_state + NEVER_ZERO;
        self.low_state = 2.0 * low - self.low_state;
        SvfOutputs { low, band: band * self.width, high: input - band * self.width - low }
    }
}

fn gain(hertz: f32, rate: u32) -> f32 {
    libm::tanf(PI * hertz / rate as f32)
}
