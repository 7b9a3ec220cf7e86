//! The tile, with blurred copies for the distance, where a sharp one would sparkle.

use anyhow::Result;
use mode13h::effect::Setup;

use super::SIDE;
use super::lesson::{self, Stage};
use super::light::{ENTRIES_PER_RADIUS, Levels};
use super::panel::panel;
use crate::shared::surface::inlay;
use crate::shared::surface::skin::Skin;

/// There is the tile, and three copies that are each twice as blurred.
const BLURS: usize = 4;
/// Neighbours disagree a little about the depth, which hides the steps in the fog and the blur.
const DITHER: [[f32; 2]; 2] = [[0.0, 0.5], [0.75, 0.25]];
/// They take it to be at least the first of these times the truth, and up to the second more.
const FOG_DOUBT: (f32, f32) = (0.94, 0.12);
const BLUR_DOUBT: (f32, f32) = (0.8, 0.4);

/// What its distance does to the wall at one pixel.
#[derive(Clone, Copy)]
pub struct Haze {
    /// This is the depth again, coarse and not wrapped around: a place in the [`Levels`].
    depth: u8,
    blur: u8,
}

impl Haze {
    pub fn new(x: usize, y: usize, depth: f32, texels_per_pixel: f32) -> Self {
        let doubt = |(least, more): (f32, f32)| least + more * DITHER[y % 2][x % 2];
        let texels = (texels_per_pixel * doubt(BLUR_DOUBT)) as u8;
        Self {
            depth: (depth * ENTRIES_PER_RADIUS * doubt(FOG_DOUBT)) as u8,
            blur: texels.clamp(1, 1 << (BLURS - 1)).ilog2() as u8,
        }
    }
}

pub struct Wall {
    pub skin: Skin,
    /// The blurred copies are stretched to full size, so that one texel's place serves for all.
    tiles: Box<[[[u8; SIDE]; SIDE]; BLURS]>,
}

impl Wall {
    pub fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        let tile = || lesson::gradient(stage).unwrap_or_else(|| panel(setup.noise(), SIDE));
        let skin = inlay::skin(setup, SIDE, tile)?;
        let mut tiles = Box::new([[[0; SIDE]; SIDE]; BLURS]);
        for (blur, tile) in tiles.iter_mut().enumerate() {
            let halvings = if stage < Stage::Fogged { 0 } else { blur };
            let small = &skin.texture.levels()[halvings];
            for (y, row) in (0..).zip(tile) {
                *row = std::array::from_fn(|x| small.get(x as i32 >> halvings, y >> halvings));
            }
        }
        Ok(Self { skin, tiles })
    }

    /// The palette slot of a texel, as blurred and as dim as its haze says.
    #[inline]
    pub fn shade(&self, [column, row]: [usize; 2], haze: Haze, levels: &Levels) -> u8 {
        let texel = self.tiles[usize::from(haze.blur) % BLURS][row][column];
        self.skin.shades.get(levels[usize::from(haze.depth)], texel)
    }
}
