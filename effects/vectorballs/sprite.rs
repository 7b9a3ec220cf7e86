//! The picture of a ball.

use glam::{vec2, vec3};
use mode13h::draw::Sprite;
use mode13h::math::smoothstep;
use mode13h::vga::{PIXEL_ASPECT, Shades};

/// The palette has this run for each of two hues at each level of dimness.
pub const BALL: Shades = Shades::new(1, 14);

/// A ball is lit from the top left, and has a highlight and a little light from the floor.
pub fn ball_sprite(diameter: usize) -> Sprite {
    let size = vec2(diameter as f32, (diameter as f32 / PIXEL_ASPECT).round());
    Sprite::from_fn(diameter, size.y as usize, |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) / size * 2.0 - 1.0;
        if at.length_squared() >= 1.0 {
            return 0;
        }
        let normal = at.extend((1.0 - at.length_squared()).sqrt());
        let lit = normal.dot(vec3(-0.42, -0.52, 0.74)).max(0.0);
        let bounce = normal.dot(vec3(0.5, 0.8, -0.2)).max(0.0);
        BALL.at(0.06 + 0.52 * lit + 0.45 * smoothstep(0.86, 1.0, lit) + 0.22 * bounce)
    })
}
