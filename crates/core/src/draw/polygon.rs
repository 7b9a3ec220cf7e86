//! Polygons and rectangles.
//!
//! The top-left rule: a fill covers the pixel centres inside the shape, and those exactly on a top
//! or left edge. So shapes that share an edge neither overlap nor leave a gap.

use glam::{DVec2, Vec2, vec2};
use smallvec::SmallVec;

use super::line;
use super::span::{Span, first_covered};
use crate::vga::{HEIGHT, Page, WIDTH};

/// Draws the closed outline through `corners`.
pub fn polygon(page: &mut Page, corners: &[Vec2], color: u8) {
    for (from, to) in sides(corners) {
        line(page, from, to, color);
    }
}

/// Fills a polygon, which may be concave or cross itself; all that it winds around is inside.
pub fn fill_polygon(page: &mut Page, corners: &[Vec2], color: u8) {
    polygon_spans(corners, |span| span.pixels(page).fill(color));
}

/// Calls `fill` with each span of a [filled polygon](fill_polygon), top row first.
///
/// This is a scanline fill with an active edge table, by the non-zero winding rule.
pub fn polygon_spans(corners: &[Vec2], mut fill: impl FnMut(Span)) {
    if !corners.iter().all(|corner| corner.is_finite()) {
        return;
    }
    let mut waiting: SmallVec<[Edge; 128]> = sides(corners).filter_map(Edge::new).collect();
    waiting.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.first_row));
    let mut active = SmallVec::<[Edge; 32]>::new();
    for y in waiting.last().map_or(0, |edge| edge.first_row).. {
        active.retain(|edge| y < edge.end_row);
        while waiting.last().is_some_and(|edge| edge.first_row == y) {
            active.extend(waiting.pop());
        }
        if active.is_empty() && waiting.is_empty() {
            break;
        }
        for edge in &mut active {
            edge.move_to(y);
        }
        active.sort_unstable_by_key(|edge| edge.column);
        let (mut winding, mut left) = (0, 0);
        for edge in &active {
            if winding == 0 {
                left = edge.column;
            }
            winding += edge.winding;
            if winding == 0 {
                Span::clipped(y, left..edge.column).map(&mut fill);
            }
        }
    }
}

/// Draws the outermost pixels of a [filled rectangle](fill_rectangle).
pub fn rectangle(page: &mut Page, top_left: Vec2, size: Vec2, color: u8) {
    let (near, far) = (top_left.ceil(), (top_left + size).ceil() - 1.0);
    if near.cmple(far).all() && (near + far).is_finite() {
        polygon(page, &[near, vec2(far.x, near.y), far, vec2(near.x, far.y)], color);
    }
}

/// Fills `size.x` by `size.y` pixels.
pub fn fill_rectangle(page: &mut Page, top_left: Vec2, size: Vec2, color: u8) {
    let (near, far) = (top_left.as_dvec2(), top_left.as_dvec2() + size.as_dvec2());
    if !far.is_finite() {
        return;
    }
    let columns = first_covered(near.x, WIDTH)..first_covered(far.x, WIDTH);
    let rows = first_covered(near.y, HEIGHT)..first_covered(far.y, HEIGHT);
    for span in rows.filter_map(|y| Span::clipped(y, columns.clone())) {
        span.pixels(page).fill(color);
    }
}

#[inline]
fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// A side that crosses some row of the page.
struct Edge {
    top: DVec2,
    size: DVec2,
    first_row: i32,
    end_row: i32,
    winding: i32,
    column: i32,
}

impl Edge {
    #[inline]
    fn new((from, to): (Vec2, Vec2)) -> Option<Self> {
        // An edge is always measured from the top, so that both of its neighbours round it alike.
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let (top, bottom) = (top.as_dvec2(), bottom.as_dvec2());
        let (first_row, end_row) = (first_covered(top.y, HEIGHT), first_covered(bottom.y, HEIGHT));
        let edge = Self { top, size: bottom - top, first_row, end_row, winding, column: 0 };
        (first_row < end_row).then_some(edge)
    }

    #[inline]
    fn move_to(&mut self, y: i32) {
        // Dividing last keeps a crossing exact when it falls on a pixel centre.
        let x = self.top.x + (f64::from(y) - self.top.y) * self.size.x / self.size.y;
        self.column = first_covered(x, WIDTH);
    }
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use proptest::prelude::*;

    use super::super::testing::*;
    use super::*;

    fn corners<const N: usize>(points: [(i32, i32); N]) -> [Vec2; N] {
        points.map(|point| IVec2::from(point).as_vec2())
    }

    /// Asks of every pixel, in whole numbers, whether the outline winds around it.
    fn plain_fill(corners: &[IVec2]) -> Page {
        Page::from_fn(|x, y| {
            let at = IVec2::new(x as i32, y as i32);
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossings = sides.map(|(&a, &b)| {
                let (top, bottom, sign) = if a.y < b.y { (a, b, 1) } else { (b, a, -1) };
                let passed = (bottom - top).perp_dot(at - top) <= 0;
                sign * i32::from((top.y..bottom.y).contains(&at.y) && passed)
            });
            u8::from(crossings.sum::<i32>() != 0)
        })
    }

    #[test]
    fn a_quad_fills_from_its_left_crossing_to_before_its_right() {
        let mut spans = Vec::new();
        polygon_spans(&corners([(5, 25), (20, 10), (30, 20), (15, 35)]), |span| spans.push(span));
        spans.retain(|span| span.y() == 17);
        assert_eq!(spans, [Span::clipped(17, 13..27).unwrap()]);
    }

    #[test]
    fn a_concave_polygon_keeps_its_notch() {
        let art = "
            ........
            #......#
            ##....##
            ###..###
            ########";
        let notched = corners([(0, 0), (4, 4), (8, 0), (8, 5), (0, 5)]);
        assert_draws(art, |page| fill_polygon(page, &notched, 1));
    }

    #[test]
    fn outlines_close_and_rectangles_have_their_size() {
        let art = "
            #....2222
            ##...2332
            #.#..2332
            ####.2222";
        assert_draws(art, |page| {
            polygon(page, &corners([(0, 0), (3, 3), (0, 3)]), 1);
            fill_rectangle(page, vec2(5.0, 0.0), vec2(4.0, 4.0), 3);
            rectangle(page, vec2(5.0, 0.0), vec2(4.0, 4.0), 2);
            rectangle(page, vec2(1.0, 1.0), vec2(0.0, 4.0), 2);
        });
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn clipping_moves_no_pixel(points in prop::collection::vec(nearby_point(), 0..9)) {
            let corners: Vec<Vec2> = points.iter().map(|point| point.as_vec2()).collect();
            prop_assert_eq!(drawn(|page| fill_polygon(page, &corners, 1)), plain_fill(&points));
        }

        #[test]
        fn a_fan_covers_every_pixel_once(x in 0.0..320.0f32, y in 0.0..200.0f32) {
            let mut page = Page::default();
            let rim = [vec2(-9.3, -7.1), vec2(333.3, -1.7), vec2(329.0, 207.0), vec2(-0.6, 203.2)];
            for (a, b) in sides(&rim) {
                polygon_spans(&[vec2(x, y), a, b], |span| {
                    span.pixels(&mut page).iter_mut().for_each(|pixel| *pixel += 1);
                });
            }
            prop_assert_eq!(page, Page::from_fn(|_, _| 1));
        }

        #[test]
        fn wild_shapes_cost_a_screenful_at_most(at in prop::collection::vec(wild_point(), 3..6)) {
            let mut filled = 0;
            polygon_spans(&at, |span| filled += span.columns().len());
            prop_assert!(filled <= WIDTH * HEIGHT);
            let page = drawn(|page| {
                rectangle(page, at[0], at[1], 1);
                fill_rectangle(page, at[0], at[1], 1);
            });
            prop_assert!(at[0].is_finite() && at[1].is_finite() || page == Page::default());
        }
    }
}
