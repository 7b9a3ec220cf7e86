//! A town at night across the water, under a sky that each burst lights up.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::ellipse_spans;
use mode13h::effect::Setup;
use mode13h::math::{Noise, exp, sin, spin};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, Screen, Shades, WIDTH};

use super::shell::{INKS, LAST_INK, Shell};
use crate::shared::scenery::{Backdrop, Sky};

pub const SHADES: Shades = LAST_INK.then(56);

/// The water takes this share of the view.
const WATER: f32 = 0.17;
/// A row of water mirrors this many rows of the sky, so that the bursts fit in it.
const SQUASH: f32 = 4.0;
/// A burst's glow is this many discs, each inside the last and a shade brighter.
const GLOW_DISCS: usize = 14;

pub struct Harbour {
    sky: Backdrop,
    /// The buildings, with index 0 above them.
    town: Page,
    shore: usize,
}

impl Harbour {
    pub fn new(setup: &Setup) -> Result<Option<Self>> {
        let (noise, rows) = (setup.noise(), setup.view().y);
        let shore = (CENTER.y + rows * (0.5 - WATER)).floor();
        let sky = Sky::new(noise, shore, 0.46).with_mountains(0.2 * rows);
        let Some(sky) = Backdrop::new(setup, SHADES, |at| sky.light(at))? else { return Ok(None) };
        let town = Page::from_fn(|x, y| building(noise, x as i32, shore as i32 - y as i32, rows));
        Ok(Some(Self { sky, town, shore: shore as usize }))
    }

    /// Each shell comes with its age in beats.
    pub fn draw_sky(&self, screen: &mut Screen, live_shells: impl Iterator<Item = (Shell, f32)>) {
        self.sky.draw(screen);
        for (shell, age) in live_shells.filter(|&(_, age)| age >= 0.0) {
            let reach = 1.5 * shell.radius * vec2(1.0, 1.0 / PIXEL_ASPECT);
            for disc in 0..GLOW_DISCS {
                // As the flash dies the discs shrink, and the inner ones vanish first.
                let share = exp(-0.5 * age) - disc as f32 / GLOW_DISCS as f32;
                ellipse_spans(shell.center, (reach * share).max(Vec2::ZERO), |span| {
                    let pixels = span.pixels(&mut screen.page).iter_mut();
                    pixels.for_each(|pixel| *pixel = (*pixel + 1).min(SHADES.last()));
                });
            }
        }
    }

    /// Puts the town in front of the sparks, and mirrors it all in the water.
    pub fn draw_shore(&self, page: &mut Page, seconds: f64) {
        for (pixel, &wall) in page.pixels_mut().iter_mut().zip(self.town.pixels()) {
            *pixel = if wall == 0 { *pixel } else { wall };
        }
        let (above, water) = page.rows_mut().split_at_mut(self.shore.min(HEIGHT));
        for (depth, row) in water.iter_mut().enumerate() {
            let swell = sin(depth as f32 * 1.9 - spin(seconds, 1.7))
                + sin(depth as f32 * 0.7 + spin(seconds, 2.9));
            let up =
                (depth as f32 * (1.0 + depth as f32 / 11.0).min(SQUASH) + swell).max(0.0) as usize;
            let mirrored = &above[self.shore.saturating_sub(up + 1)];
            let shift = (swell * (0.6 + depth as f32 / 14.0)).round() as isize;
            for (x, pixel) in row.iter_mut().enumerate() {
                // Ripples smear each light sideways. Sparks have lower indices than the sky.
                let near = |by: isize| mirrored[x.saturating_add_signed(shift + by).min(WIDTH - 1)];
                *pixel = dimmed(near(-1).min(near(0)).min(near(1)));
            }
        }
    }
}

fn dimmed(index: u8) -> u8 {
    let shades = INKS.into_iter().find(|shades| index <= shades.last()).unwrap_or(SHADES);
    shades.nth(usize::from(index.saturating_sub(shades.first())) * 3 / 4)
}

/// The index of the town so many rows `up` from the shore, or 0 for none. The nearer row of
/// buildings is darker and lower.
fn building(noise: Noise, x: i32, up: i32, rows: f32) -> u8 {
    const LIT_WINDOWS: f32 = 0.3;
    for (row, width, tallest, shade) in [(0, 13, 0.085, 0.02), (1, 9, 0.15, 0.1)] {
        let random = noise.cell(x / width, row);
        if up > 0 && up as f32 <= rows * tallest * (0.3 + 0.7 * random * random) {
            let is_window = x % 2 == 1 && x % width > 0 && up % 3 == 0;
            let lamp = noise.cell(x, up + 100 * row);
            return if is_window && lamp < LIT_WINDOWS {
                INKS[0].at(0.4 + lamp)
            } else {
                SHADES.at(shade)
            };
        }
    }
    0
}
