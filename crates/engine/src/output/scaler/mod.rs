//! Enlarges a frame to true colour at any size.
//!
//! Repeating pixels makes rows look uneven, and smoothing blurs them. So only the rows and columns
//! that straddle two pixels are blended, each by how much of it lies on either side. Most
//! rows are then copies of the one before.

mod colors;
mod pixels;
mod runs;
#[cfg(test)]
mod tests;
mod widener;

use std::ops::Range;

use colors::look_up;
pub use colors::true_colors;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use glam::uvec2;
use mode13h_core::vga::{HEIGHT, Screen, WIDTH};
pub use pixels::AlignedPixels;
use pixels::{LANES, PaddedRow, mix};
use runs::{Run, reach, runs};
use widener::Widener;

use super::Canvas;
use super::damage::Damage;

/// It fills in the row of this number.
type RowSource<'a> = dyn Fn(usize, &mut [u32]) + 'a;

pub struct Scaler {
    canvas: Canvas,
    level: Level,
    rows: [Run; HEIGHT],
    columns: [Run; WIDTH],
    widener: Widener,
}

impl Scaler {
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
            widener: Widener::new(&columns, level),
            columns,
        }
    }

    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// The rows of the canvas that some damage reaches.
    pub fn rows_reached(&self, damage: &Damage) -> Range<usize> {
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
    pub fn scale_rows(&mut self, damage: &Damage, pixels: &mut [u32], source: &RowSource) {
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
                        mix(upper, lower, u16x32::splat(simd, spill as u16)).store_slice(upper);
                    }
                }
                let (margin, stride) =
                    (self.canvas.margin().as_usizevec2(), self.canvas.size.x as usize);
                let line = self.widener.widen(simd, row, columns.clone());
                for y in rows {
                    pixels[(margin.y + y) * stride + margin.x..][columns.clone()]
                        .copy_from_slice(line);
                }
            }
        }
    }
}
