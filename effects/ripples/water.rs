//! The water's two buffers, and the loops that run a rule over every cell of them.

use std::num::Wrapping;

use mode13h::vga::{HEIGHT, Page, WIDTH};

use crate::shared::surface::relit::Relit;

pub type Height = Wrapping<i32>;
type Row = [Height; WIDTH + 2];

/// A slope is the difference between a cell's two neighbours, without so many of its lowest bits.
pub const SLOPE_BITS: usize = 8;
/// Slopes are held to this, so that what is worked out from them fits in 16 bits.
pub const STEEPEST: i16 = 500;

/// There is a cell for each pixel, and a border round them that stays level.
pub struct Water {
    pub now: Vec<Row>,
    pub before: Vec<Row>,
}

impl Water {
    pub fn level() -> Self {
        let level = vec![[Wrapping(0); WIDTH + 2]; HEIGHT + 2];
        Self { now: level.clone(), before: level }
    }

    pub fn lift(&mut self, x: usize, y: usize, push: i32) {
        self.now[y][x] += push;
    }

    /// Runs one tick. A cell's old height is needed only for its own new one, so the new heights
    /// are written over the old, and then the two buffers change places.
    pub fn step(&mut self, next_height: impl Fn(Height, Height, [Height; 4]) -> Height) {
        for (next, near) in self.before[1..].iter_mut().zip(self.now.array_windows()) {
            step_row(next, near, &next_height);
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }

    /// Draws the floor as it looks through the water. `refract` turns a cell's slopes across and
    /// down into how far aside it sees, and a level of light.
    pub fn draw(
        &self,
        page: &mut Page,
        floor: &Relit,
        refract: impl Fn([i16; 2]) -> ([i16; 2], u8),
    ) {
        let (pixels, light) = (floor.page.pixels(), &floor.light);
        let moved =
            |at: i16, by: i16, limit: usize| at.wrapping_add(by).clamp(0, limit as i16 - 1) as u16;
        for ((y, row), near) in (0i16..).zip(page.rows_mut()).zip(self.now.windows(3)) {
            let across = slopes(&near[1], &near[1][2..]);
            let down = slopes(&near[0][1..], &near[2][1..]);
            // The arithmetic is kept apart from the look-ups, which can't be done several at once.
            let (mut sources, mut levels) = ([0u16; WIDTH], [0u8; WIDTH]);
            for x in 0..WIDTH {
                let held = |slope: i16| slope.clamp(-STEEPEST, STEEPEST);
                let ([right, below], level) = refract([held(across[x]), held(down[x])]);
                let above = moved(y, below, HEIGHT).wrapping_mul(WIDTH as u16);
                sources[x] = above.wrapping_add(moved(x as i16, right, WIDTH));
                levels[x] = level;
            }
            for ((pixel, &source), &level) in row.iter_mut().zip(&sources).zip(&levels) {
                *pixel = light.get(level, pixels[usize::from(source)]);
            }
        }
    }
}

fn step_row(
    next: &mut Row,
    [above, row, below]: &[Row; 3],
    next_height: impl Fn(Height, Height, [Height; 4]) -> Height,
) {
    for x in 1..WIDTH + 1 {
        next[x] = next_height(row[x], next[x], [row[x - 1], row[x + 1], above[x], below[x]]);
    }
}

fn slopes(from: &[Height], to: &[Height]) -> [i16; WIDTH] {
    let mut slopes = [0; WIDTH];
    for ((slope, from), to) in slopes.iter_mut().zip(from).zip(to) {
        *slope = ((to - from).0 >> SLOPE_BITS) as i16;
    }
    slopes
}
