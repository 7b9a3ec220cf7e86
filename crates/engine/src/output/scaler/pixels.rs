//! Rows of `0x00RRGGBB` pixels, laid out for vectors.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use mode13h_core::vga::WIDTH;

/// Pixels in the widest vector.
pub const LANES: usize = 16;

/// A row, with room for a vector to run past its end.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct PaddedRow(pub [u32; WIDTH + LANES]);

/// Pixels that begin with a cache line, which is the quickest place to copy to.
#[derive(Default)]
pub struct AlignedPixels(Vec<u32>);

impl AlignedPixels {
    /// So many of them. New ones are black.
    #[inline]
    pub fn first(&mut self, count: usize) -> &mut [u32] {
        self.0.resize(count + LANES, 0);
        let skipped = self.0.as_ptr().align_offset(64).min(LANES);
        &mut self.0[skipped..][..count]
    }
}

/// Blends the first vectorful of two rows, by weights out of 256.
#[inline(always)]
pub fn mix<S: Simd>(a: &[u32], b: &[u32], weights: u16x32<S>) -> u32x16<S> {
    let a: u16x32<S> = u32x16::from_slice(weights.token(), &a[..LANES]).bitcast();
    let b: u16x32<S> = u32x16::from_slice(weights.token(), &b[..LANES]).bitcast();
    let low = (a & 255) * (256 - weights) + (b & 255) * weights;
    let high = (a >> 8) * (256 - weights) + (b >> 8) * weights;
    (low >> 8 | high & 0xFF00).bitcast()
}
