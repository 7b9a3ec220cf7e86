//! Sparks that fly up from the fire.

use mode13h::math::{Noise, phase, sin};
use mode13h::vga::{HEIGHT, Page, WIDTH};

use super::HEAT;

const SPARKS: i32 = 48;
/// A spark lives for this many seconds, or up to twice as many.
const LIFE: f64 = 2.0;
/// It starts at this row, a little hotter than white, and rises by the screen's height.
const HEARTH: f32 = 190.0;
const FIRST_HEAT: f32 = 1.15;
/// By the end it flutters this many pixels each way, after this many radians of a sine.
const FLUTTER: f32 = 14.0;
const FLUTTER_RADIANS: f32 = 7.0;
/// A full wind carries it this many pixels.
const CARRY: f32 = 70.0;
/// These seconds and radians are spread among the sparks, so that none keep step.
const STAGGER: (f64, f32) = (9.0, 40.0);

/// Each spark rises, cools and starts again, all as a function of the time.
pub fn draw(page: &mut Page, noise: Noise, wind: f32, time: f64) {
    for spark in 0..SPARKS {
        let [across, pace, start] = [0, 1, 2].map(|which| noise.cell(spark, which));
        let life = phase(time + f64::from(start) * STAGGER.0, LIFE + LIFE * f64::from(pace));
        let sway = sin(life * FLUTTER_RADIANS + start * STAGGER.1) * FLUTTER + wind * CARRY;
        let (x, y) = (across * WIDTH as f32 + sway * life, HEARTH - life * HEIGHT as f32);
        if let Some(pixel) = page.get_mut(x as i32, y as i32) {
            *pixel = (*pixel).max(HEAT.at(FIRST_HEAT - life));
        }
    }
}
