//! The pane, as a texture of colours and as one of light.

use anyhow::Result;
use mode13h::draw::{Sprite, Table, Texture};
use mode13h::effect::Setup;
use mode13h::vga::{Color, Shades};

use super::art;
use super::colors::{Colors, slots};
use super::mipmapped::Mipmapped;
use super::options::PICTURE;

/// The user's picture is fitted into a square of this many texels each way.
const SIDE: usize = 128;
/// As a light map, black has this level of light, and white has that many levels more.
const DARKEST: f32 = 3.0;
const CONTRAST: f32 = 22.0;

pub struct Pane {
    pub texture: Mipmapped,
    /// This gives the slot for a level of light and a texel.
    pub shades: Table,
    /// This is the same picture as a light map.
    pub levels: Texture,
}

/// The pane's picture, and the colours of its indices.
pub fn picture(setup: &Setup) -> Result<(Sprite, Vec<Color>)> {
    Ok(match setup.get(&PICTURE)? {
        Some(picture) => {
            let art = picture.in_square(SIDE, Shades::new(1, slots(setup).count() / 4));
            (art.sprite().clone(), [&[Color::BLACK], art.colors()].concat())
        }
        None => (art::stained_glass(), art::TINTS.to_vec()),
    })
}

impl Pane {
    pub fn new(picture: Sprite, tints: &[Color], colors: &Colors) -> Self {
        let level = |x, y| match picture.get(x as i32, y as i32) {
            0 => Table::NEUTRAL,
            tint => (DARKEST + CONTRAST * tints[usize::from(tint)].brightness()) as u8,
        };
        Self {
            levels: Texture::new(Sprite::from_fn(picture.width(), picture.height(), level)),
            shades: Table::shading(tints, &colors.palette, colors.slots),
            texture: Mipmapped::masked(picture, tints),
        }
    }
}
