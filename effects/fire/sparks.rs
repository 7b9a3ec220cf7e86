//! Sparks that fly up from the fire.

use mode13h::math::{Noise, phase, sin};
use mode13h::vga::{Page, WIDTH};

use super::heat::HEAT;

const SPARKS: i32 = 48;

/// Each spark rises, cools and starts again, all as a function of the time.
pub fn draw(page: &mut Page, noise: Noise, wind: f32, time: f64) {
    for spark in 0..SPARKS {
        let [across, pace, start] = [0, 1, 2].map(|which| noise.cell(spark, which));
        let life = phase(time + f64::from(start) * 9.0, 2.0 + 2.0 * f64::from(pace));
        let sway = sin(life * 7.0 + start * 40.0) * 14.0 + wind * 70.0;
        let (x, y) = (across * WIDTH as f32 + sway * life, 190.0 - life * 200.0);
        if let Some(pixel) = page.get_mut(x as i32, y as i32) {
            *pixel = (*pixel).max(HEAT.at(1.15 - life));
        }
    }
}
