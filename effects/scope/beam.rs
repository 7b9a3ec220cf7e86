//! Draws a wave as a glowing line, a column at a time, with stripes between it and its axis.

use mode13h::math::lerp;
use mode13h::vga::{Page, Shades, WIDTH};

use crate::shared::dials::Stance;
use crate::shared::text::subtitle::INK;

pub const BEAM: Shades = INK.then(28);

/// The trace lies this many pixels below the centre, and swings this many to each side.
const TRACE: f32 = -46.0;
const SWING: f32 = 44.0;
/// The glow reaches this many rows past the line.
const GLOW_ROWS: i32 = 3;
/// A pixel that is no brighter than this isn't drawn.
const FAINTEST: f32 = 0.12;

/// `brightness` gives a column's share of the `light`, by how many rows the line crosses in it.
pub fn draw(
    page: &mut Page,
    Stance { center, size }: Stance,
    sweep: &[f32],
    light: f32,
    brightness: impl Fn(f32) -> f32,
) {
    let axis = center.y + TRACE * size;
    let row_at = |x: i32| {
        let place = (x as f32 - center.x) / size + sweep.len() as f32 / 2.0;
        let pair = sweep.get(place as usize..place as usize + 2).filter(|_| place >= 0.0)?;
        Some(axis - lerp(pair[0], pair[1], place.fract()) * SWING * size)
    };
    for x in 0..WIDTH as i32 {
        let (Some(from), Some(to)) = (row_at(x), row_at(x + 1)) else { continue };
        let (top, bottom) = (from.min(to), from.max(to));
        let core = light * brightness(bottom - top);
        for y in top.min(axis) as i32 - GLOW_ROWS..=bottom.max(axis) as i32 + 1 + GLOW_ROWS {
            let away = (top - y as f32).max(y as f32 - bottom).max(0.0);
            // Every other row between the wave and its axis is lit, more so near the wave.
            let depth = (y as f32 - axis) / (from - axis);
            let body = if y % 2 == 0 && depth < 1.0 { 0.4 * light * depth } else { 0.0 };
            let glow = (core / (1.0 + 0.8 * away * away)).max(body);
            if let Some(pixel) = page.get_mut(x, y).filter(|_| glow > FAINTEST) {
                let beneath = if BEAM.indices().contains(pixel) { *pixel } else { 0 };
                *pixel = beneath.max(BEAM.at(glow));
            }
        }
    }
}
