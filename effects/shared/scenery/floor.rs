//! A checked floor in perspective.
//!
//! Every pixel of a screen row is equally far away, so a row needs one division, and then only
//! even steps across the tiles.

use glam::Vec2;
use mode13h::math::smoothstep;
use mode13h::vga::{CENTER, Page, Shades};

/// The camera's height in tiles, times its focal length in rows.
pub const PERSPECTIVE: f32 = 260.0;
/// Pixels across a tile that is one tile away.
pub const FOCAL_LENGTH: f32 = 256.0;
/// A pair of tiles, in the fixed point that steps across them.
const PAIR: f32 = 65_536.0;

/// Lightens and darkens what is below `horizon` by up to `contrast` of `shades`, in a check. What
/// is there shows through, so a mirrored sky makes a glossy floor. `travel` is in tiles.
pub fn check_floor(page: &mut Page, shades: Shades, horizon: f32, travel: Vec2, contrast: f32) {
    for (y, row) in page.rows_mut().iter_mut().enumerate().skip((horizon + 1.0) as usize) {
        let below = y as f32 - horizon;
        let depth = PERSPECTIVE / below;
        // Far tiles are thinner than a row, so they fade out rather than shimmer.
        let tiles_per_row = depth / below;
        let stripe = (((depth + travel.y).rem_euclid(2.0) - 1.0).abs() - 0.5) * 2.0 / tiles_per_row;
        let strength = stripe.clamp(-1.0, 1.0) * smoothstep(2.0, 40.0, below);
        let lift = (strength * contrast * shades.count() as f32 * 16.0) as i16;

        let step = depth / FOCAL_LENGTH * PAIR / 2.0;
        let start = ((travel.x * PAIR / 2.0 - step * CENTER.x) as i64) as i16;
        let sharpness = (PAIR / 8.0 / step) as i16 + 1;
        let (low, high) = (i16::from(shades.first()), i16::from(shades.last()));
        let (step, sharpness, lift) =
            (step as i32 as i16, sharpness.min(250), lift.clamp(-1000, 1000));
        // Only `across` does wrap, but checks for overflow would keep this to a pixel at a time.
        for (x, pixel) in row.iter_mut().enumerate() {
            let across = start.wrapping_add((x as i16).wrapping_mul(step));
            // The check is a triangle wave, steepened until its slopes are one pixel wide.
            let side = ((across >> 7).abs() - 128).wrapping_mul(sharpness).clamp(-32, 32);
            let change = side.wrapping_mul(lift).wrapping_add(256) >> 9;
            *pixel = i16::from(*pixel).wrapping_add(change).max(low).min(high) as u8;
        }
    }
}
