//! The shine on a glass ball, and its shadow.

use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::math::{lerp, smoothstep};

/// The shadow's centre is this many radii from the ball's.
pub const SHADOW: Vec2 = vec2(0.2, 0.26);

/// What the shadow does to the light at a point beside the ball: 0 is nothing and -1 is black.
#[inline]
pub fn shadow(at: Vec2) -> f32 {
    -0.6 * smoothstep(1.08, 0.8, at.distance(SHADOW))
}

/// What the glass does to the light at a point, from -1 for black to 1 for white.
#[inline]
pub fn shine(normal: Vec3) -> f32 {
    let toward = |direction: Vec3| normal.dot(direction.normalize());
    let highlight = smoothstep(0.978, 0.994, toward(vec3(-0.45, -0.55, 0.7)));
    let sheen = 0.26 * smoothstep(0.72, 1.0, toward(vec3(-0.45, -0.6, 0.6)));
    // Light that has crossed the ball gathers on the far side.
    let gathered = 0.42 * smoothstep(0.84, 1.0, toward(vec3(0.55, 0.68, 0.42)));
    let body = 0.05 - 0.5 * smoothstep(0.7, 0.3, normal.z) + sheen + 1.5 * gathered;
    lerp(body, 0.42 - 0.22 * (normal.x + normal.y), smoothstep(0.33, 0.2, normal.z)) + highlight
}
