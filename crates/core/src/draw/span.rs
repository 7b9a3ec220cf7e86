//! Spans: the part of one scanline that a shape covers. Every filled shape is made of them.
//!
//! Spans are short, and a loop that stops at just the right pixel is mispredicted on nearly every
//! one. So the tuned fills use [`Runs`]: whole blocks are written, with what lies beyond the end put
//! back as it was, and the spans are worked out and clipped sixteen rows at a time.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8, i8x32, i32x16, u8x32, u32x16};

use super::simd::{LANES, counting};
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

/// This many pixels are written at once.
pub const BLOCK: usize = 32;

/// A run is like a [`Span`], but it may be empty, which saves asking.
#[derive(Clone, Copy)]
pub struct PixelRun {
    /// Where it starts in a page's memory.
    pub address: u16,
    pub length: usize,
}

impl PixelRun {
    /// The address of the pixel so far along.
    #[inline(always)]
    pub fn at(self, along: usize) -> usize {
        self.address.wrapping_add(along as u16).into()
    }

    pub fn span(self) -> Option<Span> {
        let (x, y) =
            (i32::from(self.address) % WIDTH as i32, i32::from(self.address) / WIDTH as i32);
        Span::clipped(y, x..x + self.length as i32)
    }

    /// The block that starts where it does.
    #[inline(always)]
    pub fn block<S: Simd>(self, simd: S, memory: &[u8]) -> u8x32<S> {
        u8x32::from_slice(simd, &memory[self.at(0)..][..BLOCK])
    }

    /// Writes as much of a block as it is long, which is a block at most.
    #[inline(always)]
    pub fn put<S: Simd>(self, memory: &mut [u8], block: u8x32<S>) {
        let simd = block.token();
        let is_within = i8x32::from_fn(simd, |lane| lane as i8).simd_lt(self.length as i8);
        is_within
            .select(block, self.block(simd, memory))
            .store_slice(&mut memory[self.at(0)..][..BLOCK]);
    }
}

/// A run for each of up to sixteen rows.
#[derive(Clone, Copy)]
pub struct Runs<S: Simd> {
    pub addresses: u32x16<S>,
    lengths: u32x16<S>,
    count: usize,
}

impl<S: Simd> Runs<S> {
    /// Clips `count` rows from `top` to the page. Each runs from `left` to before `right`.
    #[inline(always)]
    pub fn clipped(top: i32, count: i32, left: i32x16<S>, right: i32x16<S>) -> Self {
        let left = left.max(0).min(WIDTH as i32);
        let right = right.min(WIDTH as i32).max(left);
        let rows = counting(left.token()) * WIDTH as u32 + top as u32 * WIDTH as u32;
        let (lengths, none) = ((right - left).cast_unsigned(), u32x16::splat(left.token(), 0));
        Self {
            addresses: rows + left.cast_unsigned(),
            lengths: counting(left.token()).simd_lt(count as u32).select(lengths, none),
            count: (count as usize).min(LANES),
        }
    }

    /// Yields each run, with its lane.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, PixelRun)> {
        let lanes = self.addresses.as_array().iter().zip(self.lengths.as_array()).take(self.count);
        lanes
            .map(|(&address, &length)| PixelRun {
                address: address as u16,
                length: length as usize,
            })
            .enumerate()
    }

    /// Visits `(lane, how far along it is, a run of a block at most)`: first a block of every row,
    /// then the next, so that only the longest row decides when to stop.
    #[inline(always)]
    pub fn blocks(&self, mut visit: impl FnMut(usize, u32, PixelRun)) {
        let (mut left, mut along) = (self.lengths, 0);
        loop {
            let lengths = left.min(BLOCK as u32);
            let lanes = [(self.addresses + along).to_array(), lengths.to_array()];
            // Lanes are quicker to fetch from memory than to pull out of a register.
            let [addresses, counts] = black_box(&lanes);
            for lane in 0..LANES {
                visit(
                    lane,
                    along,
                    PixelRun { address: addresses[lane] as u16, length: counts[lane] as usize },
                );
            }
            (left, along) = (left - lengths, along + BLOCK as u32);
            if left.simd_eq(0).all_true() {
                break;
            }
        }
    }

    /// Fills the runs with `block(lane, how far along it is)`.
    #[inline(always)]
    pub fn fill(&self, memory: &mut [u8], block: impl Fn(usize, u32) -> u8x32<S>) {
        self.blocks(
            #[inline(always)]
            |lane, along, run| run.put(memory, block(lane, along)),
        );
    }
}

/// Numbers sixteen rows, from `top`.
#[inline(always)]
pub fn rows_from<S: Simd>(simd: S, top: i32) -> [f64x8<S>; 2] {
    let first = f64x8::from_fn(simd, |lane| lane as f64) + f64::from(top);
    [first, first + 8.0]
}

/// The first pixel centre at or after each edge, held to one beyond either side of the page.
#[inline(always)]
pub fn columns<S: Simd>([first, second]: [f64x8<S>; 2]) -> i32x16<S> {
    let columns: f32x16<S> = first.ceil().narrow(second.ceil());
    columns.max(-1.0).min(WIDTH as f32 + 1.0).to_int()
}
