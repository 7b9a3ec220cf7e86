//! Where the cube is, and which way it faces, at any time.

use glam::{Vec3, vec3};
use mode13h::math::{cos, lerp, spin, wave};

/// It starts turned by these degrees about x, y and z, and turns by these in a second.
const START: [f64; 3] = [25.0, 125.0, 275.0];
const TUMBLE: [f64; 3] = [42.0, 42.0, -28.0];
/// It goes from near to far and back in so many seconds.
const NEAR: f32 = 2.85;
const FAR: f32 = 5.0;
const ROUND_TRIP: f64 = 9.0;

/// How far it has turned about x, y and z, in radians.
pub fn angles(time: f64) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| spin(START[axis] + TUMBLE[axis] * time, 360.0)))
}

/// It lingers near, and swings wide and high when it is far.
pub fn place(time: f64) -> Vec3 {
    let away = 0.5 - 0.5 * cos(spin(time, ROUND_TRIP));
    let away = away * away * away;
    let distance = lerp(NEAR, FAR, away);
    vec3(lerp(0.1, 0.3, away) * wave(time, 6.0), lerp(0.03, 0.14, away), 1.0) * distance
}
