//! Ellipses and arcs, scanline by scanline, so that only rows on the page cost anything.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, i32x16, u8x32};
use glam::{DVec2, Vec2, dvec2};

use super::simd::{LANES, vectorized};
use super::span::{Runs, Span, columns, first_covered, rows_from};
use crate::math::{cos, sin};
use crate::vga::{HEIGHT, Page};

/// Fills the ellipse that reaches `radii` to each side of `center`.
pub fn fill_ellipse(page: &mut Page, center: Vec2, radii: Vec2, color: u8) {
    if let Some(shape) = Ellipse::new(center, radii) {
        vectorized!(simd => shape.fill::<false, _>(page, u8x32::splat(simd, color)));
    }
}

/// Calls `fill` with each span of a [filled ellipse](fill_ellipse), top row first.
pub fn ellipse_spans(center: Vec2, radii: Vec2, mut fill: impl FnMut(Span)) {
    if let Some(shape) = Ellipse::new(center, radii) {
        shape.spans::<false>(&mut fill);
    }
}

/// Draws the outermost pixels of a [filled ellipse](fill_ellipse).
pub fn ellipse(page: &mut Page, center: Vec2, radii: Vec2, color: u8) {
    if let Some(shape) = Ellipse::new(center, radii) {
        vectorized!(simd => shape.fill::<true, _>(page, u8x32::splat(simd, color)));
    }
}

/// Draws part of an [`ellipse`](fn@ellipse). Angles are radians, anticlockwise from three o'clock.
pub fn arc(page: &mut Page, center: Vec2, radii: Vec2, angles: Range<f32>, color: u8) {
    let sweep = angles.end - angles.start;
    let Some(shape) = Ellipse::new(center, radii).filter(|_| sweep > 0.0 && sweep.is_finite())
    else {
        return;
    };
    let [start, end] = [angles.start, angles.end].map(|a| dvec2(cos(a).into(), sin(a).into()));
    shape.spans::<true>(&mut |span| {
        for (x, pixel) in span.columns().zip(span.pixels(page)) {
            let offset = (dvec2(x as f64, span.y() as f64) - shape.center) / shape.reach;
            let up = dvec2(offset.x, -offset.y);
            // The slack keeps a pixel that lies exactly on either end.
            let (after, before) = (start.perp_dot(up) > -1e-4, up.perp_dot(end) > -1e-4);
            let within = match sweep {
                ..PI => after && before && up.dot(start + end) > -1e-4,
                PI..TAU => after || before,
                _ => true,
            };
            if within {
                *pixel = color;
            }
        }
    });
}

#[derive(Clone, Copy)]
struct Ellipse {
    center: DVec2,
    /// Nearly half a pixel more than the radii, or each tip would be a lone pixel.
    reach: DVec2,
}

impl Ellipse {
    #[inline]
    fn new(center: Vec2, radii: Vec2) -> Option<Self> {
        (center.is_finite() && radii.is_finite() && radii.min_element() >= 0.0)
            .then(|| Self { center: center.as_dvec2(), reach: radii.as_dvec2() + 0.45 })
    }

    fn rows(&self) -> Range<i32> {
        let edge = |side: f64| first_covered(self.center.y + side * self.reach.y, HEIGHT);
        edge(-1.0)..edge(1.0)
    }

    #[inline(always)]
    fn fill<const HOLLOW: bool, S: Simd>(self, page: &mut Page, block: u8x32<S>) {
        let memory = page.memory();
        self.runs::<HOLLOW, S>(
            block.token(),
            #[inline(always)]
            |runs| {
                runs.fill(
                    memory,
                    #[inline(always)]
                    |_, _| block,
                )
            },
        );
    }

    fn spans<const HOLLOW: bool>(self, visit: &mut dyn FnMut(Span)) {
        vectorized!(simd => self.runs::<HOLLOW, _>(simd, |runs| {
            runs.iter().filter_map(|(_, run)| run.span()).for_each(&mut *visit);
        }));
    }

    /// If it is hollow, these are only the pixels that have a neighbour outside.
    #[inline(always)]
    fn runs<const HOLLOW: bool, S: Simd>(self, simd: S, mut visit: impl FnMut(&Runs<S>)) {
        // The first and last lanes of a hollow one are there only as neighbours.
        let Range { start: mut top, end } = self.rows();
        while top < end {
            let count = (end - top).min(LANES as i32 - if HOLLOW { 2 } else { 0 });
            let (left, right) = self.sides(simd, top - i32::from(HOLLOW));
            if HOLLOW {
                let [left_above, left, left_below] = with_neighbours(left);
                let [right_above, right, right_below] = with_neighbours(right);
                let hollow_start = (left + 1).max(left_above).max(left_below).min(right);
                let hollow_end = (right - 1).min(right_above).min(right_below).max(hollow_start);
                visit(&Runs::clipped(top, count, left, hollow_start));
                visit(&Runs::clipped(top, count, hollow_end, right));
            } else {
                visit(&Runs::clipped(top, count, left, right));
            }
            top += count;
        }
    }

    /// Where sixteen rows start and end.
    #[inline(always)]
    fn sides<S: Simd>(self, simd: S, top: i32) -> (i32x16<S>, i32x16<S>) {
        let [first, second] = rows_from(simd, top);
        let (first, second, x) = (self.half_width(first), self.half_width(second), self.center.x);
        (columns([x - first, x - second]), columns([x + first, x + second]))
    }

    #[inline(always)]
    fn half_width<S: Simd>(self, rows: f64x8<S>) -> f64x8<S> {
        let height = (rows - self.center.y) * self.reach.y.recip();
        (1.0 - height * height).max(0.0).sqrt() * self.reach.x
    }
}

#[inline(always)]
fn with_neighbours<S: Simd>(above: i32x16<S>) -> [i32x16<S>; 3] {
    [above, above.rotate_elements_left::<1>(), above.rotate_elements_left::<2>()]
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, vec2};
    use proptest::prelude::*;

    use super::super::testing::*;
    use super::*;

    const CENTER: Vec2 = vec2(5.0, 3.0);
    const RADII: Vec2 = vec2(5.0, 3.0);

    #[test]
    fn the_outline_is_the_edge_of_the_fill() {
        let art = "
            ...#####...
            .##22222##.
            #222222222#
            #222222222#
            #222222222#
            .##22222##.
            ...#####...";
        assert_draws(art, |page| {
            fill_ellipse(page, CENTER, RADII, 2);
            ellipse(page, CENTER, RADII, 1);
        });
    }

    #[test]
    fn arcs_run_anticlockwise_and_may_pass_half_a_turn() {
        let art = "
            ...22###...
            .22.....##.
            2.........#
            2.........#
            2..........
            .22........
            ...222.....";
        assert_draws(art, |page| {
            arc(page, CENTER, RADII, 0.0..1.5 * PI, 2);
            arc(page, CENTER, RADII, TAU..TAU + PI / 2.0, 1);
        });
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn clipping_moves_no_pixel(center in nearby_point(), rx in 0..300, ry in 0..300) {
            let radii = IVec2::new(rx, ry).as_vec2();
            let inside = |at: IVec2| {
                ((at - center).as_dvec2() / (radii.as_dvec2() + 0.45)).length_squared() < 1.0
            };
            let expected = Page::from_fn(|x, y| {
                let at = IVec2::new(x as i32, y as i32);
                let buried = IVec2::AXES.iter().all(|&axis| inside(at + axis) && inside(at - axis));
                u8::from(inside(at)) + u8::from(buried)
            });
            let page = drawn(|page| {
                fill_ellipse(page, center.as_vec2(), radii, 2);
                ellipse(page, center.as_vec2(), radii, 1);
            });
            prop_assert_eq!(page, expected);
        }

        #[test]
        fn wild_arcs_stay_on_their_ellipse(at in wild_point(), radii in wild_point(), a in wild_point()) {
            let page = drawn(|page| {
                arc(page, at, radii, a.x..a.y, 1);
                fill_ellipse(page, at, radii, 0);
            });
            prop_assert_eq!(page, Page::default());
        }
    }
}
