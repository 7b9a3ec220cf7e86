//! Angles, lengths of time and oscillators that several effects go by.

use glam::{Vec2, vec2};
use mode13h::math::{cos, sin, wave};

/// Points that are each this many radians on from the last never line up, as in a sunflower.
pub const GOLDEN_ANGLE: f32 = 2.399_963;
pub const BAR_BEATS: f64 = 4.0;
/// Where seconds have to be counted as beats, whatever the music, a second is worth this many.
pub const BEATS_IN_A_SECOND: f64 = 2.0;

/// The unit vector at an angle in radians, clockwise on the screen from three o'clock.
pub fn direction(angle: f32) -> Vec2 {
    vec2(cos(angle), sin(angle))
}

/// A low-frequency oscillator (LFO): a slow sine, which is what most of an effect's tuning comes
/// to.
#[derive(Clone, Copy)]
pub struct Lfo {
    /// It goes this far to each side of 0.
    pub amplitude: f32,
    /// It takes this long to go there and back.
    pub period: f64,
    /// Its phase offset, in time: it is this far into its swing at the start, which composes the
    /// first frame.
    pub offset: f64,
}

impl Lfo {
    #[inline]
    pub fn at(self, time: f64) -> f32 {
        self.amplitude * wave(time + self.offset, self.period)
    }
}
