//! Ellipses and arcs, a row at a time, so that only rows on the page cost anything.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{DVec2, Vec2, dvec2};

use super::span::{Span, first_covered};
use crate::math::{cos, sin};
use crate::vga::{HEIGHT, Page, WIDTH};

/// Fills the ellipse that reaches `radii` to each side of `center`.
pub fn fill_ellipse(page: &mut Page, center: Vec2, radii: Vec2, color: u8) {
    ellipse_spans(center, radii, |span| span.pixels(page).fill(color));
}

/// Calls `fill` with each span of a [filled ellipse](fill_ellipse), top row first.
pub fn ellipse_spans(center: Vec2, radii: Vec2, fill: impl FnMut(Span)) {
    if let Some(shape) = Ellipse::new(center, radii) {
        shape.rows().filter_map(|y| Span::clipped(y, shape.columns(y))).for_each(fill);
    }
}

/// Draws the outermost pixels of a [filled ellipse](fill_ellipse).
pub fn ellipse(page: &mut Page, center: Vec2, radii: Vec2, color: u8) {
    if let Some(shape) = Ellipse::new(center, radii) {
        shape.outline(|span| span.pixels(page).fill(color));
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
    shape.outline(|span| {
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

struct Ellipse {
    center: DVec2,
    /// Nearly half a pixel more than the radii, or each tip would be a lone pixel.
    reach: DVec2,
}

impl Ellipse {
    fn new(center: Vec2, radii: Vec2) -> Option<Self> {
        (center.is_finite() && radii.is_finite() && radii.min_element() >= 0.0)
            .then(|| Self { center: center.as_dvec2(), reach: radii.as_dvec2() + 0.45 })
    }

    fn rows(&self) -> Range<i32> {
        let edge = |side: f64| first_covered(self.center.y + side * self.reach.y, HEIGHT);
        edge(-1.0)..edge(1.0)
    }

    /// The columns covered in row `y`, up to one pixel beyond each side of the page.
    #[inline]
    fn columns(&self, y: i32) -> Range<i32> {
        let height = (f64::from(y) - self.center.y) / self.reach.y;
        let half = self.reach.x * (1.0 - height * height).max(0.0).sqrt();
        let edge = |x: f64| first_covered(x + 1.0, WIDTH + 2) - 1;
        edge(self.center.x - half)..edge(self.center.x + half)
    }

    /// Visits the pixels that have a neighbour outside.
    fn outline(&self, mut visit: impl FnMut(Span)) {
        let rows = self.rows();
        let (mut above, mut here) = (self.columns(rows.start - 1), self.columns(rows.start));
        for y in rows {
            let below = self.columns(y + 1);
            let hollow_start = (here.start + 1).max(above.start).max(below.start).min(here.end);
            let hollow_end = (here.end - 1).min(above.end).min(below.end).max(hollow_start);
            Span::clipped(y, here.start..hollow_start).map(&mut visit);
            Span::clipped(y, hollow_end..here.end).map(&mut visit);
            (above, here) = (here, below);
        }
    }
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
