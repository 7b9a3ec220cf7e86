//! A list of the pixels that a triangle shows.
//!
//! Rows are short and of every length, which suits neither vectors nor branch prediction. Laid end
//! to end, with the hidden pixels left out, they make one long list that each step of shading can
//! run straight through.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u16x32};

use super::interpolate::Gradient;
use super::raster::Scanlines;
use crate::draw::DepthBuffer;
use crate::draw::simd::{LANES, counting, vectorized};
use crate::draw::span::BLOCK;
use crate::vga::WIDTH;

/// An address in a page's spare rows, for pixels that are discarded.
pub(super) const DISCARD: u16 = u16::MAX;
/// A batch takes no further rows once it has this many pixels, so that it stays in the cache.
const FULL: usize = 512;
const BLOCKS: usize = FULL / LANES + WIDTH + 2;

pub(super) type Addresses = [[u16; LANES]];
pub(super) type Blocks = [[u32; LANES]];

#[repr(C, align(64))]
pub(super) struct Batch {
    scratch: [[[u32; LANES]; BLOCKS]; 2],
    addresses: [[u16; LANES]; BLOCKS],
}

/// A batch's pixels, in whole blocks, with room for two values each.
pub(super) struct BatchPixels<'a> {
    pub addresses: &'a mut Addresses,
    pub texels: &'a mut Blocks,
    pub rows: &'a mut Blocks,
}

pub(super) struct DepthTest<'a> {
    pub buffer: &'a mut DepthBuffer,
    pub nearness: Gradient,
    /// Whether every pixel that passes goes into the buffer.
    pub writes: bool,
}

impl Batch {
    pub const EMPTY: Self =
        Self { addresses: [[0; LANES]; BLOCKS], scratch: [[[0; LANES]; BLOCKS]; 2] };

    /// Takes the next scanlines of a triangle.
    #[inline]
    pub fn gather(
        &mut self,
        scanlines: &mut Scanlines,
        test: Option<&mut DepthTest>,
    ) -> BatchPixels<'_> {
        let list = self.addresses.as_flattened_mut();
        let count = match test {
            None => vectorized!(simd => list_all(simd, scanlines, list)),
            Some(test) => vectorized!(simd => list_nearer(simd, scanlines, test, list)),
        };
        list[count..][..LANES].fill(DISCARD);
        let (blocks, [texels, rows]) = (count.div_ceil(LANES), &mut self.scratch);
        BatchPixels {
            addresses: &mut self.addresses[..blocks],
            texels: &mut texels[..blocks],
            rows: &mut rows[..blocks],
        }
    }
}

/// Each run is overshot, and the next one overwrites the excess.
#[inline(always)]
fn list_all<S: Simd>(simd: S, scanlines: &mut Scanlines, list: &mut [u16]) -> usize {
    let (lanes, mut count) = (u16x32::from_fn(simd, |lane| lane as u16), 0);
    while count < FULL
        && let Some(runs) = scanlines.next_runs(simd)
    {
        runs.blocks(
            #[inline(always)]
            |_, _, run| {
                (lanes + run.address).store_slice(&mut list[count..count + BLOCK]);
                count += run.length;
            },
        );
    }
    count
}

/// Lists the pixels that pass the depth test against the z-buffer.
#[inline(always)]
fn list_nearer<S: Simd>(
    simd: S,
    scanlines: &mut Scanlines,
    test: &mut DepthTest,
    list: &mut [u16],
) -> usize {
    let (gradient, writes, buffer) = (test.nearness, test.writes, test.buffer.memory());
    let (step, mut count) = (gradient.step().x, 0);
    let slope = counting(simd).cast_signed().to_float::<f32x16<S>>() * step;
    while count < FULL
        && let Some(runs) = scanlines.next_runs(simd)
    {
        let starts = gradient.at_each(runs.addresses);
        for (lane, run) in runs.iter() {
            let mut nearness = slope + starts[lane];
            let mut addresses = counting(simd) + u32::from(run.address);
            let end = i32::from(run.address) + run.length as i32;
            for along in (0..run.length.max(1)).step_by(LANES) {
                let stored = &mut buffer[run.at(along)..][..LANES];
                let nearest = f32x16::from_slice(simd, stored);
                let shows = nearness.simd_gt(nearest) & addresses.cast_signed().simd_lt(end);
                if writes {
                    shows.select(nearness, nearest).store_slice(stored);
                }
                let bits = shows.to_bitmask();
                // WebAssembly is slow to close up gaps, and most blocks have none.
                let is_packed = cfg!(target_family = "wasm") && bits & (bits + 1) == 0;
                let listed = if is_packed { addresses } else { addresses.compress(shows) };
                let (first, second) = listed.split();
                first.narrow(second).store_slice(&mut list[count..count + LANES]);
                count += bits.count_ones() as usize;
                nearness += step * LANES as f32;
                addresses += LANES as u32;
            }
        }
    }
    count
}
