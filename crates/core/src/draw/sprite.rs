//! Sprites, and the ways to blit them onto a page: masked, flipped, blended and stretched.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};
use glam::Vec2;

use super::Table;
use super::simd::vectorized;
use super::span::{BLOCK, PixelRun, first_covered, nearest_pixel};
use crate::vga::{HEIGHT, Page, WIDTH};

/// A rectangle of colour indices, of any size. Index 0 is the mask.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Sprite {
    /// A sprite whose pixel at (x, y) is `index(x, y)`.
    pub fn from_fn(width: usize, height: usize, mut index: impl FnMut(usize, usize) -> u8) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| index(x, y)));
        }
        Self { width, height, pixels }
    }

    /// A sprite from rows of `width` pixels. An incomplete last row is dropped.
    pub fn from_pixels(width: usize, mut pixels: Vec<u8>) -> Self {
        let height = pixels.len().checked_div(width).unwrap_or(0);
        pixels.truncate(width * height);
        Self { width, height, pixels }
    }

    /// A sprite from text art, with white space between its rows. A character's place in `legend`
    /// is its index, and any other character is 0.
    pub fn from_art(art: &str, legend: &str) -> Self {
        let index = |symbol| legend.chars().position(|known| known == symbol).unwrap_or(0) as u8;
        let rows: Vec<Vec<u8>> =
            art.split_whitespace().map(|row| row.chars().map(index).collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(width, rows.len(), |x, y| rows[y].get(x).copied().unwrap_or(0))
    }

    /// Saves the background: fills itself from `page`, so that drawing it [opaque](Blit::OPAQUE)
    /// at the same place restores what is there now.
    pub fn grab(&mut self, page: &Page, top_left: Vec2) {
        let Some(overlap) = Overlap::new(self, top_left) else { return };
        for (y, source_y) in overlap.rows.zip(overlap.skipped_rows..) {
            let source = &page.rows()[y][overlap.columns.clone()];
            let start = source_y * self.width + overlap.skipped_columns;
            self.pixels[start..][..source.len()].copy_from_slice(source);
        }
    }

    /// The sprite's width in pixels.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The sprite's height in pixels.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The sprite's width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// The sprite's pixels, top row first.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The sprite's pixels, which may be changed.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    /// The pixel at (x, y); 0 outside the sprite.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> u8 {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { 0 }
    }

    #[inline]
    fn row(&self, y: usize, flipped: bool) -> &[u8] {
        let y = if flipped { self.height - 1 - y } else { y };
        &self.pixels[y * self.width..][..self.width]
    }
}

/// How a sprite is drawn: `Blit::MASKED.flip_x(true).offset(16)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    masked: bool,
    flip_x: bool,
    flip_y: bool,
    offset: u8,
}

impl Blit {
    /// Every pixel is drawn.
    pub const OPAQUE: Self = Self { masked: false, flip_x: false, flip_y: false, offset: 0 };
    /// Index 0 leaves the page as it is.
    pub const MASKED: Self = Self { masked: true, ..Self::OPAQUE };

    /// Whether left and right are swapped.
    #[must_use]
    #[inline]
    pub const fn flip_x(self, flip_x: bool) -> Self {
        Self { flip_x, ..self }
    }

    /// Whether top and bottom are swapped.
    #[must_use]
    #[inline]
    pub const fn flip_y(self, flip_y: bool) -> Self {
        Self { flip_y, ..self }
    }

    /// Adds `offset` to every index drawn, so that one sprite comes in many colours.
    #[must_use]
    #[inline]
    pub const fn offset(self, offset: u8) -> Self {
        Self { offset, ..self }
    }

    #[inline]
    fn over(self, below: u8, index: u8) -> u8 {
        if self.masked && index == 0 { below } else { index.wrapping_add(self.offset) }
    }
}

/// Draws a sprite.
pub fn sprite(page: &mut Page, sprite: &Sprite, top_left: Vec2, blit: Blit) {
    if blit.flip_x {
        combine(page, sprite, top_left, blit, |below, index| blit.over(below, index));
    } else if let Some(overlap) = Overlap::new(sprite, top_left) {
        vectorized!(simd => copy(simd, page.memory(), sprite, &overlap, blit));
    }
}

/// Goes down one column of blocks after another.
#[inline(always)]
fn copy<S: Simd>(simd: S, memory: &mut [u8], sprite: &Sprite, overlap: &Overlap, blit: Blit) {
    let (pixels, is_masked) = (sprite.pixels(), mask8x32::splat(simd, blit.masked));
    let (first_row, stride) = if blit.flip_y {
        (sprite.height - 1 - overlap.skipped_rows, sprite.width.wrapping_neg())
    } else {
        (overlap.skipped_rows, sprite.width)
    };
    for along in (0..overlap.columns.len()).step_by(BLOCK) {
        let (x, source_x) = (overlap.columns.start + along, overlap.skipped_columns + along);
        let length = (overlap.columns.end - x).min(BLOCK);
        let mut start = first_row * sprite.width + source_x;
        for y in overlap.rows.clone() {
            let run = PixelRun { address: (y * WIDTH + x) as u16, length };
            let (indices, below) = (block(simd, pixels, start), run.block(simd, memory));
            run.put(memory, (indices.simd_eq(0) & is_masked).select(below, indices + blit.offset));
            start = start.wrapping_add(stride);
        }
    }
}

/// The pixels from `start` on, whatever rows they are in.
#[inline(always)]
fn block<S: Simd>(simd: S, pixels: &[u8], start: usize) -> u8x32<S> {
    #[cold]
    fn padded(rest: &[u8]) -> [u8; BLOCK] {
        let mut block = [0; BLOCK];
        block[..rest.len()].copy_from_slice(rest);
        block
    }
    match pixels[start..].first_chunk() {
        Some(block) => u8x32::load_array_ref(simd, block),
        None => u8x32::load_array(simd, padded(&pixels[start..])),
    }
}

/// Mixes a sprite with the page: each pixel under it becomes `table.get(sprite's index, pixel)`.
pub fn blended_sprite(page: &mut Page, sprite: &Sprite, top_left: Vec2, table: &Table) {
    if let Some(overlap) = Overlap::new(sprite, top_left) {
        vectorized!(simd => blend(simd, page.memory(), sprite, &overlap, table));
    }
}

/// Vectors can't look in a table, but they can work out where to look. That is done for a square of
/// pixels first, which leaves each of them only two loads and a store.
#[inline(always)]
fn blend<S: Simd>(simd: S, memory: &mut [u8], sprite: &Sprite, overlap: &Overlap, table: &Table) {
    let (entries, mut places) = (table.entries(), [[0; BLOCK]; BLOCK]);
    for down in (0..overlap.rows.len()).step_by(BLOCK) {
        let places = &mut places[..(overlap.rows.len() - down).min(BLOCK)];
        for along in (0..overlap.columns.len()).step_by(BLOCK) {
            let length = (overlap.columns.len() - along).min(BLOCK);
            let corner = (overlap.rows.start + down) * WIDTH + overlap.columns.start + along;
            let source =
                (overlap.skipped_rows + down) * sprite.width + overlap.skipped_columns + along;
            for (y, places) in places.iter_mut().enumerate() {
                let run = PixelRun { address: (corner + y * WIDTH) as u16, length };
                let rows = block(simd, sprite.pixels(), source + y * sprite.width).widen();
                let columns = run.block(simd, memory).widen();
                (rows.0 << 8 | columns.0).combine(rows.1 << 8 | columns.1).store_array(places);
            }
            for (y, places) in places.iter().enumerate() {
                let look_up =
                    |(pixel, &place): (&mut u8, &u16)| *pixel = entries[usize::from(place)];
                // A whole block is unrolled.
                match &mut memory[corner + y * WIDTH..][..length] {
                    pixels if length == BLOCK => {
                        pixels[..BLOCK].iter_mut().zip(places).for_each(look_up)
                    }
                    pixels => pixels.iter_mut().zip(places).for_each(look_up),
                }
            }
        }
    }
}

/// Replaces each pixel under a sprite by `mix(page's index, sprite's index)`.
#[inline]
pub(super) fn combine(
    page: &mut Page,
    sprite: &Sprite,
    top_left: Vec2,
    blit: Blit,
    mix: impl Fn(u8, u8) -> u8,
) {
    let Some(overlap) = Overlap::new(sprite, top_left) else { return };
    let paint = |(pixel, &index): (&mut u8, &u8)| *pixel = mix(*pixel, index);
    for (y, source_y) in overlap.rows.zip(overlap.skipped_rows..) {
        let target = page.rows_mut()[y][overlap.columns.clone()].iter_mut();
        let source = sprite.row(source_y, blit.flip_y);
        if blit.flip_x {
            let visible = &source[..source.len() - overlap.skipped_columns];
            target.zip(visible.iter().rev()).for_each(paint);
        } else {
            target.zip(&source[overlap.skipped_columns..]).for_each(paint);
        }
    }
}

/// Draws a sprite stretched over `size` pixels, by repeating or dropping rows and columns.
pub fn stretched_sprite(page: &mut Page, sprite: &Sprite, top_left: Vec2, size: Vec2, blit: Blit) {
    let (near, size) = (top_left.as_dvec2(), size.as_dvec2());
    if sprite.pixels.is_empty() || !(near + size).is_finite() {
        return;
    }
    let covered = |axis: usize, limit| {
        let edge = |at| first_covered(at, limit) as usize;
        edge(near[axis])..edge(near[axis] + size[axis].max(0.0))
    };
    let source = |axis: usize, at: usize, count: usize| {
        (((at as f64 + 0.5 - near[axis]) / size[axis] * count as f64) as usize).min(count - 1)
    };
    let columns = covered(0, WIDTH);
    let mut source_columns = [0; WIDTH];
    for (source_x, x) in source_columns.iter_mut().zip(columns.clone()) {
        let unflipped = source(0, x, sprite.width);
        *source_x = if blit.flip_x { sprite.width - 1 - unflipped } else { unflipped };
    }
    for y in covered(1, HEIGHT) {
        let row = sprite.row(source(1, y, sprite.height), blit.flip_y);
        for (pixel, &x) in page.rows_mut()[y][columns.clone()].iter_mut().zip(&source_columns) {
            *pixel = blit.over(*pixel, row[x]);
        }
    }
}

/// The part of the page that a sprite covers, and how much of the sprite is cut off before it.
struct Overlap {
    columns: Range<usize>,
    rows: Range<usize>,
    skipped_columns: usize,
    skipped_rows: usize,
}

impl Overlap {
    #[inline]
    fn new(sprite: &Sprite, top_left: Vec2) -> Option<Self> {
        let along = |at: f32, length: usize, limit: usize| {
            let start = nearest_pixel(at.into());
            let (first, end) = (start.max(0), (start + length as i64).min(limit as i64));
            (at.is_finite() && first < end)
                .then_some((first as usize..end as usize, (first - start) as usize))
        };
        let (columns, skipped_columns) = along(top_left.x, sprite.width, WIDTH)?;
        let (rows, skipped_rows) = along(top_left.y, sprite.height, HEIGHT)?;
        Some(Self { columns, rows, skipped_columns, skipped_rows })
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use proptest::prelude::*;

    use super::super::testing::*;
    use super::*;

    fn hook() -> Sprite {
        Sprite::from_art("abc  a..", ".abc")
    }

    #[test]
    fn sprites_mask_flip_and_change_colour() {
        let art = "
            #23.#23.32#.#...456
            #..9#.99..#.#23.4..";
        assert_draws(art, |page| {
            for x in [1, 2, 3, 6, 7] {
                page.put(x, 1, 9);
            }
            sprite(page, &hook(), vec2(0.0, 0.0), Blit::OPAQUE);
            sprite(page, &hook(), vec2(4.0, 0.0), Blit::MASKED);
            sprite(page, &hook(), vec2(8.0, 0.0), Blit::MASKED.flip_x(true));
            sprite(page, &hook(), vec2(12.0, 0.0), Blit::MASKED.flip_y(true));
            sprite(page, &hook(), vec2(16.0, 0.0), Blit::MASKED.offset(3));
        });
    }

    #[test]
    fn a_blended_sprite_goes_through_its_table() {
        let table = Table::from_fn(|index, below| 2 * (index % 4) + below % 2);
        assert_draws("256 2#.", |page| {
            page.put(1, 0, 1);
            page.put(1, 1, 1);
            blended_sprite(page, &hook(), Vec2::ZERO, &table);
        });
    }

    #[test]
    fn stretching_repeats_pixels() {
        let art = "
            322##
            322##
            ...##
            ...##";
        let blit = Blit::MASKED.flip_x(true);
        assert_draws(art, |page| {
            stretched_sprite(page, &hook(), vec2(-1.0, 0.0), vec2(6.0, 4.0), blit);
        });
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn clipping_moves_no_pixel(at in nearby_point(), flip_x: bool, flip_y: bool) {
            let big = Sprite::from_fn(230, 210, |x, y| (x * 5 + y * 3) as u8);
            let expected = Page::from_fn(|x, y| {
                let (x, y) = (x as i32 - at.x, y as i32 - at.y);
                big.get(if flip_x { 229 - x } else { x }, if flip_y { 209 - y } else { y })
            });
            let (at, blit) = (at.as_vec2(), Blit::MASKED.flip_x(flip_x).flip_y(flip_y));
            prop_assert_eq!(&drawn(|page| sprite(page, &big, at, blit)), &expected);
            prop_assert_eq!(drawn(|page| stretched_sprite(page, &big, at, big.size(), blit)), expected);
        }

        #[test]
        fn blending_by_blocks_is_blending_by_pixels(at in nearby_point(), width in 1..99usize, height in 1..99usize) {
            let picture = Sprite::from_fn(width, height, |x, y| (x * 5 + y * 3) as u8);
            let table = Table::from_fn(|row, column| row.wrapping_mul(5) ^ column);
            let mut page = Page::from_fn(|x, y| (x ^ y) as u8);
            let mut plain = page.clone();
            blended_sprite(&mut page, &picture, at.as_vec2(), &table);
            combine(&mut plain, &picture, at.as_vec2(), Blit::OPAQUE, |below, index| table.get(index, below));
            prop_assert_eq!(page, plain);
        }

        #[test]
        fn a_grabbed_background_comes_back(at in wild_point(), size in wild_point()) {
            let background = Page::from_fn(|x, y| (x ^ y) as u8);
            let (mut page, cover) = (background.clone(), Sprite::from_fn(150, 150, |_, _| 7));
            let mut saved = cover.clone();
            saved.grab(&page, at);
            sprite(&mut page, &cover, at, Blit::MASKED);
            sprite(&mut page, &saved, at, Blit::OPAQUE);
            stretched_sprite(&mut page, &Sprite::from_fn(3, 3, |_, _| 0), at, size, Blit::MASKED);
            prop_assert_eq!(page, background);
        }
    }
}
