//! The nebula behind the stars.

use glam::{Vec2, vec2};
use mode13h::math::{Noise, smoothstep};
use mode13h::vga::{PIXEL_ASPECT, Page, Shades};

/// A slanting band of clouds, bent by more clouds, and brightest where we are heading.
pub fn paint(noise: Noise, center: Vec2, shades: Shades) -> Page {
    Page::from_fn(|x, y| {
        let at = (vec2(x as f32, y as f32) - center) * vec2(1.0, PIXEL_ASPECT) / 70.0;
        let bend = noise.smooth(at * 1.3 + 9.0, 64) - 0.5;
        let clouds = noise.fractal(at + bend * 0.9, 64, 5);
        let band = smoothstep(1.9, 0.0, (at.y + 0.5 * at.x + bend).abs());
        let core = smoothstep(2.6, 0.0, at.length());
        shades.dithered(
            smoothstep(0.2, 0.9, clouds) * (0.16 + 0.55 * band + 0.3 * core * band),
            x,
            y,
        )
    })
}
