//! Walls with windows, and the sign. A texel is an ink, and large, so it shows as a flat polygon.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{Sprite, Texture};
use mode13h::effect::Setup;
use mode13h::math::Noise;
use mode13h::vga::Shades;

use super::inks::{BLACK, BRICK, CREAM, LAMP, NAVY, SAND, SLATE, STEEL};
use crate::shared::options::{FONT, TITLE};
use crate::shared::text::silhouette;

/// A texture has this many windows each way, and a window this many texels.
pub const WINDOWS: usize = 16;
const TEXELS: usize = 4;
const SIGN: Vec2 = vec2(256.0, 64.0);

/// Inks for faces in deep shade, in half shade, in glancing sun and in full sun.
pub type Tones = [Shades; 4];
pub const STONE: Tones = [STEEL, SLATE, SAND, CREAM];
pub const CLAY: Tones = [NAVY, STEEL, BRICK, SAND];
pub const METAL: Tones = [BLACK, NAVY, STEEL, SLATE];

#[derive(Clone, Copy)]
pub enum Style {
    Punched,
    Ribbons,
    Piers,
    Curtain,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Punched, Self::Ribbons, Self::Piers, Self::Curtain];

    pub fn tones(self) -> Tones {
        match self {
            Self::Punched | Self::Piers => CLAY,
            Self::Ribbons => STONE,
            Self::Curtain => METAL,
        }
    }

    fn texture(self, tone: usize, noise: Noise) -> Texture {
        let glass = match self {
            Self::Punched | Self::Piers => [BLACK, NAVY, NAVY, BRICK],
            Self::Ribbons => [NAVY, STEEL, BRICK, BRICK],
            Self::Curtain => [NAVY, STEEL, SLATE, SAND],
        };
        let texels = Sprite::from_fn(WINDOWS * TEXELS, WINDOWS * TEXELS, |x, y| {
            let [across, up] = [x, y].map(|texel| texel % TEXELS);
            let is_pane = matches!([across, up], [1 | 2, 1 | 2]);
            let is_glass = match self {
                Self::Punched => is_pane,
                Self::Ribbons => matches!(up, 1 | 2),
                Self::Piers => matches!(across, 1 | 2),
                Self::Curtain => across > 0 && up > 0,
            };
            // Some floors work late.
            let (column, floor) = ((x / TEXELS) as i32, (y / TEXELS) as i32);
            let busy = noise.cell(-1, floor) * if tone < 2 { 0.36 } else { 0.08 };
            if is_pane && noise.cell(column, floor) < busy {
                LAMP.first()
            } else if is_glass {
                glass[tone].first()
            } else {
                self.tones()[tone].first()
            }
        });
        Texture::new(texels)
    }
}

pub struct Facades {
    walls: [[Texture; 4]; Style::ALL.len()],
    pub sign: Texture,
}

impl Facades {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (font, title) = (setup.get(&FONT)?, setup.get(&TITLE)?);
        let letters = silhouette::title(&font, &title, SIGN - 16.0);
        let margin = ((SIGN - letters.size()) / 2.0).as_ivec2();
        let sign = Sprite::from_fn(SIGN.x as usize, SIGN.y as usize, |x, y| {
            let is_ink = letters.get(x as i32 - margin.x, y as i32 - margin.y) != 0;
            if is_ink { LAMP.first() } else { BLACK.first() }
        });
        let walls =
            Style::ALL.map(|style| std::array::from_fn(|tone| style.texture(tone, setup.noise())));
        Ok(Self { walls, sign: Texture::new(sign) })
    }

    pub fn wall(&self, style: Style, tone: usize) -> &Texture {
        &self.walls[style as usize][tone]
    }
}
