//! Enlarges a frame to true colour at any size.
//!
//! Repeating pixels makes rows look uneven, and smoothing blurs them. So only the rows and columns
//! that straddle two pixels are blended, each by how much of it lies on either side.

use super::Canvas;
use crate::vga::{HEIGHT, Screen, WIDTH};

/// A row of `0x00RRGGBB` pixels.
pub type Row = [u32; WIDTH];

/// Pixels stored at a time. A run is overshot, and the next run overwrites the excess.
const STORE: usize = 8;

/// The output pixels that begin within one source pixel.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    /// How much of the last one lies on the next source pixel, out of 256.
    spill: u32,
}

pub struct Scaler {
    canvas: Canvas,
    columns: [Run; WIDTH],
    rows: [Run; HEIGHT],
    line: Vec<u32>,
    pixels: Vec<u32>,
}

impl Scaler {
    pub fn new(canvas: Canvas) -> Self {
        let (size, picture) = (canvas.size.as_usizevec2(), canvas.picture.as_usizevec2());
        Self {
            canvas,
            columns: runs(picture.x),
            rows: runs(picture.y),
            line: vec![0; picture.x + STORE],
            pixels: vec![0; size.x * size.y],
        }
    }

    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// The whole canvas as `0x00RRGGBB`.
    pub fn scale(&mut self, screen: &Screen) -> &mut [u32] {
        let colors = true_colors(screen);
        self.scale_rows(|y| screen.page.rows()[y].map(|index| colors[usize::from(index)]))
    }

    /// Like [`scale`](Self::scale), for a picture that is already in true colour.
    pub fn scale_rows(&mut self, source: impl Fn(usize) -> Row) -> &mut [u32] {
        let mut next = source(0);
        for (y, Run { start, end, spill }) in self.rows.into_iter().enumerate() {
            let row = std::mem::replace(&mut next, source((y + 1).min(HEIGHT - 1)));
            let pure_end = end - usize::from(spill > 0);
            self.put(&row, start..pure_end);
            if spill > 0 {
                self.put(&std::array::from_fn(|x| mix(row[x], next[x], spill)), pure_end..end);
            }
        }
        &mut self.pixels
    }

    /// Widens a row into some rows of the picture.
    fn put(&mut self, row: &Row, rows: std::ops::Range<usize>) {
        if rows.is_empty() {
            return;
        }
        for (x, &Run { start, end, spill }) in self.columns.iter().enumerate() {
            for at in (start..end).step_by(STORE) {
                self.line[at..at + STORE].fill(row[x]);
            }
            if spill > 0 {
                self.line[end - 1] = mix(row[x], row[(x + 1).min(WIDTH - 1)], spill);
            }
        }
        let (margin, stride) = (self.canvas.margin().as_usizevec2(), self.canvas.size.x as usize);
        let line = &self.line[..self.canvas.picture.x as usize];
        for y in rows {
            self.pixels[(margin.y + y) * stride + margin.x..][..line.len()].copy_from_slice(line);
        }
    }
}

/// The palette as `0x00RRGGBB`.
pub fn true_colors(screen: &Screen) -> [u32; 256] {
    screen.palette.colors().map(|color| {
        let [red, green, blue] = color.to_rgb();
        u32::from_be_bytes([0, red, green, blue])
    })
}

fn runs<const SOURCE: usize>(length: usize) -> [Run; SOURCE] {
    std::array::from_fn(|at| {
        let [start, end] = [at, at + 1].map(|edge| (edge * length).div_ceil(SOURCE));
        let spill = if start < end { (end * SOURCE - (at + 1) * length) * 256 / SOURCE } else { 0 };
        Run { start, end, spill: spill as u32 }
    })
}

/// Red and blue share one multiplication, with green's byte as room between them.
#[inline]
fn mix(a: u32, b: u32, weight: u32) -> u32 {
    let blend = |mask: u32| (((a & mask) * (256 - weight) + (b & mask) * weight) >> 8) & mask;
    blend(0x00FF_00FF) | blend(0x0000_FF00)
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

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
    fn a_small_canvas_is_still_filled() {
        let mut screen = Screen::default();
        screen.palette.fade(crate::vga::Color::WHITE, 1.0);
        for size in [uvec2(1, 1), uvec2(4, 3), uvec2(200, 150), uvec2(316, 237)] {
            let mut scaler = Scaler::new(Sizing::default().fit(size));
            assert!(scaler.scale(&screen).iter().all(|&pixel| pixel == 0xFF_FFFF), "{size}");
        }
    }
}
