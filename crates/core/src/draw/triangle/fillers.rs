//! Opaque triangles that need no table and no depth test go straight to the page.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::gradient::Wrapping;
use super::raster::Outline;
use crate::draw::vector::{LANES, counting};
use crate::vga::Page;

#[inline(always)]
pub(super) fn flat<S: Simd>(simd: S, page: &mut Page, mut outline: Outline, index: u8) {
    let (memory, block) = (page.memory(), u8x32::splat(simd, index));
    while let Some(runs) = outline.next_runs(simd) {
        runs.fill(
            memory,
            #[inline(always)]
            |_, _| block,
        );
    }
}

#[inline(always)]
pub(super) fn gouraud<S: Simd>(simd: S, page: &mut Page, mut outline: Outline, shades: Wrapping) {
    let memory = page.memory();
    // Eight bits of fraction are enough within a block, and fit twice as many pixels in a vector.
    let first_half = counting(simd) * shades.across + (1 << 16);
    let ramp =
        (first_half >> 16).narrow((first_half + shades.across.wrapping_mul(LANES as u32)) >> 16);
    while let Some(runs) = outline.next_runs(simd) {
        let starts = shades.at(runs.addresses).to_array();
        let starts = black_box(&starts);
        runs.fill(
            memory,
            #[inline(always)]
            |lane, along| {
                let start = starts[lane].wrapping_add(shades.across.wrapping_mul(along));
                let (first, second) = ((ramp + (start >> 16) as u16) >> 8).split();
                first.narrow(second)
            },
        );
    }
}
