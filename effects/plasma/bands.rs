//! Turns heights into bands of wet paint.

use mode13h::math::{cos, sin, smoothstep};
use mode13h::vga::Shades;

pub const WIDE: Shades = Shades::new(1, 48);
pub const NARROW: Shades = WIDE.then(32);
/// The share of the heights that the wide band takes.
const SPLIT: f32 = 0.6;

/// Heights fall into two ridges, each of one hue, which meet in dark valleys and so never clash.
pub fn band(height: f32, slope: f32) -> u8 {
    let (shades, across, peak) = if height < SPLIT {
        (WIDE, height / SPLIT, 0.68)
    } else {
        (NARROW, (height - SPLIT) / (1.0 - SPLIT), 0.56)
    };
    let angle = across * std::f32::consts::PI;
    let ridge = sin(angle);
    // A ridge's two flanks lean opposite ways.
    let facing = slope * cos(angle);
    let gloss = smoothstep(0.15, 0.4, facing) * smoothstep(0.6, 0.95, ridge);
    shades.at(0.06 + ridge * (peak * (0.45 + 0.55 * ridge) + 0.24 * facing) + 0.26 * gloss)
}
