//! The satin banner that the text rides on, and the streamers that twist behind it.

use std::ops::Range;

use mode13h::math::{cos, sin, spin};
use mode13h::vga::{Page, Shades, WIDTH};

use super::Columns;
use super::band::FACE;

/// The banner reaches this share of the letters' height above and below them.
const HEM: f32 = 0.2;
/// Its edges are piped in the letters' own shades, which are these from the top down.
const PIPING: [f32; 4] = [0.55, 1.0, 0.6, 0.2];

/// A streamer's row, half width and light. They are listed from far to near.
const STREAMERS: [(f32, f32, f32); 4] =
    [(62.0, 5.0, 0.45), (142.0, 5.0, 0.45), (24.0, 9.0, 0.66), (178.0, 9.0, 0.66)];

/// A streamer is a line that turns as it goes across: it is as tall as the cosine of its twist.
pub fn draw(page: &mut Page, shades: Shades, time: f64) {
    for (number, (row, half_width, light)) in (0..).zip(STREAMERS) {
        let own_time = time * f64::from(half_width) / 8.0 + 1.7 * f64::from(number);
        let (drift, turn) = (spin(own_time, 8.0), spin(own_time, 3.4));
        for x in 0..WIDTH as i32 {
            let along = x as f32 / half_width;
            let twist = along / 4.5 + turn;
            let middle = row + half_width * (1.3 * sin(along / 8.0 + drift) + 0.5 * sin(twist));
            let facing = cos(twist);
            let half = half_width * facing.abs() + 0.5;
            // The back of the cloth is duller than the front, which shines as it turns upward.
            let shine =
                if facing > 0.0 { 0.7 + 0.5 * sin(twist + 0.9) } else { 0.3 - 0.3 * facing };
            for y in (middle - half) as i32..=(middle + half) as i32 {
                let cover = (half + 0.5 - (y as f32 - middle).abs()).clamp(0.0, 1.0);
                let curl = 1.0 - 0.25 * (y as f32 - middle) / half_width;
                page.put(x, y, shades.at(light * shine * curl * cover));
            }
        }
    }
}

/// `rows` are those of the band that the letters take up.
pub fn draw_banner(page: &mut Page, shades: Shades, columns: &Columns, rows: Range<i32>) {
    let hem = (rows.len() as f32 * HEM) as i32;
    let (first, end) = (rows.start - hem, rows.end + hem / 2);
    for ((x, top), slope) in (0..).zip(columns.tops).zip(columns.slopes) {
        let facing = (0.5 + 0.75 * slope).clamp(0.0, 1.0);
        let satin = 0.18 + 0.36 * facing + 0.12 * facing * facing * facing;
        for y in first..end {
            let down = (y - first) as f32 / (end - first) as f32;
            let fold = 1.15 - 0.4 * down;
            page.put(x, top + y, shades.dithered(satin * fold, x as usize, (top + y) as usize));
        }
        for (y, light) in (0..).zip(PIPING) {
            let shade = FACE.at(light * (0.65 + 0.4 * facing));
            page.put(x, top + first - PIPING.len() as i32 + y, shade);
            page.put(x, top + end + y, shade);
        }
    }
}
