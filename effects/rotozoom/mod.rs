//! A rotozoomer: an endless picture that turns and zooms.
//!
//! Turning each texel of the picture on to the screen would leave holes. So the question is asked
//! backward: which texel does this pixel show? One pixel to the right is always the same step across
//! the picture, and so is one pixel down, which leaves an addition for each pixel. From far away that
//! step skips texels and they would sparkle, so smaller copies of the picture stand in.

mod flight;
mod lesson;
mod owl;
#[cfg(test)]
mod tests;
mod wallpaper;

use std::f32::consts::LN_2;

use anyhow::Result;
use flight::Flight;
use glam::{Affine2, Vec2, vec2};
use lesson::{Method, Study};
use mode13h::draw::{Sprite, Texture, textured_page};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, ln, sin};
use mode13h::vga::{Color, PIXEL_ASPECT, Page, Screen};
use wallpaper::Wallpaper;

use crate::shared::dials::{Mount, Stance};
use crate::shared::options::{ACCENT, FONT, LIGHT, SIZE, SPEED, TITLE, X, Y};
use crate::shared::surface::inlay::{PALETTE, PICTURE};

/// The screen's way over the picture, in texels.
#[derive(Clone, Copy)]
struct Walk {
    /// The top left pixel shows this place.
    start: Vec2,
    /// These are the steps to the next pixel, and to the next row.
    right: Vec2,
    down: Vec2,
}

impl Walk {
    /// Puts the texel `target` at the pixel `center`, turned by `angle` radians. A texel looks
    /// `zoom` pixels across and down, which are equal if it is square. Close up, the steps are short.
    fn new(target: Vec2, center: Vec2, angle: f32, zoom: Vec2) -> Self {
        let right = vec2(cos(angle), sin(angle)) / zoom;
        // Down is a quarter turn from right, and a longer step, since pixels are tall.
        let down = vec2(-sin(angle), cos(angle)) * PIXEL_ASPECT / zoom;
        Self { start: target - right * center.x - down * center.y, right, down }
    }
}

/// The whole trick. Any picture will do, even `Sprite::from_fn(64, 64, |x, y| 1 + (x ^ y) as u8)`.
/// `rem_euclid` makes it repeat for ever; `%` would go wrong where places are negative.
fn rotozoom(page: &mut Page, picture: &Sprite, Walk { start, right, down }: Walk) {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    for (y, row) in page.rows_mut().iter_mut().enumerate() {
        let mut at = start + down * y as f32;
        for pixel in row {
            let texel = at.floor().as_ivec2();
            *pixel = picture.get(texel.x.rem_euclid(width), texel.y.rem_euclid(height));
            at += right;
        }
    }
}

/// Each of the `copies` is half as large as the last: a texel is the index whose colour is nearest
/// to the mean colour of four. In the right copy, the longer step is about one texel.
fn rotozoom_from_afar(page: &mut Page, copies: &[Sprite], Walk { start, right, down }: Walk) {
    let halvings = ln(right.length().max(down.length())) / LN_2;
    let copy = &copies[(halvings.round() as usize).min(copies.len() - 1)];
    let shrink = copy.size() / copies[0].size();
    rotozoom(
        page,
        copy,
        Walk { start: start * shrink, right: right * shrink, down: down * shrink },
    );
}

/// The library does all that in whole numbers, sixteen pixels at a time. It measures in whole
/// pictures, and not in texels.
fn rotozoom_tuned(page: &mut Page, texture: &Texture, Walk { start, right, down }: Walk) {
    let size = texture.levels()[0].size();
    textured_page(page, texture, Affine2::from_cols(right / size, down / size, start / size));
}

pub const EFFECT: Definition = Definition::new::<Rotozoom>(
    "rotozoom",
    "An owl, or your picture, turning and zooming for ever",
)
.with_options(&[&PICTURE, &TITLE, &FONT, &PALETTE, &ACCENT, &LIGHT, &SPEED, &X, &Y, &SIZE])
.with_step_options(&[&lesson::METHOD, &lesson::HOVER])
.with_steps(lesson::STEPS);

struct Rotozoom {
    wallpaper: Wallpaper,
    study: Study,
    mount: Mount,
    light: Dial,
    speed: Dial,
}

impl Effect for Rotozoom {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            wallpaper: Wallpaper::new(setup)?,
            study: Study::new(setup)?,
            mount: Mount::new(setup)?,
            light: setup.dial(&LIGHT)?,
            speed: setup.dial(&SPEED)?,
        })
    }

    fn color_count(&self) -> usize {
        self.wallpaper.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let Wallpaper { texture, texel_shape, .. } = &self.wallpaper;
        let picture = &texture.levels()[0];
        // Any slow waves would do for these three. Try `exp(wave(time, 16.0))` for the zoom.
        let Flight { target, angle, zoom } = self.study.flight(self.speed.integral(clock));
        let Stance { center, size } = self.mount.at(clock);
        let walk = Walk::new(target * picture.size(), center, angle, *texel_shape * zoom * size);
        match self.study.method {
            Method::Forward => lesson::scatter(&mut screen.page, picture, walk),
            Method::Plain => rotozoom(&mut screen.page, picture, walk),
            Method::Copies => rotozoom_from_afar(&mut screen.page, texture.levels(), walk),
            Method::Tuned => rotozoom_tuned(&mut screen.page, texture, walk),
        }
        self.wallpaper.set_colors(&mut screen.palette, clock.seconds());
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}
