//! Stretches a line of texels over a side, under light that changes evenly.

use std::num::Wrapping;

use mode13h::draw::Table;
use mode13h::math::lerp;
use mode13h::vga::Page;

use super::{Side, level};

/// Lighting each end as if it leant toward its corner makes the side look rounded. At 0.5 both
/// would be flat.
const ROUNDING: [f32; 2] = [0.35, 0.65];

fn levels(side: &Side) -> [f32; 2] {
    ROUNDING.map(|t| level(side.corners[0].lerp(side.corners[1], t).normalize()))
}

/// How far across the side a pixel is picks both its texel and its light.
pub fn paint_plainly(page: &mut Page, side: &Side, line: &[u8], shades: &Table) {
    let ([left, right], [from, to]) = (side.ends, levels(side));
    for (x, pixel) in side.span.columns().zip(side.span.pixels(page)) {
        let across = (x as f32 - left) / (right - left).max(1.0);
        let texel = line[((across * line.len() as f32) as usize).min(line.len() - 1)];
        *pixel = shades.get(lerp(from, to, across) as u8, texel);
    }
}

/// The same by even steps in fixed point, with every other row half a level brighter.
#[inline]
pub fn paint(page: &mut Page, side: &Side, line: &[u8], shades: &Table) {
    const FRACTION_BITS: usize = 16;
    /// Stopping this far short keeps the last pixel on the line.
    const SHORT: f32 = 0.1;
    let (span, [left, right], [from, to]) = (side.span, side.ends, levels(side));
    let pixel = 1.0 / (right - left).max(1.0);
    let start = (span.columns().start as f32 - left) * pixel;
    let fixed = |value: f32| Wrapping((value * (1 << FRACTION_BITS) as f32) as i32);
    let [mut texel, stride] =
        [start, pixel].map(|share| fixed(share * (line.len() as f32 - SHORT)));
    let mut level = fixed(lerp(from, to, start) + (span.y() % 2) as f32 * 0.5);
    let change = fixed((to - from) * pixel);
    for pixel in span.pixels(page) {
        let index = line.get((texel.0 >> FRACTION_BITS) as usize).copied().unwrap_or_default();
        *pixel = shades.get((level.0 >> FRACTION_BITS) as u8, index);
        (texel, level) = (texel + stride, level + change);
    }
}

#[test]
fn even_steps_find_the_same_texels_and_levels_but_for_rounding() {
    let line: Vec<u8> = (1..=64).collect();
    for shades in [Table::from_fn(|level, _| level), Table::from_fn(|_, texel| texel)] {
        let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
        for y in 0..200 {
            super::sides(y, 160.3, 56.0, y as f32 / 30.0, |side| {
                paint_plainly(&mut plain, &side, &line, &shades);
                paint(&mut tuned, &side, &line, &shades);
            });
        }
        assert!(plain.pixels().iter().zip(tuned.pixels()).all(|(a, &b)| a.abs_diff(b) <= 1));
        assert_ne!(plain, Page::default());
    }
}
