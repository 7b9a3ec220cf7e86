//! Enlarges a frame to true colour at any size.
//!
//! Repeating pixels makes rows look uneven, and smoothing blurs them. So only the rows and columns
//! that straddle two pixels are blended, each by how much of it lies on either side.
//!
//! All blending is done at the frame's own width. Widening a row is then only picking pixels, a
//! vector at a time, and most rows are copies of the one before.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32, u32x16};

use glam::uvec2;

use super::Canvas;
use crate::vga::{HEIGHT, Screen, WIDTH};

/// A row of `0x00RRGGBB` pixels.
pub type Row = [u32; WIDTH];

/// Pixels in the widest vector.
const LANES: usize = 16;

/// The output pixels that begin within one source pixel.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    /// How much of the last one lies on the next source pixel, out of 256.
    spill: u32,
}

/// A vector of output pixels. If fewer are wanted, the next block overwrites the excess.
#[repr(C, align(16))]
struct PixelBlock {
    /// For each byte, one from a vector of source pixels, or from the vector of their blends.
    picks: [u8; 4 * LANES],
    start: usize,
    /// The first of those source pixels.
    source: usize,
}

/// A row, with room for a vector to run past its end.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Padded([u32; WIDTH + LANES]);

pub struct Scaler {
    canvas: Canvas,
    level: Level,
    rows: [Run; HEIGHT],
    /// Each column's spill, in both halves.
    spills: Option<Row>,
    blocks: Vec<PixelBlock>,
    line: Vec<u32>,
    pixels: Vec<u32>,
}

impl Scaler {
    pub fn new(canvas: Canvas) -> Self {
        Self::with_instructions(canvas, Level::new())
    }

    fn with_instructions(canvas: Canvas, level: Level) -> Self {
        let (size, picture) = (canvas.size.as_usizevec2(), canvas.picture.as_usizevec2());
        let (corner, shown) =
            (canvas.view.corner().as_usizevec2(), canvas.view.size().as_usizevec2());
        let columns = runs(corner.x, shown.x, picture.x);
        let spills = columns.map(|run| run.spill * 0x1_0001);
        Self {
            canvas,
            level,
            rows: runs(corner.y, shown.y, picture.y),
            spills: (spills != [0; WIDTH]).then_some(spills),
            blocks: dispatch!(level, simd => blocks(simd, &columns)),
            line: vec![0; picture.x + 2 * LANES],
            pixels: vec![0; size.x * size.y + LANES],
        }
    }

    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// The whole canvas as `0x00RRGGBB`.
    pub fn scale(&mut self, screen: &Screen) -> &mut [u32] {
        let colors = true_colors(screen);
        let planes = [0, 8, 16].map(|shift| colors.map(|color| (color >> shift) as u8));
        if self.canvas.size == uvec2(WIDTH as u32, HEIGHT as u32)
            && !self.canvas.has_bars()
            && self.canvas.view.is_whole()
        {
            let pixels = aligned(&mut self.pixels);
            dispatch!(self.level, simd => look_up(simd, &colors, &planes, screen.page.pixels(), pixels));
        } else {
            dispatch!(self.level, simd => self.enlarge(simd, #[inline(always)] |y, row| {
                look_up(simd, &colors, &planes, &screen.page.rows()[y], row);
            }));
        }
        aligned(&mut self.pixels)
    }

    /// Like [`scale`](Self::scale), for a picture that is already in true colour.
    pub fn scale_rows(&mut self, source: impl Fn(usize) -> Row) -> &mut [u32] {
        dispatch!(self.level, simd => self.enlarge(simd, |y, row| row.copy_from_slice(&source(y))));
        aligned(&mut self.pixels)
    }

    #[inline(always)]
    fn enlarge<S: Simd>(&mut self, simd: S, source: impl Fn(usize, &mut [u32])) {
        let mut buffers = [Padded([0; _]); 3];
        let [mut row, mut next, blends] = buffers.each_mut().map(|row| &mut row.0);
        source(0, &mut next[..WIDTH]);
        for y in 0..HEIGHT {
            let Run { start, end, spill } = self.rows[y];
            std::mem::swap(&mut row, &mut next);
            source((y + 1).min(HEIGHT - 1), &mut next[..WIDTH]);
            let pure_end = end - usize::from(spill > 0);
            self.put(simd, row, blends, start..pure_end);
            if spill > 0 {
                for (upper, lower) in row.chunks_exact_mut(LANES).zip(next.chunks_exact(LANES)) {
                    mix(upper, lower, u16x32::splat(simd, spill as u16)).store_slice(upper);
                }
                self.put(simd, row, blends, pure_end..end);
            }
        }
    }

    /// Widens a row into some rows of the picture.
    #[inline(always)]
    fn put<S: Simd>(
        &mut self,
        simd: S,
        row: &[u32; WIDTH + LANES],
        blends: &mut [u32; WIDTH + LANES],
        rows: Range<usize>,
    ) {
        if rows.is_empty() {
            return;
        }
        if let Some(spills) = &self.spills {
            for x in (0..WIDTH).step_by(LANES) {
                let spills = u32x16::from_slice(simd, &spills[x..][..LANES]).bitcast();
                mix(&row[x..], &row[x + 1..], spills).store_slice(&mut blends[x..][..LANES]);
            }
        }
        let width = self.canvas.picture.x as usize;
        let mut line = &row[..];
        if width != WIDTH || self.canvas.view.size().x as usize != WIDTH {
            let (wide, lanes) = (aligned(&mut self.line), S::u32s::LEN);
            for block in &self.blocks {
                let (start, source) = (block.start, block.source.min(WIDTH));
                let pure = S::u32s::from_slice(simd, &row[source..][..lanes]).to_bytes();
                let blended = S::u32s::from_slice(simd, &blends[source..][..lanes]).to_bytes();
                let picked = pure.concat_swizzle_dyn(
                    blended,
                    S::u8s::from_slice(simd, &block.picks[..4 * lanes]),
                );
                S::u32s::from_bytes(picked).store_slice(&mut wide[start..start + lanes]);
            }
            line = wide;
        }
        let (margin, stride) = (self.canvas.margin().as_usizevec2(), self.canvas.size.x as usize);
        for y in rows {
            aligned(&mut self.pixels)[(margin.y + y) * stride + margin.x..][..width]
                .copy_from_slice(&line[..width]);
        }
    }
}

/// All but [`LANES`] of a buffer, from the start of a cache line.
#[inline]
fn aligned(buffer: &mut [u32]) -> &mut [u32] {
    let (skipped, length) = (buffer.as_ptr().align_offset(64).min(LANES), buffer.len() - LANES);
    &mut buffer[skipped..][..length]
}

/// Takes whole rows through the palette. `planes` is its blue, its green and its red.
#[inline(always)]
fn look_up<S: Simd>(
    simd: S,
    colors: &[u32; 256],
    planes: &[[u8; 256]; 3],
    indices: &[u8],
    row: &mut [u32],
) {
    for (indices, pixels) in indices.as_chunks::<64>().0.iter().zip(row.as_chunks_mut::<64>().0) {
        // Only the widest vectors can hold a whole palette, and so look up many pixels at once.
        if S::u8s::LEN < 64 {
            for (pixel, &index) in pixels.iter_mut().zip(indices) {
                *pixel = colors[usize::from(index)];
            }
            continue;
        }
        let indices = u8x64::load_array_ref(simd, indices);
        let low = pick(&planes[0], indices).interleave(pick(&planes[1], indices));
        let high = pick(&planes[2], indices).interleave(0);
        let (first, second) =
            low.0.bitcast::<u16x32<S>>().interleave(high.0.bitcast::<u16x32<S>>());
        let (third, fourth) =
            low.1.bitcast::<u16x32<S>>().interleave(high.1.bitcast::<u16x32<S>>());
        for (quarter, pixels) in [first, second, third, fourth].iter().zip(pixels.chunks_mut(16)) {
            quarter.store_slice(bytemuck::cast_slice_mut(pixels));
        }
    }
}

#[inline(always)]
fn pick<S: Simd>(plane: &[u8; 256], indices: u8x64<S>) -> u8x64<S> {
    let (simd, quarters) = (indices.token(), plane.as_chunks::<64>().0);
    let low =
        u8x64::load_array_ref(simd, &quarters[0]).concat_swizzle_dyn(quarters[1], indices & 127);
    let high =
        u8x64::load_array_ref(simd, &quarters[2]).concat_swizzle_dyn(quarters[3], indices & 127);
    indices.simd_lt(128).select(low, high)
}

/// The palette as `0x00RRGGBB`.
pub fn true_colors(screen: &Screen) -> [u32; 256] {
    screen.palette.colors().map(|color| {
        let [red, green, blue] = color.to_rgb();
        u32::from_be_bytes([0, red, green, blue])
    })
}

/// Spreads `shown` source pixels, from the `first`, over a `length`. The others get empty runs.
fn runs<const SOURCE: usize>(first: usize, shown: usize, length: usize) -> [Run; SOURCE] {
    std::array::from_fn(|at| {
        let [near, far] = [at, at + 1].map(|edge| edge.saturating_sub(first).min(shown) * length);
        let [start, end] = [near, far].map(|edge| edge.div_ceil(shown));
        let spill = if start < end { (end * shown - far) * 256 / shown } else { 0 };
        Run { start, end, spill: spill as u32 }
    })
}

fn blocks<S: Simd>(_: S, columns: &[Run; WIDTH]) -> Vec<PixelBlock> {
    let lanes = S::u32s::LEN;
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

/// Blends the first vectorful of two rows, by weights out of 256.
#[inline(always)]
fn mix<S: Simd>(a: &[u32], b: &[u32], weights: u16x32<S>) -> u32x16<S> {
    let a: u16x32<S> = u32x16::from_slice(weights.token(), &a[..LANES]).bitcast();
    let b: u16x32<S> = u32x16::from_slice(weights.token(), &b[..LANES]).bitcast();
    let low = (a & 255) * (256 - weights) + (b & 255) * weights;
    let high = (a >> 8) * (256 - weights) + (b >> 8) * weights;
    (low >> 8 | high & 0xFF00).bitcast()
}

#[cfg(test)]
mod tests {
    use super::super::Sizing;
    use super::*;
    use crate::vga::{Page, Palette};

    /// Each source pixel that output pixel `at` lies on, and the share that does.
    fn coverage(at: usize, source: usize, length: usize) -> [(usize, f32); 2] {
        let first = at * source / length;
        let share = (((first + 1) * length - at * source) as f32 / source as f32).min(1.0);
        [(first, share), ((first + 1).min(source - 1), 1.0 - share)]
    }

    #[test]
    fn every_pixel_is_the_mean_of_what_it_covers() {
        let screen =
            Screen { page: Page::from_fn(|x, y| (x * 7 + y * 31) as u8), palette: Palette::bios() };
        for size in [
            uvec2(320, 240),
            uvec2(960, 720),
            uvec2(1001, 703),
            uvec2(1440, 1200),
            uvec2(2900, 2100),
        ] {
            let canvas = Sizing::default().fit(size);
            let (picture, margin) = (canvas.picture.as_usizevec2(), canvas.margin().as_usizevec2());
            let mut scaler = Scaler::new(canvas);
            for (place, pixel) in scaler.scale(&screen).iter().enumerate().step_by(7) {
                let x = (place % size.x as usize).wrapping_sub(margin.x);
                let y = (place / size.x as usize).wrapping_sub(margin.y);
                let mut mean = [0.0; 3];
                if x < picture.x && y < picture.y {
                    for (row, down) in coverage(y, HEIGHT, picture.y) {
                        for (column, across) in coverage(x, WIDTH, picture.x) {
                            let rgb = screen.palette[screen.page.rows()[row][column]].to_rgb();
                            mean = std::array::from_fn(|c| {
                                mean[c] + f32::from(rgb[c]) * down * across
                            });
                        }
                    }
                }
                let [_, rgb @ ..] = pixel.to_be_bytes();
                let is_close = (0..3).all(|c| (f32::from(rgb[c]) - mean[c]).abs() < 3.5);
                assert!(is_close, "{size} at {x}, {y}: {rgb:?} for {mean:?}");
            }
        }
    }

    #[test]
    fn the_plainest_instructions_give_the_same_picture() {
        let screen =
            Screen { page: Page::from_fn(|x, y| (x * 7 + y * 31) as u8), palette: Palette::bios() };
        for size in [uvec2(100, 75), uvec2(320, 240), uvec2(701, 503)] {
            let canvas = Sizing::default().fit(size);
            let mut plain = Scaler::with_instructions(canvas, Level::baseline());
            assert!(plain.scale(&screen) == Scaler::new(canvas).scale(&screen), "{size}");
        }
    }

    #[test]
    fn a_small_canvas_is_still_filled() {
        let mut screen = Screen::default();
        screen.palette.fade(crate::vga::Color::WHITE, 1.0);
        for size in [uvec2(1, 1), uvec2(4, 3), uvec2(200, 150), uvec2(316, 237)] {
            let mut scaler = Scaler::new(Sizing::default().fit(size));
            assert!(scaler.scale(&screen).iter().all(|&pixel| pixel == 0xFF_FFFF), "{size}");
        }
    }
}
