//! Draws a logo that is zooming or turning.
//!
//! Each pixel of the screen asks which pixel of the logo lies under it. Going the other way would
//! leave holes.

use glam::{Affine2, Vec2, vec2};
use mode13h::math::{cos, sin};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, WIDTH};

/// Takes the points of a sprite of some size to the screen. The turn is clockwise, and keeps a
/// circle round at 4:3.
pub fn pose(size: Vec2, center: Vec2, zoom: f32, degrees: f32) -> Affine2 {
    let (sin, cos) = (sin(degrees.to_radians()) * zoom, cos(degrees.to_radians()) * zoom);
    let turn =
        Affine2::from_cols(vec2(cos, sin / PIXEL_ASPECT), vec2(-sin * PIXEL_ASPECT, cos), center);
    turn * Affine2::from_translation(-size / 2.0)
}

/// Paints whatever `index_at` gives for the sprite's own columns and rows, unless that is 0. Its
/// rows may reach `sway` pixels past its sides.
pub fn paint(
    page: &mut Page,
    size: Vec2,
    sway: f32,
    pose: Affine2,
    index_at: impl Fn(i32, i32) -> u8,
) {
    let corners = [(-sway, 0.0), (size.x + sway, 0.0), (-sway, size.y), (size.x + sway, size.y)];
    let corners = corners.map(|corner| pose.transform_point2(corner.into()));
    let screen = vec2(WIDTH as f32, HEIGHT as f32);
    let low = corners.into_iter().fold(screen, Vec2::min).as_usizevec2();
    let high = corners.into_iter().fold(Vec2::ZERO, Vec2::max).ceil().min(screen).as_usizevec2();
    let to_sprite = pose.inverse();
    for y in low.y..high.y {
        for x in low.x..high.x {
            // Starting from well outside makes the casts round down.
            const OUTSIDE: f32 = 4096.0;
            let at = to_sprite.transform_point2(vec2(x as f32, y as f32) + 0.5) + OUTSIDE;
            let at = at.as_ivec2() - OUTSIDE as i32;
            if let index @ 1.. = index_at(at.x, at.y) {
                page.rows_mut()[y][x] = index;
            }
        }
    }
}
