//! What every filled shape is made of.

use std::ops::Range;

use crate::vga::{HEIGHT, Page, WIDTH};

/// A run of pixels in one row. It is always on the page and never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    y: usize,
    left: usize,
    right: usize,
}

impl Span {
    /// The part of `columns` in row `y` that is on the page, if any is.
    #[inline]
    pub fn clipped(y: i32, columns: Range<i32>) -> Option<Self> {
        let (left, right) = (columns.start.max(0), columns.end.min(WIDTH as i32));
        ((y as usize) < HEIGHT && left < right).then_some(Self {
            y: y as usize,
            left: left as usize,
            right: right as usize,
        })
    }

    /// The row that the span is in.
    #[inline]
    pub fn y(self) -> usize {
        self.y
    }

    /// The columns that the span covers.
    #[inline]
    pub fn columns(self) -> Range<usize> {
        self.left..self.right
    }

    /// The span's pixels on `page`.
    #[inline]
    pub fn pixels(self, page: &mut Page) -> &mut [u8] {
        &mut page.rows_mut()[self.y][self.left..self.right]
    }
}

/// The first pixel centre at or after `edge`, held to `0..=limit`: the top-left rule.
#[inline]
pub(super) fn first_covered(edge: f64, limit: usize) -> i32 {
    let edge = edge.clamp(0.0, limit as f64);
    let whole = edge as i32;
    whole + i32::from(f64::from(whole) < edge)
}

/// The pixel that a coordinate falls in.
#[inline]
pub(super) fn nearest_pixel(coordinate: f64) -> i64 {
    // This is far enough to be off any page, and near enough that sums can't overflow.
    const FAR: f64 = (1u64 << 40) as f64;
    let shifted = (coordinate + 0.5).clamp(-FAR, FAR);
    let whole = shifted as i64;
    whole - i64::from(whole as f64 > shifted)
}
