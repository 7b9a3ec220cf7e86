//! The rasteriser: which pixels a triangle covers. It goes by scanlines, or for a tiny triangle by
//! edge functions.
//!
//! Vertices snap to a subpixel grid of 1/256. Double precision then says exactly which side of an
//! edge a pixel is on, so triangles that share an edge share no pixel and leave none out.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use glam::{DVec2, IVec2, Vec2, Vec3, ivec2};

use crate::draw::simd::LANES;
use crate::draw::span::{Runs, columns, rows_from};
use crate::vga::{HEIGHT, WIDTH};

/// More than rounding can move an edge, and less than a true edge can miss a pixel centre by: an
/// edge right on a centre always counts as left of it.
const SLACK: f64 = 1.0 / (1u64 << 32) as f64;
/// Floats near this one are 1/256 apart, so adding it rounds to that.
const SNAP: f32 = 49_152.0;

/// A point snapped to the subpixel grid.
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

/// The scanlines of a triangle that are still to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Scanlines {
    y: i32,
    end: i32,
    edges: [Edge; 3],
}

impl Scanlines {
    /// There are none if it crosses no row of the page. The vertices are already [snapped].
    #[inline(always)]
    pub fn new([a, b, c]: [Vec2; 3]) -> Option<Self> {
        let [a_row, b_row, c_row] =
            [first_pixel(a.y, HEIGHT), first_pixel(b.y, HEIGHT), first_pixel(c.y, HEIGHT)];
        let (y, end) = (a_row.min(b_row).min(c_row), a_row.max(b_row).max(c_row));
        let [a, b, c] = [a.as_dvec2(), b.as_dvec2(), c.as_dvec2()];
        let edges = [Edge::new(a, b), Edge::new(b, c), Edge::new(c, a)];
        (y < end && (a + b + c).element_sum().is_finite()).then_some(Self { y, end, edges })
    }

    pub fn is_done(&self) -> bool {
        self.y >= self.end
    }

    /// The next sixteen rows, or those that are left.
    #[inline(always)]
    pub fn next_runs<S: Simd>(&mut self, simd: S) -> Option<Runs<S>> {
        if self.is_done() {
            return None;
        }
        let (top, [first, second]) = (self.y, rows_from(simd, self.y));
        self.y += LANES as i32;
        let (first, second) = (self.crossings(first), self.crossings(second));
        let (one, other) = (columns([first.0, second.0]), columns([first.1, second.1]));
        Some(Runs::clipped(top, self.end - top, one.min(other), one.max(other)))
    }

    /// A row crosses the two edges that have one end below it. Asking that of every row is quicker
    /// than sorting the vertices, whose order can't be predicted.
    #[inline(always)]
    fn crossings<S: Simd>(&self, rows: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
        let [ab, bc, ca] = self.edges;
        let [a, b, c] = [rows.simd_lt(ab.from.y), rows.simd_lt(bc.from.y), rows.simd_lt(ca.from.y)];
        ((a ^ b).select(ab.at(rows), bc.at(rows)), (c ^ a).select(ca.at(rows), bc.at(rows)))
    }
}

/// An edge that crosses no row has a slope that is nonsense, and is never used.
#[derive(Clone, Copy)]
struct Edge {
    from: DVec2,
    slope: f64,
}

impl Edge {
    #[inline(always)]
    fn new(from: DVec2, to: DVec2) -> Self {
        Self { from: from - DVec2::X * SLACK, slope: (to.x - from.x) / (to.y - from.y) }
    }

    #[inline(always)]
    fn at<S: Simd>(self, rows: f64x8<S>) -> f64x8<S> {
        (rows - self.from.y) * self.slope + self.from.x
    }
}

/// A tiny triangle is at most this many pixels across.
const MAX_TINY: f32 = 4.0;
/// Vertices are [snapped] to this many steps a pixel.
const SUBPIXELS: i32 = 256;

/// A dense mesh's triangles cover a pixel or two each. Setting up edges and gradients would cost
/// more than asking each pixel nearby whether it is inside.
#[inline]
pub(super) fn is_tiny([a, b, c]: [Vec2; 3]) -> bool {
    (b - a).abs().cmple(Vec2::splat(MAX_TINY)).all()
        & (c - a).abs().cmple(Vec2::splat(MAX_TINY)).all()
}

/// Edge functions: calls `plot` with the address of each pixel inside a tiny triangle, and with its
/// barycentric coordinates.
#[inline]
pub(super) fn tiny_pixels([a, b, c]: [Vec2; 3], mut plot: impl FnMut(usize, Vec3)) {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let columns = first_pixel(low.x, WIDTH)..first_pixel(high.x, WIDTH);
    let rows = first_pixel(low.y, HEIGHT)..first_pixel(high.y, HEIGHT);
    if columns.is_empty() | rows.is_empty() {
        return;
    }
    let [a, b, c] = [a, b, c].map(|vertex| (vertex * SUBPIXELS as f32).as_ivec2());
    let area = (b - a).perp_dot(c - a);
    let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| (from, (to - from) * area.signum()));
    // Top-left rule: a pixel right on an edge is inside only if that is a top or a left one.
    let least = |edge: IVec2| i32::from(!((edge.y < 0) | ((edge.y == 0) & (edge.x > 0))));
    let (least, scale) = (edges.map(|(_, edge)| least(edge)), 1.0 / area.abs() as f32);
    for y in rows {
        for x in columns.clone() {
            let inward = edges.map(|(from, edge)| edge.perp_dot(ivec2(x, y) * SUBPIXELS - from));
            if (inward[0] - least[0]) | (inward[1] - least[1]) | (inward[2] - least[2]) >= 0 {
                plot(y as usize * WIDTH + x as usize, inward.map(|i| i as f32 * scale).into());
            }
        }
    }
}
