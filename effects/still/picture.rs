//! A user's picture, in place of the valley.

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::effect::option::{Choice, PictureOption, Switch};
use mode13h::formats::{Fit, FittedPicture};
use mode13h::vga::{CENTER, Color, Screen, Shades};

use crate::shared::scenery::contrast::is_lost_on_black;

pub const PICTURE: PictureOption =
    PictureOption::new("picture", "What to show in place of the valley");
pub const FIT: Choice<Fit> = Choice::new(
    "fit",
    "contain",
    &[("contain", Fit::Contain), ("cover", Fit::Cover), ("none", Fit::None)],
    "All of the picture, all of the screen, or pixel for pixel",
);
pub const BLEND: Switch =
    Switch::new("blend", true, "Whether a picture's cycling fades between steps");

/// This shows through the holes of a picture that would be lost on black.
const PAPER: Color = Color::new(56, 55, 52);

pub struct OwnPicture {
    art: FittedPicture,
    blend: bool,
    ground: Color,
}

impl OwnPicture {
    pub fn new(setup: &Setup) -> Result<Option<Self>> {
        let Some(picture) = setup.get(&PICTURE)? else { return Ok(None) };
        // With nothing beneath, a picture that needs all 256 slots may have the mask's too.
        let shades = Shades::new(u8::from(!setup.is_bottom()), 256);
        let art = picture.animated_in_box(setup.view(), setup.get(&FIT)?, shades);
        let ground = if setup.is_bottom() && is_lost_on_black(&art) { PAPER } else { Color::BLACK };
        Ok(Some(Self { art, blend: setup.get(&BLEND)?, ground }))
    }

    pub fn color_count(&self) -> usize {
        self.art.end()
    }

    pub fn draw(&self, screen: &mut Screen, seconds: f64) {
        self.art.draw_at(&mut screen.page, CENTER, seconds);
        screen.palette[0] = self.ground;
        let set =
            if self.blend { FittedPicture::set_colors } else { FittedPicture::set_stepped_colors };
        set(&self.art, &mut screen.palette, seconds);
    }
}
