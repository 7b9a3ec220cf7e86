//! The way over the picture: out from an upright copy, round once, and in close to the next.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{ease, exp, phase, sin, smoothstep, wave};

const SECONDS: f64 = 16.0;
/// A whole copy fills the height of the screen at this zoom.
const USUAL_ZOOM: f32 = 0.92;
/// The zoom's logarithm swings in and out by these. Any further out, and copies would flicker past.
const INWARD: f32 = 0.9;
const OUTWARD: f32 = 0.75;
/// The close-up is of a spot this far from the picture's middle, in copies.
const CLOSE_UP: Vec2 = vec2(0.0, -0.13);

pub struct Flight {
    /// This place is in the middle of the screen. It is measured in copies of the picture.
    pub target: Vec2,
    pub angle: f32,
    pub zoom: f32,
}

impl Flight {
    pub fn at(time: f64) -> Self {
        let lap = phase(time, SECONDS);
        // Cubing a sine makes it linger at 0, where the picture is seen whole.
        let swing = -sin(TAU * lap);
        let nearness = 0.4 * swing + 0.6 * swing * swing * swing;
        Self {
            target: 0.5 + Vec2::X * smoothstep(0.05, 0.55, lap) + CLOSE_UP * nearness.max(0.0),
            angle: TAU * ease(lap / 0.8) + 0.25 * wave(time, SECONDS / 3.0) * nearness.max(0.0),
            // The eye judges zoom by ratios, so it is the logarithm that swings.
            zoom: USUAL_ZOOM * exp(nearness * if nearness > 0.0 { INWARD } else { OUTWARD }),
        }
    }
}
