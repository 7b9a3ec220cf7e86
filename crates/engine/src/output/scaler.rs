//! Area-weighted scaling ("sharp bilinear") of a frame to true colour at any size, with SIMD.
//!
//! Repeating pixels makes rows look uneven, and smoothing blurs them. So only the rows and columns
//! that straddle two pixels are blended, each by how much of it lies on either side. Most
//! rows are then copies of the one before.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32, u32x16};
use glam::uvec2;
use mode13h_core::vga::{HEIGHT, Screen, WIDTH};

use super::Canvas;
use super::damage::Damage;

/// A function that fills in the row of a given number.
type RowSource<'a> = dyn Fn(usize, &mut [u32]) + 'a;

/// Scales frames to a canvas in true colour.
pub struct Scaler {
    canvas: Canvas,
    level: Level,
    rows: [Run; HEIGHT],
    columns: [Run; WIDTH],
    row_scaler: RowScaler,
}

impl Scaler {
    /// A scaler that uses the widest vectors that this processor has.
    pub fn new(canvas: Canvas) -> Self {
        Self::with_instructions(canvas, Level::new())
    }

    fn with_instructions(canvas: Canvas, level: Level) -> Self {
        let picture = canvas.picture.as_usizevec2();
        let (corner, shown) =
            (canvas.view.corner().as_usizevec2(), canvas.view.size().as_usizevec2());
        let columns = runs(corner.x, shown.x, picture.x);
        Self {
            canvas,
            level,
            rows: runs(corner.y, shown.y, picture.y),
            row_scaler: RowScaler::new(&columns, level),
            columns,
        }
    }

    /// The canvas that it fills.
    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// The rows of the canvas that some damage reaches.
    pub(super) fn rows_reached(&self, damage: &Damage) -> Range<usize> {
        let (rows, top) = (reach(&self.rows, damage.rows()), self.canvas.margin().y as usize);
        top + rows.start..top + rows.end
    }

    /// Paints what is damaged into the whole canvas's pixels, as `0x00RRGGBB`.
    pub fn scale(&mut self, screen: &Screen, damage: &Damage, pixels: &mut [u32]) {
        let colors = true_colors(screen);
        let planes = [0, 8, 16].map(|shift| colors.map(|color| (color >> shift) as u8));
        if self.canvas.size == uvec2(WIDTH as u32, HEIGHT as u32)
            && !self.canvas.has_bars()
            && self.canvas.view.is_whole()
        {
            dispatch!(self.level, simd => look_up(simd, &colors, &planes, screen.page.pixels(), pixels));
        } else {
            let level = self.level;
            self.scale_rows(damage, pixels, &|y, row| {
                dispatch!(level, simd => look_up(simd, &colors, &planes, &screen.page.rows()[y], row));
            });
        }
    }

    /// Like [`scale`](Self::scale), for a `source` that fills in each row in true colour.
    pub(super) fn scale_rows(&mut self, damage: &Damage, pixels: &mut [u32], source: &RowSource) {
        dispatch!(self.level, simd => self.enlarge(simd, damage, pixels, source));
    }

    #[inline(always)]
    fn enlarge<S: Simd>(
        &mut self,
        simd: S,
        damage: &Damage,
        pixels: &mut [u32],
        source: &RowSource,
    ) {
        let fetch = |y: usize, row: &mut [u32]| {
            // A row is blended with those on either side.
            if !damage.columns(y.saturating_sub(1)..y + 2).is_empty() {
                source(y.min(HEIGHT - 1), &mut row[..WIDTH]);
            }
        };
        let mut buffers = [PaddedRow([0; _]); 2];
        let [mut row, mut next] = buffers.each_mut().map(|row| &mut row.0);
        fetch(0, next);
        for y in 0..HEIGHT {
            let Run { start, end, spill } = self.rows[y];
            std::mem::swap(&mut row, &mut next);
            fetch(y + 1, next);
            let pure_end = end - usize::from(spill > 0);
            for (rows, depth) in [(start..pure_end, 1), (pure_end..end, 2)] {
                let columns = reach(&self.columns, damage.columns(y..y + depth));
                if rows.is_empty() || columns.is_empty() {
                    continue;
                }
                if depth == 2 {
                    for (upper, lower) in row.chunks_exact_mut(LANES).zip(next.chunks_exact(LANES))
                    {
                        lerp(upper, lower, u16x32::splat(simd, spill as u16)).store_slice(upper);
                    }
                }
                let (margin, stride) =
                    (self.canvas.margin().as_usizevec2(), self.canvas.size.x as usize);
                let line = self.row_scaler.widen(simd, row, columns.clone());
                for y in rows {
                    pixels[(margin.y + y) * stride + margin.x..][columns.clone()]
                        .copy_from_slice(line);
                }
            }
        }
    }
}

/// The output pixels that begin within one source pixel.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    /// How much of the last one lies on the next source pixel, out of 256.
    spill: u32,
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

/// The output pixels that have a share in some source pixels, which includes the blend before them.
#[inline]
fn reach(runs: &[Run], sources: Range<usize>) -> Range<usize> {
    if sources.is_empty() {
        return 0..0;
    }
    runs[sources.start].start.saturating_sub(1)..runs[sources.end - 1].end
}

/// The palette as `0x00RRGGBB`.
pub(super) fn true_colors(screen: &Screen) -> [u32; 256] {
    screen.palette.colors().map(|color| {
        let [red, green, blue] = color.to_rgb();
        u32::from_be_bytes([0, red, green, blue])
    })
}

/// Palette lookup for whole rows. `planes` is its blue, its green and its red.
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
            for (pixels, &four) in
                pixels.as_chunks_mut::<4>().0.iter_mut().zip(indices.as_chunks().0)
            {
                // Loads are what this waits for, so one brings four indices.
                let four = u32::from_le_bytes(four);
                for (pixel, shift) in pixels.iter_mut().zip([0, 8, 16, 24]) {
                    *pixel = colors[usize::from((four >> shift) as u8)];
                }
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

/// A vector of output pixels. If fewer are wanted, the next block overwrites the excess.
#[repr(C, align(16))]
struct PixelBlock {
    /// For each byte, one from a vector of source pixels, or from the vector of their blends.
    shuffle: [u8; 4 * LANES],
    start: usize,
    /// The first of those source pixels.
    source: usize,
}

/// The horizontal pass. All blending is done at the screen's own width, so widening is only a
/// shuffle of pixels, a vector at a time.
struct RowScaler {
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

impl RowScaler {
    fn new(columns: &[Run; WIDTH], level: Level) -> Self {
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
    fn widen<'a, S: Simd>(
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
                lerp(&row[x..], &row[x + 1..], spills).store_slice(&mut blends[x..][..LANES]);
            }
        }
        // No block is longer than a vector, so none of the earlier ones gets as far as the columns.
        let first = self.blocks.partition_point(|block| block.start + lanes <= columns.start);
        for block in self.blocks[first..].iter().take_while(|block| block.start < columns.end) {
            let (start, source) = (block.start, block.source.min(WIDTH));
            let pure = S::u32s::from_slice(simd, &row[source..][..lanes]).to_bytes();
            let blended = S::u32s::from_slice(simd, &blends[source..][..lanes]).to_bytes();
            let shuffle = S::u8s::from_slice(simd, &block.shuffle[..4 * lanes]);
            let picked = S::u32s::from_bytes(pure.concat_swizzle_dyn(blended, shuffle));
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
            let fresh = PixelBlock { start, source, shuffle: [0; _] };
            let mut block = blocks.pop_if(|last| reaches(last)).unwrap_or(fresh);
            let is_blend = start + 1 == run.end && run.spill > 0;
            let pick = 4 * (source - block.source + if is_blend { lanes } else { 0 }) as u8;
            block.shuffle.as_chunks_mut().0[start - block.start] =
                [0, 1, 2, 3].map(|byte| pick + byte);
            blocks.push(block);
        }
    }
    blocks
}

/// Pixels in the widest vector.
const LANES: usize = 16;

/// A row, with room for a vector to run past its end.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PaddedRow([u32; WIDTH + LANES]);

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
fn lerp<S: Simd>(a: &[u32], b: &[u32], weights: u16x32<S>) -> u32x16<S> {
    let a: u16x32<S> = u32x16::from_slice(weights.token(), &a[..LANES]).bitcast();
    let b: u16x32<S> = u32x16::from_slice(weights.token(), &b[..LANES]).bitcast();
    let low = (a & 255) * (256 - weights) + (b & 255) * weights;
    let high = (a >> 8) * (256 - weights) + (b >> 8) * weights;
    (low >> 8 | high & 0xFF00).bitcast()
}

#[cfg(test)]
mod tests {
    use mode13h_core::vga::{Page, Palette};

    use super::*;
    use crate::output::Sizing;

    fn scaled(mut scaler: Scaler, screen: &Screen) -> Vec<u32> {
        let mut pixels = vec![0; scaler.canvas.size.element_product() as usize];
        scaler.scale(screen, &Damage::WHOLE, &mut pixels);
        pixels
    }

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
            uvec2(640, 480),
            uvec2(960, 720),
            uvec2(1280, 960),
            uvec2(1001, 703),
            uvec2(1440, 1200),
            uvec2(2900, 2100),
        ] {
            let canvas = Sizing::default().fit(size);
            let (picture, margin) = (canvas.picture.as_usizevec2(), canvas.margin().as_usizevec2());
            for (place, pixel) in scaled(Scaler::new(canvas), &screen).iter().enumerate().step_by(7)
            {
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
            let plain = Scaler::with_instructions(canvas, Level::baseline());
            assert!(scaled(plain, &screen) == scaled(Scaler::new(canvas), &screen), "{size}");
        }
    }

    #[test]
    fn a_small_canvas_is_still_filled() {
        let mut screen = Screen::default();
        screen.palette.fade(mode13h_core::vga::Color::WHITE, 1.0);
        for size in [uvec2(1, 1), uvec2(4, 3), uvec2(200, 150), uvec2(316, 237)] {
            let scaler = Scaler::new(Sizing::default().fit(size));
            assert!(scaled(scaler, &screen).iter().all(|&pixel| pixel == 0xFF_FFFF), "{size}");
        }
    }
}
