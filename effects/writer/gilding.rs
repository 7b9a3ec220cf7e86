//! What is done to a written page: its letters get thickness, a shadow and a shine, and it fades.

use mode13h::draw::Sprite;
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{HEIGHT, Page, Shades, WIDTH};

use super::desk::FACE;
use super::reveal::Showing;
use crate::shared::text::lettering::Lettering;

/// Letters are a pixel thick for each so many rows of their height.
const ROWS_PER_PIXEL: f32 = 14.0;
const THICKEST: usize = 4;
/// The shine reaches this many pixels to each side, and is this many shades brighter in its middle.
const SHINE_REACH: f32 = 26.0;
const SHINE_SHADES: f32 = 7.0;
/// It leans by a column for every two rows, so its way is longer than the screen is wide.
const SHINE_WAY: usize = WIDTH + HEIGHT / 2;

pub struct Gilding {
    finished: Sprite,
    thickness: usize,
    is_metal: bool,
}

impl Gilding {
    pub fn new(lettering: &Lettering) -> Self {
        let is_metal = lettering.is_metal();
        let thickness = if is_metal { (lettering.height() / ROWS_PER_PIXEL) as usize } else { 0 };
        let finished = Sprite::from_fn(WIDTH, HEIGHT, |_, _| 0);
        Self { finished, thickness: thickness.min(THICKEST), is_metal }
    }

    pub fn finish(&mut self, ink: &Page, showing: Showing) -> &Sprite {
        const ON_OR_OFF: Shades = Shades::new(0, 2);
        let middle = lerp(-SHINE_REACH, SHINE_WAY as f32 + SHINE_REACH, showing.shine());
        let shades = if self.is_metal { SHINE_SHADES } else { 0.0 };
        let shine: [u8; SHINE_WAY] = std::array::from_fn(|x| {
            (shades * smoothstep(SHINE_REACH, 0.0, (x as f32 - middle).abs())) as u8
        });
        let (rows, opacity) = (ink.rows(), showing.opacity());
        for (y, row) in self.finished.pixels_mut().chunks_exact_mut(WIDTH).enumerate() {
            row.fill(0);
            if rows[y.saturating_sub(self.thickness + 1)..=y].iter().all(|row| *row == [0; WIDTH]) {
                continue;
            }
            // Each copy is one pixel further down and to the right. The furthest is the shadow.
            for depth in 1..=(self.thickness + 1).min(y) {
                let side = if depth > self.thickness { FACE.first() } else { FACE.nth(4) };
                for (pixel, &ink) in row[depth..].iter_mut().zip(&rows[y - depth]) {
                    *pixel = (*pixel).max(ink.min(side));
                }
            }
            let kept = [[0, 1, 2, 3].map(|x| ON_OR_OFF.dithered(opacity, x, y)); WIDTH / 4];
            let lights = shine[y / 2..].iter().zip(kept.as_flattened());
            for ((pixel, &ink), (&shine, &kept)) in row.iter_mut().zip(&rows[y]).zip(lights) {
                let lit = ink.saturating_add(shine).min(FACE.last());
                let behind = ink.max(*pixel);
                *pixel = if ink > FACE.first() { lit } else { behind }.wrapping_mul(kept);
            }
        }
        &self.finished
    }
}
