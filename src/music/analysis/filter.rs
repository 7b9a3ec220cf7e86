//! A state-variable filter, which parts a sound into what lies below, at and above a pitch.

use std::f32::consts::{PI, SQRT_2};

#[derive(Clone, Copy)]
pub struct Filter {
    gain: f32,
    /// One over the filter's Q.
    width: f32,
    /// Solves the feedback loop, so that it has no delay in it.
    feedback: f32,
    band_state: f32,
    low_state: f32,
}

pub struct Split {
    pub low: f32,
    /// A tone at the filter's own pitch comes out here at its full size.
    pub band: f32,
    pub high: f32,
}

impl Filter {
    /// The width at which the low and high parts have no hump.
    pub const FLAT: f32 = SQRT_2;

    pub fn new(hertz: f32, width: f32, rate: u32) -> Self {
        let gain = libm::tanf(PI * hertz / rate as f32);
        let feedback = 1.0 / (1.0 + gain * (gain + width));
        Self { gain, width, feedback, band_state: 0.0, low_state: 0.0 }
    }

    /// The filter as it would be after hearing `input` for a long time, so that it starts without
    /// a thump.
    pub fn used_to(self, input: f32) -> Self {
        Self { band_state: 0.0, low_state: input, ..self }
    }

    pub fn pass(&mut self, input: f32) -> Split {
        /// Ringing that died away altogether would pass through denormal numbers, which are slow.
        const NEVER_ZERO: f32 = 1e-15;
        let band = (self.gain * (input - self.low_state) + self.band_state) * self.feedback;
        let low = self.low_state + self.gain * band;
        self.band_state = 2.0 * band - self.band_state + NEVER_ZERO;
        self.low_state = 2.0 * low - self.low_state;
        Split { low, band: band * self.width, high: input - band * self.width - low }
    }
}
