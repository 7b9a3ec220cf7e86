//! Angles and lengths of time that several effects go by.

use glam::{Vec2, vec2};
use mode13h::math::{cos, sin};

/// Points that are each this many radians on from the last never line up, as in a sunflower.
pub const GOLDEN_ANGLE: f32 = 2.399_963;
pub const BAR_BEATS: f64 = 4.0;
/// Where seconds have to be counted as beats, whatever the music, a second is worth this many.
pub const BEATS_IN_A_SECOND: f64 = 2.0;

/// A step of 1 at an angle in radians, clockwise on the screen from three o'clock.
pub fn direction(angle: f32) -> Vec2 {
    vec2(cos(angle), sin(angle))
}
