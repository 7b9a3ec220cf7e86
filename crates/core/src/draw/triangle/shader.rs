//! Shading: the colour of each pixel that a triangle shows.
//!
//! Opaque flat and Gouraud fills with no lookup table and no depth test go straight to the page.
//! Any other takes a batch through a [`Shader`]: texels, a second texture, the mask, light and
//! blending.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::batch::{Addresses, BatchPixels, Blocks, DISCARD, DepthTest};
use super::interpolate::{FixedGradient, Mapping};
use super::paint::Blend;
use super::raster::Scanlines;
use crate::draw::Table;
use crate::draw::simd::{LANES, counting, vectorized, widened};
use crate::vga::Page;

#[inline(always)]
pub(super) fn fill_flat<S: Simd>(simd: S, page: &mut Page, mut scanlines: Scanlines, index: u8) {
    let (memory, block) = (page.memory(), u8x32::splat(simd, index));
    while let Some(runs) = scanlines.next_runs(simd) {
        runs.fill(
            memory,
            #[inline(always)]
            |_, _| block,
        );
    }
}

#[inline(always)]
pub(super) fn fill_gouraud<S: Simd>(
    simd: S,
    page: &mut Page,
    mut scanlines: Scanlines,
    shades: FixedGradient,
) {
    let memory = page.memory();
    // Eight bits of fraction are enough within a block, and fit twice as many pixels in a vector.
    let first_half = counting(simd) * shades.across + (1 << 16);
    let ramp =
        (first_half >> 16).narrow((first_half + shades.across.wrapping_mul(LANES as u32)) >> 16);
    while let Some(runs) = scanlines.next_runs(simd) {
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

/// A [`Paint`](super::Paint), fitted to one triangle.
pub(super) struct Shader<'a> {
    pub first: ShaderSource<'a>,
    pub second: Option<(Mapping<'a>, &'a Table)>,
    pub light: Option<(FixedGradient, &'a Table)>,
    pub blend: Blend<'a>,
}

pub(super) enum ShaderSource<'a> {
    Color(u8),
    Gradient(FixedGradient),
    Texture(Mapping<'a>),
}

impl Shader<'_> {
    #[inline]
    pub fn paint(&self, page: &mut Page, mut pixels: BatchPixels, test: Option<&mut DepthTest>) {
        match &self.first {
            ShaderSource::Color(index) => pixels.texels.fill([u32::from(*index); LANES]),
            ShaderSource::Gradient(shades) => {
                top_bytes(*shades, 0, pixels.addresses, pixels.texels)
            }
            ShaderSource::Texture(mapping) => {
                mapping.find(pixels.addresses, pixels.texels);
                let texels = mapping.texture.texels();
                if self.second.is_none() && !matches!(self.blend, Blend::Masked) {
                    return self.light(page, pixels, |offset| texels[offset as usize]);
                }
                for offset in pixels.texels.as_flattened_mut() {
                    *offset = texels[*offset as usize].into();
                }
            }
        }
        if let Some((mapping, table)) = &self.second {
            mapping.find(pixels.addresses, pixels.rows);
            let (upper, offsets) = (mapping.texture.texels(), pixels.rows.as_flattened());
            for (texel, &offset) in pixels.texels.as_flattened_mut().iter_mut().zip(offsets) {
                *texel = table.get(upper[offset as usize], *texel as u8).into();
            }
        }
        if matches!(self.blend, Blend::Masked) {
            mask(&mut pixels, test);
        }
        self.light(page, pixels, |texel| texel as u8);
    }

    /// Each step wraps the one before in a closure, so that every combination is one tight loop.
    #[inline(always)]
    fn light(&self, page: &mut Page, pixels: BatchPixels, fetch: impl Fn(u32) -> u8 + Copy) {
        let Some((levels, table)) = self.light else {
            return self.blend(page, &pixels, move |texel, _| fetch(texel));
        };
        top_bytes(levels, 8, pixels.addresses, pixels.rows);
        let entries = table.entries();
        self.blend(page, &pixels, move |texel, row| {
            entries[usize::from(row as u16 | u16::from(fetch(texel)))]
        });
    }

    #[inline(always)]
    fn blend(&self, page: &mut Page, pixels: &BatchPixels, index: impl Fn(u32, u32) -> u8 + Copy) {
        match self.blend {
            Blend::Opaque | Blend::Masked => {
                store(page, pixels, move |texel, row, _| index(texel, row))
            }
            Blend::Table(table) => {
                store(page, pixels, move |texel, row, below| table.get(index(texel, row), below));
            }
        }
    }
}

/// The top eight bits of a gradient at each address, moved up by `shift` bits.
fn top_bytes(gradient: FixedGradient, shift: u32, addresses: &Addresses, values: &mut Blocks) {
    vectorized!(simd => for (values, addresses) in values.iter_mut().zip(addresses) {
        (gradient.at(widened(simd, addresses)) >> 24 << shift).store_array(values);
    });
}

/// Alpha test: discards the pixels whose texel is 0. Only now can the rest go into the z-buffer.
fn mask(pixels: &mut BatchPixels, test: Option<&mut DepthTest>) {
    let addresses = pixels.addresses.as_flattened_mut();
    for (address, &texel) in addresses.iter_mut().zip(pixels.texels.as_flattened()) {
        *address = if texel == 0 { DISCARD } else { *address };
    }
    if let Some(DepthTest { buffer, nearness, .. }) = test {
        let buffer = buffer.memory();
        for &address in &*addresses {
            buffer[usize::from(address)] = nearness.at(address.into());
        }
    }
}

/// Sets each pixel to `index(its texel, its row of a table, what it holds)`.
#[inline(never)]
fn store(page: &mut Page, pixels: &BatchPixels, index: impl Fn(u32, u32, u8) -> u8) {
    let memory = page.memory();
    for ((addresses, texels), rows) in
        pixels.addresses.iter().zip(&*pixels.texels).zip(&*pixels.rows)
    {
        for lane in 0..LANES {
            let pixel = &mut memory[usize::from(addresses[lane])];
            *pixel = index(texels[lane], rows[lane], *pixel);
        }
    }
}
