//! The picture that is turned: the user's, or else the owl.
//!
//! This is how an effect takes a user's picture: declare a `PictureOption`, ask for the picture in
//! the size and the slots that there is room for, and have art of your own for `None`.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::Texture;
use mode13h::effect::Setup;
use mode13h::formats::{Fit, FittedPicture};
use mode13h::vga::{Color, PIXEL_ASPECT, Palette, Shades};

use super::owl;
use crate::shared::inlay;
use crate::shared::inlay::{PALETTE, PICTURE};
use crate::shared::scenery::is_lost_on_black;

/// Half of the palette is left for what is stacked on top.
const SLOTS: Shades = Shades::new(1, 127);

pub struct Wallpaper {
    pub texture: Texture,
    /// The owl's texels are square, and those of a picture that was fitted to the screen are tall.
    pub texel_shape: Vec2,
    colors: Vec<Color>,
    /// The user's picture is kept because its colours may cycle.
    art: Option<FittedPicture>,
}

impl Wallpaper {
    pub fn new(setup: &Setup) -> Result<Self> {
        let art = setup.get(&PICTURE)?.map(|picture| picture.on_screen(Fit::Contain, SLOTS));
        let (sprite, colors, texel_shape) = match &art {
            Some(art) => {
                // Index 0 is where the picture is transparent. It shows only at the bottom.
                let ground = if is_lost_on_black(art) { 0.75 } else { 0.2 };
                let colors = [&[setup.get(&PALETTE)?.at(ground)], art.colors()].concat();
                (art.sprite().clone(), colors, vec2(1.0, PIXEL_ASPECT))
            }
            None => (owl::picture(setup)?, inlay::colors(setup)?, Vec2::ONE),
        };
        let texture = Texture::new(sprite).with_masked_mipmaps(&colors);
        Ok(Self { texture, texel_shape, colors, art })
    }

    pub fn color_count(&self) -> usize {
        self.colors.len()
    }

    pub fn set_colors(&self, palette: &mut Palette, seconds: f64) {
        palette.set(0, &self.colors);
        if let Some(art) = &self.art {
            art.set_colors(palette, seconds);
        }
    }
}
