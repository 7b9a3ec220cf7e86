//! How large the lenses are, and how they bounce about the screen.

use glam::{Vec2, vec2};
use mode13h::math::{phase, wave};
use mode13h::vga::{CENTER, PIXEL_ASPECT};

use crate::shared::measures::BAR_BEATS;

/// The lenses have these radii, in pixels.
pub const RADII: [f32; 4] = [56.0, 31.0, 22.0, 16.0];
/// Each lands once in a bar, and is this many beats ahead so that no two land together.
const HEAD_STARTS: [f64; RADII.len()] = [2.0, 0.0, 1.0, 3.0];

/// How many pixels a lens is from the middle of its playground, which is as large as the screen.
pub fn offset(number: usize, radius: f32, time: f64, beat: f64) -> Vec2 {
    let (turn, flight) = (number as f64, phase(beat + HEAD_STARTS[number], BAR_BEATS));
    let room = (CENTER - vec2(radius, radius / PIXEL_ASPECT)).max(Vec2::ZERO);
    let leap = 1.55 + 0.4 * wave(time + 3.0 * turn - 2.0, 11.0);
    let across = wave(time + 4.3 * turn - 0.5, 9.0 - 1.3 * turn);
    room * vec2(across, 1.0 - leap * 4.0 * flight * (1.0 - flight))
}
