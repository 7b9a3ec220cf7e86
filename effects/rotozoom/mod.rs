//! A rotozoomer: an endless picture that turns and zooms.
//!
//! Turning each texel of the picture on to the screen would leave holes. So the question is asked
//! backward: which texel does this pixel show? One pixel to the right is always the same step across
//! the picture, and so is one pixel down, which leaves an addition for each pixel. From far away that
//! step skips texels and they would sparkle, so smaller copies of the picture stand in.

mod flight;
mod lesson;
mod owl;
mod wallpaper;

use anyhow::Result;
use flight::Flight;
use glam::{Affine2, Vec2, vec2};
use lesson::{Method, Study};
use mode13h::draw::{Sprite, Texture, textured_page};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, sin};
use mode13h::vga::{CENTER, Color, PIXEL_ASPECT, Page, Screen};
use wallpaper::Wallpaper;

use crate::effects::shared::options::{ACCENT, FONT, LIGHT, SIZE, SPEED, TITLE};
use crate::effects::shared::surface::inlay::{PALETTE, PICTURE};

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
    /// Puts the texel `target` in the middle of the screen, turned by `angle` radians. A texel looks
    /// `zoom` pixels across and down, so the closer the view, the shorter the steps.
    fn new(target: Vec2, angle: f32, zoom: Vec2) -> Self {
        let right = vec2(cos(angle), sin(angle)) / zoom;
        // Down is a quarter turn from right, and a longer step, since pixels are tall.
        let down = vec2(-sin(angle), cos(angle)) * PIXEL_ASPECT / zoom;
        Self { start: target - right * CENTER.x - down * CENTER.y, right, down }
    }
}

/// The whole trick. The remainders make the picture repeat for ever.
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

/// The library does the same in whole numbers, sixteen pixels at a time, and picks a smaller copy
/// if the texture has them. It measures in whole pictures, and not in texels.
fn rotozoom_tuned(page: &mut Page, texture: &Texture, Walk { start, right, down }: Walk) {
    let size = texture.levels()[0].size();
    textured_page(page, texture, Affine2::from_cols(right / size, down / size, start / size));
}

pub const EFFECT: Definition = Definition::new::<Rotozoom>(
    "rotozoom",
    "An owl, or your picture, turning and zooming for ever",
)
.with_options(&[&PICTURE, &TITLE, &FONT, &PALETTE, &ACCENT, &LIGHT, &SPEED, &SIZE])
.with_step_options(&[&lesson::METHOD, &lesson::HOVER])
.with_steps(lesson::STEPS);

struct Rotozoom {
    wallpaper: Wallpaper,
    study: Study,
    size: Dial,
    light: Dial,
    speed: Dial,
}

impl Effect for Rotozoom {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            wallpaper: Wallpaper::new(setup)?,
            study: Study::new(setup)?,
            size: setup.dial(&SIZE)?,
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
        let Flight { target, angle, zoom } = self.study.flight(self.speed.integral(clock));
        let zoom = *texel_shape * zoom * self.size.at(clock);
        let walk = Walk::new(target * picture.size(), angle, zoom);
        match self.study.method {
            Method::Forward => lesson::scatter(&mut screen.page, picture, walk),
            Method::Plain => rotozoom(&mut screen.page, picture, walk),
            Method::Tuned => rotozoom_tuned(&mut screen.page, texture, walk),
        }
        self.wallpaper.set_colors(&mut screen.palette, clock.seconds());
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tuned_version_draws_what_the_plain_one_does() {
        let picture = Sprite::from_fn(50, 32, |x, y| (x * 7 + y * 31) as u8);
        for (angle, zoom) in [(0.3, 1.0), (2.0, 0.37), (4.4, 5.0)] {
            let walk = Walk::new(vec2(11.3, -7.7), angle, Vec2::splat(zoom));
            let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
            rotozoom(&mut plain, &picture, walk);
            rotozoom_tuned(&mut tuned, &Texture::new(picture.clone()), walk);
            // They round differently, which tells only right on the edge of a texel.
            let unlike = plain.pixels().iter().zip(tuned.pixels()).filter(|(a, b)| a != b).count();
            assert!(unlike < 640, "{unlike} pixels differ at a zoom of {zoom}");
        }
    }
}
