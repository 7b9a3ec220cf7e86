//! Widens one row of the screen to the picture's width.
//!
//! All blending is done at the screen's own width. Widening is then only picking pixels, a vector
//! at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use mode13h_core::vga::WIDTH;

use super::pixels::{AlignedPixels, LANES, PaddedRow, mix};
use super::runs::Run;

/// A vector of output pixels. If fewer are wanted, the next block overwrites the excess.
#[repr(C, align(16))]
struct PixelBlock {
    /// For each byte, one from a vector of source pixels, or from the vector of their blends.
    picks: [u8; 4 * LANES],
    start: usize,
    /// The first of those source pixels.
    source: usize,
}

pub struct Widener {
    width: usize,
    /// Whether the picture has every column of the screen.
    shows_all: bool,
    /// Each column's spill, in both halves.
    spills: Option<[u32; WIDTH]>,
    blocks: Vec<PixelBlock>,
    /// Each pixel of the row, blended with the next.
    blends: PaddedRow,
    line: AlignedPixels,
}

impl Widener {
    pub fn new(columns: &[Run; WIDTH], level: Level) -> Self {
        let spills = columns.map(|run| run.spill * 0x1_0001);
        Self {
            width: columns[WIDTH - 1].end,
            shows_all: columns.iter().all(|run| run.start < run.end),
            spills: (spills != [0; WIDTH]).then_some(spills),
            blocks: blocks(dispatch!(level, simd => lanes_of(simd)), columns),
            blends: PaddedRow([0; _]),
            line: AlignedPixels::default(),
        }
    }

    /// Some columns of the picture, for a row of the screen.
    #[inline(always)]
    pub fn widen<'a, S: Simd>(
        &'a mut self,
        simd: S,
        row: &'a [u32; WIDTH + LANES],
        columns: Range<usize>,
    ) -> &'a [u32] {
        let width = self.width;
        let (wide, lanes) = (self.line.first(width + LANES), S::u32s::LEN);
        // The usual sizes need no picking.
        if width.is_multiple_of(WIDTH) && self.shows_all {
            match width / WIDTH {
                1 => return &row[columns],
                2 => return &repeated::<2>(row, wide)[columns],
                3 => return &repeated::<3>(row, wide)[columns],
                4 => return &repeated::<4>(row, wide)[columns],
                _ => {}
            }
        }
        let blends = &mut self.blends.0;
        if let Some(spills) = &self.spills {
            for x in (0..WIDTH).step_by(LANES) {
                let spills = u32x16::from_slice(simd, &spills[x..][..LANES]).bitcast();
                mix(&row[x..], &row[x + 1..], spills).store_slice(&mut blends[x..][..LANES]);
            }
        }
        // No block is longer than a vector, so none of the earlier ones gets as far as the columns.
        let first = self.blocks.partition_point(|block| block.start + lanes <= columns.start);
        for block in self.blocks[first..].iter().take_while(|block| block.start < columns.end) {
            let (start, source) = (block.start, block.source.min(WIDTH));
            let pure = S::u32s::from_slice(simd, &row[source..][..lanes]).to_bytes();
            let blended = S::u32s::from_slice(simd, &blends[source..][..lanes]).to_bytes();
            let picks = S::u8s::from_slice(simd, &block.picks[..4 * lanes]);
            let picked = S::u32s::from_bytes(pure.concat_swizzle_dyn(blended, picks));
            picked.store_slice(&mut wide[start..start + lanes]);
        }
        &wide[columns]
    }
}

#[inline(always)]
fn repeated<'a, const TIMES: usize>(row: &[u32], wide: &'a mut [u32]) -> &'a [u32] {
    for (run, &pixel) in wide.as_chunks_mut().0[..WIDTH].iter_mut().zip(row) {
        *run = [pixel; TIMES];
    }
    wide
}

fn lanes_of<S: Simd>(_: S) -> usize {
    S::u32s::LEN
}

fn blocks(lanes: usize, columns: &[Run; WIDTH]) -> Vec<PixelBlock> {
    let mut blocks = Vec::<PixelBlock>::new();
    for (source, run) in columns.iter().enumerate() {
        for start in run.start..run.end {
            let reaches =
                |block: &PixelBlock| (start - block.start).max(source - block.source) < lanes;
            let fresh = PixelBlock { start, source, picks: [0; _] };
            let mut block = blocks.pop_if(|last| reaches(last)).unwrap_or(fresh);
            let is_blend = start + 1 == run.end && run.spill > 0;
            let pick = 4 * (source - block.source + if is_blend { lanes } else { 0 }) as u8;
            block.picks.as_chunks_mut().0[start - block.start] =
                [0, 1, 2, 3].map(|byte| pick + byte);
            blocks.push(block);
        }
    }
    blocks
}
