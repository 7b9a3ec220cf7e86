//! A height field: a smooth surface that fills the screen, lit from the top left.
//!
//! Its height is worked out only once in `CELL` pixels each way. Between those points, the height
//! and the slope toward the light are interpolated bilinearly, and a lookup table turns the pair
//! into a colour.

use std::num::Wrapping;

use glam::{Vec2, vec2};
use mode13h::draw::Table;
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, WIDTH};

/// Downhill this way faces away from the light.
const AWAY_FROM_LIGHT: Vec2 = vec2(0.6, 0.8);
/// This is one entry of the table, in fixed point.
const ENTRY: i64 = 1 << 16;

/// A slope in the upper half and a height in the lower, so that one addition moves both.
type Point = Wrapping<i64>;

/// `CELL` is a power of two that divides the screen's width and height.
pub struct Relief<const CELL: usize> {
    /// These reach one point past the screen on every side, to give the edges a slope.
    heights: Vec<f32>,
    /// The x of each column of heights.
    columns: Vec<f32>,
    points: Vec<Point>,
    colors: Table,
}

impl<const CELL: usize> Relief<CELL> {
    const COLUMNS: usize = WIDTH / CELL + 3;
    const ROWS: usize = HEIGHT / CELL + 3;

    /// `index` colours a height from 0 to 1 and a slope from -1 to 1. Heights wrap around.
    pub fn new(index: impl Fn(f32, f32) -> u8) -> Self {
        let share = |entry: u8| (f32::from(entry) + 0.5) / 256.0;
        Self {
            heights: vec![0.0; Self::COLUMNS * Self::ROWS],
            columns: (0..Self::COLUMNS).map(Self::pixel).collect(),
            points: vec![Point::default(); Self::COLUMNS * Self::ROWS],
            colors: Table::from_fn(|slope, height| index(share(height), 2.0 * share(slope) - 1.0)),
        }
    }

    /// Calls `fill` with the y of each row of heights, the x of each of them, and the heights.
    pub fn shape(&mut self, mut fill: impl FnMut(f32, &[f32], &mut [f32])) {
        for (row, heights) in self.heights.chunks_exact_mut(Self::COLUMNS).enumerate() {
            fill(Self::pixel(row), &self.columns, heights);
        }
    }

    /// The slope is 1 where the height rises by `steepest` with each pixel away from the light.
    pub fn draw(&mut self, page: &mut Page, steepest: f32) {
        self.find_slopes(steepest);
        let points = |row: usize| &self.points[row * Self::COLUMNS..][1..Self::COLUMNS - 1];
        let step = |from: Point, to: Point| (to - from) >> CELL.ilog2() as usize;
        for (y, row) in page.rows_mut().iter_mut().enumerate() {
            let down = Wrapping((y % CELL) as i64);
            let edges = points(y / CELL + 1).iter().zip(points(y / CELL + 2));
            let mut edges = edges.map(|(&above, &below)| above + step(above, below) * down);
            let mut left = edges.next().unwrap_or_default();
            for (cell, right) in row.as_chunks_mut::<CELL>().0.iter_mut().zip(edges) {
                let (mut point, step) = (left, step(left, right));
                for pixel in cell {
                    *pixel = self.colors.get((point.0 >> 48) as u8, (point.0 >> 16) as u8);
                    point += step;
                }
                left = right;
            }
        }
    }

    fn pixel(place: usize) -> f32 {
        (place as f32 - 1.0) * CELL as f32
    }

    fn find_slopes(&mut self, steepest: f32) {
        let steepness = 1.0 / (steepest * 2.0 * CELL as f32);
        let weights = AWAY_FROM_LIGHT * vec2(1.0, 1.0 / PIXEL_ASPECT) * steepness;
        let (heights, columns) = (&self.heights, Self::COLUMNS);
        let rows = heights.iter().zip(&heights[2 * columns..]);
        let around = heights[columns - 1..].array_windows().zip(rows);
        for (point, (&[left, height, right], (above, below))) in
            self.points[columns..].iter_mut().zip(around)
        {
            let slope = weights.x * (right - left) + weights.y * (below - above);
            // A slope has no low bits, so dividing a point drops none into its height.
            let slope = i64::from((128.0 + 128.0 * slope) as u8) * ENTRY + ENTRY / 2;
            *point = Wrapping(slope << 32) + Wrapping((height * (256 * ENTRY) as f32) as i64);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(index: impl Fn(f32, f32) -> u8) -> Page {
        let (mut relief, mut page) = (Relief::<8>::new(index), Page::default());
        relief.shape(|_, columns, heights| {
            heights
                .iter_mut()
                .zip(columns)
                .for_each(|(height, x)| *height = (x + 0.5) / 256.0 - 1.0);
        });
        relief.draw(&mut page, 1.2 / 256.0);
        page
    }

    #[test]
    fn a_plane_rises_evenly_wraps_around_and_has_one_slope() {
        assert_eq!(plane(|height, _| (height * 256.0) as u8), Page::from_fn(|x, _| x as u8));
        assert_eq!(plane(|_, slope| (slope * 10.0).round() as u8), Page::from_fn(|_, _| 5));
    }
}
