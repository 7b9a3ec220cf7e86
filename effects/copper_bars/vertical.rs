//! Vertical bars, from a screen that is one scanline tall.
//!
//! Before each row is shown, one slice of bar is added to that line. Nothing is erased, so every
//! slice trails down to the bottom, behind those that come later.

use std::f32::consts::TAU;

use mode13h::math::{sin, spin};
use mode13h::vga::{HEIGHT, Page, WIDTH};

use super::metal::{METALS, metal};

/// A slice's width in pixels, at size 1 and at most.
const SLICE: f32 = 15.0;
const WIDEST: usize = 64;

/// `risen` is how much of the screen's height they take, from 0 to 1.
pub fn draw(page: &mut Page, center: f32, size: f32, risen: f32, time: f64) {
    let width = ((SLICE * size) as usize).clamp(2, WIDEST);
    let slice: [f32; WIDEST] =
        std::array::from_fn(|x| metal((2 * x + 1) as f32 / width as f32 - 1.0));
    let [slow, quick, bands] = [-4.3, 3.1, -3.7].map(|period| spin(time, period));
    let top = (1.0 - risen) * HEIGHT as f32;
    // The mask has all its bits set where the line is still empty.
    let (mut line, mut mask) = ([0; WIDTH], [u8::MAX; WIDTH]);
    for (y, row) in page.rows_mut().iter_mut().enumerate().skip(top.ceil() as usize) {
        let down = (y as f32 - top) / HEIGHT as f32;
        let bend = |turns: f32, start: f32| sin(down * turns * TAU + start);
        let sway = (76.0 * bend(1.9, slow) + 40.0 * bend(4.3, quick)) * (0.5 + 0.8 * down);
        let left = (center + size * sway) as i32 - width as i32 / 2;
        let shades = METALS[usize::from(bend(1.5, bands) > 0.0)];
        for (x, shade) in (left..).map(|x| x as usize).zip(&slice[..width]) {
            if x < WIDTH {
                (line[x], mask[x]) = (shades.at(shade * (0.62 + 0.38 * down)), 0);
            }
        }
        for x in 0..WIDTH {
            row[x] = row[x] & mask[x] | line[x];
        }
    }
}
