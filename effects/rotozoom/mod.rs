//! A rotozoomer: an endless picture that turns and zooms.
//!
//! Turning each texel of the picture on to the screen would leave holes. So the question is asked
//! backward: which texel does this pixel show? One pixel to the right is always the same step across
//! the picture, and so is one pixel down, which leaves an addition for each pixel. From far away that
//! step skips texels and they would sparkle, so smaller copies of the picture stand in.

mod lesson;
mod owl;
mod wallpaper;

use std::f32::consts::{LN_2, TAU};

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};
use lesson::{Method, Study};
use mode13h::draw::{Sprite, Texture, textured_page};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, ease, exp, ln, phase, sin, smoothstep, wave};
use mode13h::vga::{Color, PIXEL_ASPECT, Page, Screen};
use wallpaper::Wallpaper;

use crate::shared::dials::{Placement, PlacementDials};
use crate::shared::inlay::{PALETTE, PICTURE};
use crate::shared::options::{ACCENT, FONT, LIGHT, SIZE, SPEED, TITLE, X, Y};

/// Affine texture mapping: the screen's way over the picture, in texels.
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

/// Mipmapping: each of the `mipmaps` is half as large as the last: a texel is the index whose
/// colour is nearest to the mean colour of four. In the right level, the longer step is about one
/// texel.
fn rotozoom_mipmapped(page: &mut Page, mipmaps: &[Sprite], Walk { start, right, down }: Walk) {
    let mip_level = ln(right.length().max(down.length())) / LN_2;
    let mipmap = &mipmaps[(mip_level.round() as usize).min(mipmaps.len() - 1)];
    let shrink = mipmap.size() / mipmaps[0].size();
    rotozoom(
        page,
        mipmap,
        Walk { start: start * shrink, right: right * shrink, down: down * shrink },
    );
}

/// The library does all that in fixed point, sixteen pixels at a time. It measures in whole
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
    placement: PlacementDials,
    light: Dial,
    speed: Dial,
}

impl Effect for Rotozoom {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            wallpaper: Wallpaper::new(setup)?,
            study: Study::new(setup)?,
            placement: PlacementDials::new(setup)?,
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
        let Placement { center, size } = self.placement.at(clock);
        let walk = Walk::new(target * picture.size(), center, angle, *texel_shape * zoom * size);
        match self.study.method {
            Method::Forward => lesson::scatter(&mut screen.page, picture, walk),
            Method::Plain => rotozoom(&mut screen.page, picture, walk),
            Method::Copies => rotozoom_mipmapped(&mut screen.page, texture.levels(), walk),
            Method::Tuned => rotozoom_tuned(&mut screen.page, texture, walk),
        }
        self.wallpaper.set_colors(&mut screen.palette, clock.seconds());
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}

const LAP_SECONDS: f64 = 16.0;
/// A whole copy fills the height of the screen at this zoom.
const USUAL_ZOOM: f32 = 0.92;
/// The zoom's logarithm swings in and out by these. Any further out, and copies would flicker past.
const INWARD: f32 = 0.9;
const OUTWARD: f32 = 0.75;
/// The close-up is of a spot this far from the picture's middle, in copies.
const CLOSE_UP: Vec2 = vec2(0.0, -0.13);

/// The camera's path over the picture: out from an upright copy, round once, and in close to the
/// next.
struct Flight {
    /// This place is in the middle of the screen. It is measured in copies of the picture.
    target: Vec2,
    angle: f32,
    zoom: f32,
}

impl Flight {
    fn at(time: f64) -> Self {
        let lap = phase(time, LAP_SECONDS);
        // Cubing a sine makes it linger at 0, where the picture is seen whole.
        let swing = -sin(TAU * lap);
        let nearness = 0.4 * swing + 0.6 * swing * swing * swing;
        Self {
            target: 0.5 + Vec2::X * smoothstep(0.05, 0.55, lap) + CLOSE_UP * nearness.max(0.0),
            angle: TAU * ease(lap / 0.8) + 0.25 * wave(time, LAP_SECONDS / 3.0) * nearness.max(0.0),
            // The eye judges zoom by ratios, so it is the logarithm that swings.
            zoom: USUAL_ZOOM * exp(nearness * if nearness > 0.0 { INWARD } else { OUTWARD }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tuned_version_draws_what_the_plain_one_does() {
        let picture = Sprite::from_fn(48, 32, |x, y| ((x * 7 + y * 31) % 64) as u8);
        let greys: Vec<_> = (0..64).map(|level| Color::new(level, level, level)).collect();
        let texture = Texture::new(picture).with_mipmaps(&greys);
        for (angle, zoom) in [(0.3, 1.0), (2.0, 0.5), (1.1, 0.27), (4.4, 5.0)] {
            let walk = Walk::new(vec2(11.3, -7.7), vec2(160.0, 100.0), angle, Vec2::splat(zoom));
            let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
            rotozoom_mipmapped(&mut plain, texture.levels(), walk);
            rotozoom_tuned(&mut tuned, &texture, walk);
            // They round differently, which tells only right on the edge of a texel.
            let unlike = plain.pixels().iter().zip(tuned.pixels()).filter(|(a, b)| a != b).count();
            assert!(unlike < 640, "{unlike} pixels differ at a zoom of {zoom}");
        }
    }
}
