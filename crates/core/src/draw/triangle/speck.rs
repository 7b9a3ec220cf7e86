//! A dense mesh's triangles cover a pixel or two each. Setting up edges and gradients would cost
//! more than asking each pixel nearby whether it is inside.

use glam::{IVec2, Vec2, Vec3, ivec2};

use super::raster::first_pixel;
use crate::vga::{HEIGHT, WIDTH};

/// A speck is at most this many pixels across.
const LARGEST: f32 = 4.0;
/// Corners are [snapped](super::snapped) to this many steps a pixel.
const STEPS: i32 = 256;

#[inline]
pub(super) fn is_speck([a, b, c]: [Vec2; 3]) -> bool {
    (b - a).abs().cmple(Vec2::splat(LARGEST)).all()
        & (c - a).abs().cmple(Vec2::splat(LARGEST)).all()
}

/// Calls `plot` with the address of each pixel inside, and with the corners' weights there.
#[inline]
pub(super) fn pixels([a, b, c]: [Vec2; 3], mut plot: impl FnMut(usize, Vec3)) {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let columns = first_pixel(low.x, WIDTH)..first_pixel(high.x, WIDTH);
    let rows = first_pixel(low.y, HEIGHT)..first_pixel(high.y, HEIGHT);
    if columns.is_empty() | rows.is_empty() {
        return;
    }
    let [a, b, c] = [a, b, c].map(|corner| (corner * STEPS as f32).as_ivec2());
    let area = (b - a).perp_dot(c - a);
    let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| (from, (to - from) * area.signum()));
    // A pixel right on an edge is inside only if that is a top or a left one.
    let least = |edge: IVec2| i32::from(!((edge.y < 0) | ((edge.y == 0) & (edge.x > 0))));
    let (least, scale) = (edges.map(|(_, edge)| least(edge)), 1.0 / area.abs() as f32);
    for y in rows {
        for x in columns.clone() {
            let inward = edges.map(|(from, edge)| edge.perp_dot(ivec2(x, y) * STEPS - from));
            if (inward[0] - least[0]) | (inward[1] - least[1]) | (inward[2] - least[2]) >= 0 {
                plot(y as usize * WIDTH + x as usize, inward.map(|i| i as f32 * scale).into());
            }
        }
    }
}
