//! Which pixels a triangle covers.
//!
//! Corners snap to 1/256 of a pixel. Edges then step down the rows in fixed point that is fine
//! enough to be exact, so triangles that share an edge share no pixel and leave none out.

use glam::{DVec2, Vec2};

use crate::draw::{Span, polygon_spans};
use crate::vga::HEIGHT;

/// How far out, in pixels, edges are exact in fixed point.
const GUARD_BAND: f32 = 16_000.0;
/// Floats near this one are 1/256 apart, so adding it rounds to that.
const SNAP: f32 = 49_152.0;

/// A point as the rasteriser sees it.
#[inline]
pub(crate) fn snapped(point: Vec2) -> Vec2 {
    (point + SNAP) - SNAP
}

/// The first pixel centre at or after `edge`, held to `0..=limit`.
#[inline]
pub(crate) fn first_pixel(edge: f32, limit: usize) -> i32 {
    let held = if edge > 0.0 { edge } else { 0.0 };
    let held = if held < limit as f32 { held } else { limit as f32 };
    (((held + SNAP).to_bits() - SNAP.to_bits() + 255) >> 8) as i32
}

/// A triangle's corners, top first, and the first row that is level with or below each.
pub(super) struct Outline {
    corners: [Vec2; 3],
    rows: [i32; 3],
}

impl Outline {
    /// None if it crosses no row of the page. The corners are already [snapped].
    #[inline]
    pub fn new([a, b, c]: [Vec2; 3]) -> Option<Self> {
        let in_order = |a: Vec2, b: Vec2| if b.y < a.y { (b, a) } else { (a, b) };
        let (a, b) = in_order(a, b);
        let (b, c) = in_order(b, c);
        let (a, b) = in_order(a, b);
        let rows = [first_pixel(a.y, HEIGHT), first_pixel(b.y, HEIGHT), first_pixel(c.y, HEIGHT)];
        (rows[0] < rows[2]).then_some(Self { corners: [a, b, c], rows })
    }

    /// Calls `fill` with each span, top row first.
    #[inline(always)]
    pub fn spans(&self, mut fill: impl FnMut(Span)) {
        let is_tame = |corner: &Vec2| corner.abs().cmplt(Vec2::splat(GUARD_BAND)).all();
        if !self.corners.iter().all(is_tame) {
            return self.wild_spans(&mut fill);
        }
        let [top, middle, bottom] = self.corners.map(|corner| corner.as_dvec2());
        let [first, turn, end] = self.rows;
        let bulges_right = (middle - top).perp_dot(bottom - top) > 0.0;
        let mut long = Edge::new(top, bottom, first);
        let lower = Edge::new(middle, bottom, turn);
        let mut short = Edge::new(top, middle, first);
        for y in first..end {
            if y == turn {
                short = lower;
            }
            let (a, b) = (long.next_column(), short.next_column());
            let (left, right) = if bulges_right { (a, b) } else { (b, a) };
            if let Some(span) = Span::clipped(y, left..right) {
                fill(span);
            }
        }
    }

    #[cold]
    fn wild_spans(&self, fill: &mut dyn FnMut(Span)) {
        polygon_spans(&self.corners, fill);
    }
}

#[derive(Clone, Copy)]
struct Edge {
    x: i64,
    step: i64,
}

impl Edge {
    const FRACTION_BITS: u32 = 40;
    const ONE: i64 = 1 << Self::FRACTION_BITS;
    /// More than rounding can add up to over a page, and less than a true edge can miss a pixel
    /// centre by: an edge right on a centre always counts as left of it.
    const SLACK: i64 = 256;

    /// The edge from `row` down. One that crosses no row is nonsense, and is never read.
    #[inline]
    fn new(top: DVec2, bottom: DVec2, row: i32) -> Self {
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let fixed = |number: f64| (number * Self::ONE as f64) as i64;
        let x = fixed(top.x + (f64::from(row) - top.y) * slope);
        Self { x: x.wrapping_add(Self::ONE - Self::SLACK), step: fixed(slope) }
    }

    #[inline]
    fn next_column(&mut self) -> i32 {
        let column = (self.x >> Self::FRACTION_BITS) as i32;
        self.x = self.x.wrapping_add(self.step);
        column
    }
}
