//! Bresenham's line, clipped without moving any of its pixels.
//!
//! Cutting a line at the screen's edge and rounding the new end would bend it. Instead the error
//! term is worked out for the first step that is on the page, and stepping goes on from there.

use glam::{DVec2, IVec2, Vec2};

use super::span::nearest_pixel;
use crate::vga::{HEIGHT, Page, WIDTH};

/// Draws a line, both ends included. It has the same pixels whichever end comes first.
pub fn line(page: &mut Page, from: Vec2, to: Vec2, color: u8) {
    let pixels = page.pixels_mut();
    if let Some(walk) = Walk::new(from, to) {
        walk.run(|offset, _| pixels[offset] = color);
    }
}

/// Draws a line whose index runs evenly from `colors.0` at `from` to `colors.1` at `to`.
pub fn shaded_line(page: &mut Page, from: Vec2, to: Vec2, colors: (u8, u8)) {
    let (first, last) = (f32::from(colors.0), f32::from(colors.1));
    line_points(from, to, |at, t| page.put(at.x, at.y, (first + (last - first) * t + 0.5) as u8));
}

/// Calls `plot` with each pixel of a [`line`](fn@line) that is on the page, and with how far it
/// is along, from 0 at `from` to 1 at `to`.
pub fn line_points(from: Vec2, to: Vec2, mut plot: impl FnMut(IVec2, f32)) {
    let Some(walk) = Walk::new(from, to) else { return };
    let (per_step, reversed) = (1.0 / walk.length.max(1) as f32, walk.reversed);
    walk.run(|offset, step| {
        let t = step as f32 * per_step;
        let at = IVec2::new((offset % WIDTH) as i32, (offset / WIDTH) as i32);
        plot(at, if reversed { 1.0 - t } else { t });
    });
}

/// The steps of a line that are on the page. It moves one pixel along its major axis each step.
struct Walk {
    steps: std::ops::Range<i64>,
    offset: i64,
    error: i64,
    length: i64,
    rise: i64,
    major_stride: i64,
    minor_stride: i64,
    reversed: bool,
}

impl Walk {
    #[inline]
    fn new(from: Vec2, to: Vec2) -> Option<Self> {
        let (from, to) = within_reach(from, to)?;
        let [mut a, mut b] = [from, to].map(|end| end.to_array().map(nearest_pixel));
        let major = usize::from((b[1] - a[1]).abs() > (b[0] - a[0]).abs());
        let minor = 1 - major;
        let reversed = a[major] > b[major];
        if reversed {
            std::mem::swap(&mut a, &mut b);
        }
        let (last, stride) = ([WIDTH as i64 - 1, HEIGHT as i64 - 1], [1, WIDTH as i64]);
        let (length, rise) = (b[major] - a[major], (b[minor] - a[minor]).abs());
        let sign = if b[minor] < a[minor] { -1 } else { 1 };

        // After n steps the line has risen (2·n·rise + length) / (2·length) pixels.
        let first_step_risen = |pixels: i64| match pixels {
            ..=0 => 0,
            _ if pixels > rise => length + 1,
            _ => ((2 * pixels - 1) * length + 2 * rise - 1) / (2 * rise),
        };
        let enters = if sign > 0 { -a[minor] } else { a[minor] - last[minor] };
        let start = first_step_risen(enters).max(-a[major]);
        let end = first_step_risen(enters + last[minor] + 1).min(last[major] - a[major] + 1);
        if start >= end {
            return None;
        }
        let (progress, whole) = (2 * start * rise + length, 2 * length.max(1));
        Some(Self {
            steps: start..end,
            offset: (a[major] + start) * stride[major]
                + (a[minor] + sign * (progress / whole)) * stride[minor],
            error: progress % whole - whole,
            length,
            rise,
            major_stride: stride[major],
            minor_stride: sign * stride[minor],
            reversed,
        })
    }

    #[inline]
    fn run(mut self, mut plot: impl FnMut(usize, i64)) {
        for step in self.steps {
            plot(self.offset as usize, step);
            self.error += 2 * self.rise;
            // All ones when the error has reached a whole pixel; a branch would be mispredicted.
            let carry = !(self.error >> 63);
            self.error -= (2 * self.length) & carry;
            self.offset += self.major_stride + (self.minor_stride & carry);
        }
    }
}

/// Shortens a line until products of its coordinates fit in 64 bits.
#[inline]
fn within_reach(from: Vec2, to: Vec2) -> Option<(DVec2, DVec2)> {
    const REACH: f64 = (1 << 28) as f64;
    if !(from.is_finite() && to.is_finite()) {
        return None;
    }
    let mut ends = [from.as_dvec2(), to.as_dvec2()];
    if from.abs().max(to.abs()).max_element() > REACH as f32 {
        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (far, other) = (ends[end], ends[1 - end]);
            let edge = far[axis].clamp(-REACH, REACH);
            if edge != far[axis] {
                let t = (edge - other[axis]) / (far[axis] - other[axis]);
                if !(0.0..=1.0).contains(&t) {
                    return None;
                }
                ends[end] = other + (far - other) * t;
                ends[end][axis] = edge;
            }
        }
        ends = ends.map(|end| end.clamp(DVec2::splat(-REACH), DVec2::splat(REACH)));
    }
    Some(ends.into())
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use proptest::prelude::*;

    use super::super::testing::*;
    use super::*;

    /// The textbook line, which visits every pixel and lets the page refuse them.
    fn plain_line(page: &mut Page, a: IVec2, b: IVec2) {
        let major = usize::from((b - a).y.abs() > (b - a).x.abs());
        let (mut at, end) = if a[major] > b[major] { (b, a) } else { (a, b) };
        let (delta, minor) = (end - at, 1 - major);
        let mut error = -delta[major];
        for _ in 0..=delta[major] {
            page.put(at.x, at.y, 1);
            at[major] += 1;
            error += 2 * delta[minor].abs();
            if error >= 0 {
                error -= 2 * delta[major];
                at[minor] += delta[minor].signum();
            }
        }
    }

    #[test]
    fn lines_include_both_ends() {
        let art = "
            ##......#
            ..###...#
            .....###.
            #......#.
            .......#.";
        assert_draws(art, |page| {
            line(page, vec2(0.0, 0.0), vec2(6.0, 2.0), 1);
            line(page, vec2(7.0, 4.0), vec2(8.2, -0.4), 1);
            line(page, vec2(0.0, 3.0), vec2(0.0, 3.0), 1);
        });
    }

    #[test]
    fn shades_follow_the_line_even_where_it_is_clipped() {
        assert_draws("65432", |page| shaded_line(page, vec2(4.0, 0.0), vec2(-3.0, 0.0), (2, 9)));
    }

    #[test]
    fn a_line_from_afar_still_crosses_the_page() {
        let page = drawn(|page| line(page, vec2(-1e30, 7.0), vec2(1e30, 7.0), 1));
        assert_eq!(page, Page::from_fn(|_, y| u8::from(y == 7)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

        #[test]
        fn clipping_moves_no_pixel(a in nearby_point(), b in nearby_point()) {
            let clipped = drawn(|page| line(page, a.as_vec2(), b.as_vec2(), 1));
            prop_assert_eq!(clipped, drawn(|page| plain_line(page, a, b)));
        }

        #[test]
        fn wild_lines_cost_a_row_at_most(a in wild_point(), b in wild_point()) {
            let mut plotted = 0;
            line_points(a, b, |at, _| {
                assert!(at.min_element() >= 0 && at.y < HEIGHT as i32);
                plotted += 1;
            });
            prop_assert!(plotted <= WIDTH);
        }
    }
}
