//! A smooth surface that fills the screen, lit from the top left.
//!
//! Its height is worked out only once in `CELL` pixels each way. Between those points, the height
//! and the slope toward the light move in even steps, and a table turns the pair into a colour.

use std::num::Wrapping;

use glam::{Vec2, vec2};
use mode13h::draw::Table;
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, WIDTH};

/// Downhill this way faces away from the light.
const AWAY_FROM_LIGHT: Vec2 = vec2(0.6, 0.8);
/// A whole side of the table, in fixed point with 16 bits of fraction.
const SIDE: f32 = (256 << 16) as f32;

/// A height and a slope, in fixed point.
type Point = [Wrapping<i32>; 2];

/// `CELL` must divide the screen's width and height.
pub struct Relief<const CELL: usize> {
    /// These reach one point past the screen on every side, to give the edges a slope.
    heights: Vec<f32>,
    points: Vec<Point>,
    steepness: f32,
    colors: Table,
}

impl<const CELL: usize> Relief<CELL> {
    const COLUMNS: usize = WIDTH / CELL + 3;
    const ROWS: usize = HEIGHT / CELL + 3;

    /// `index` colours a height from 0 to 1 and a slope from -1 to 1. Heights wrap around. The
    /// slope is 1 where the height rises by `steepest` with each pixel away from the light.
    pub fn new(steepest: f32, index: impl Fn(f32, f32) -> u8) -> Self {
        let share = |entry: u8| (f32::from(entry) + 0.5) / 256.0;
        Self {
            heights: vec![0.0; Self::COLUMNS * Self::ROWS],
            points: vec![Point::default(); Self::COLUMNS * Self::ROWS],
            steepness: 1.0 / (steepest * 2.0 * CELL as f32),
            colors: Table::from_fn(|slope, height| index(share(height), 2.0 * share(slope) - 1.0)),
        }
    }

    /// The pixel that a column or a row of heights lies on.
    pub fn pixel(place: usize) -> f32 {
        ((place as i32 - 1) * CELL as i32) as f32
    }

    /// Each row of heights to fill in, after its y on the screen.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (f32, &mut [f32])> {
        (0..).map(Self::pixel).zip(self.heights.chunks_exact_mut(Self::COLUMNS))
    }

    pub fn draw(&mut self, page: &mut Page) {
        self.find_slopes();
        let points = |row: usize| &self.points[row * Self::COLUMNS..][1..Self::COLUMNS - 1];
        let step =
            |from: Point, to: Point| [0, 1].map(|i| (to[i] - from[i]) >> CELL.ilog2() as usize);
        for (y, row) in page.rows_mut().iter_mut().enumerate() {
            let down = Wrapping((y % CELL) as i32);
            let edges = points(y / CELL + 1).iter().zip(points(y / CELL + 2));
            let mut edges = edges.map(|(&above, &below)| {
                let step = step(above, below);
                [0, 1].map(|i| above[i] + step[i] * down)
            });
            let mut left = edges.next().unwrap_or_default();
            for (cell, right) in row.as_chunks_mut::<CELL>().0.iter_mut().zip(edges) {
                let ([mut height, mut slope], [rise, bend]) = (left, step(left, right));
                for pixel in cell {
                    *pixel = self.colors.get((slope.0 >> 16) as u8, (height.0 >> 16) as u8);
                    (height, slope) = (height + rise, slope + bend);
                }
                left = right;
            }
        }
    }

    fn find_slopes(&mut self) {
        let weights = AWAY_FROM_LIGHT * vec2(1.0, 1.0 / PIXEL_ASPECT) * self.steepness;
        let heights = &self.heights;
        for at in Self::COLUMNS..heights.len() - Self::COLUMNS {
            let rise = |apart: usize| heights[at + apart] - heights[at - apart];
            let slope = weights.dot(vec2(rise(1), rise(Self::COLUMNS))).clamp(-0.99, 0.99);
            self.points[at] = [heights[at], 0.5 + 0.5 * slope].map(|v| Wrapping((v * SIDE) as i32));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(index: impl Fn(f32, f32) -> u8) -> Page {
        let (mut relief, mut page) = (Relief::<8>::new(1.2 / 256.0, index), Page::default());
        for (_, row) in relief.rows_mut() {
            for (column, height) in row.iter_mut().enumerate() {
                *height = (Relief::<8>::pixel(column) + 0.5) / 256.0;
            }
        }
        relief.draw(&mut page);
        page
    }

    #[test]
    fn a_plane_rises_evenly_wraps_around_and_has_one_slope() {
        assert_eq!(plane(|height, _| (height * 256.0) as u8), Page::from_fn(|x, _| x as u8));
        assert_eq!(plane(|_, slope| (slope * 10.0).round() as u8), Page::from_fn(|_, _| 5));
    }
}
