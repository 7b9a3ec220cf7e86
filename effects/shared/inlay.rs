//! Carved tiles of two materials, such as gold set in enamel.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{Sprite, Table};
use mode13h::effect::Setup;
use mode13h::effect::option::{PaletteOption, PictureOption};
use mode13h::vga::{Color, Palette, Shades};

use super::options::ACCENT;
use super::shading::Skin;

pub const PICTURE: PictureOption = PictureOption::new("picture", "A picture in place of the tile");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The tile's main colours");

const STEPS: usize = 32;
pub const GROUND: Shades = Shades::new(1, STEPS);
pub const TRIM: Shades = GROUND.then(STEPS);
/// A lit picture's own colours, and those with their shades.
const PICTURE_COLORS: Shades = Shades::new(1, 48);
const PICTURE_SHADES: Shades = Shades::new(1, 127);

/// What a tile is like at one point.
#[derive(Clone, Copy)]
pub struct Texel {
    /// The material is [`GROUND`] or [`TRIM`].
    pub material: Shades,
    /// Where the tile is flat it is this bright, from 0 to 1.
    pub tone: f32,
    /// A rise of 1 from one texel's neighbour to the other turns black to white.
    pub height: f32,
}

impl Texel {
    pub fn ground(tone: f32, height: f32) -> Self {
        Self { material: GROUND, tone, height }
    }

    pub fn trim(tone: f32, height: f32) -> Self {
        Self { material: TRIM, tone, height }
    }
}

/// Emboss: a tile that repeats, lit from the top left. `texel_at` gets a place, in texels from the
/// tile's middle.
pub fn carve(width: usize, height: usize, texel_at: impl Fn(Vec2) -> Texel) -> Sprite {
    let middle = vec2(width as f32 - 1.0, height as f32 - 1.0) / 2.0;
    let mut texels = Vec::with_capacity(width * height);
    for y in 0..height {
        texels.extend((0..width).map(|x| texel_at(vec2(x as f32, y as f32) - middle)));
    }
    let beside = |at: usize, side: usize| {
        [if at == 0 { side } else { at } - 1, if at + 1 == side { 0 } else { at + 1 }]
    };
    Sprite::from_fn(width, height, |x, y| {
        let ([left, right], [above, below]) = (beside(x, width), beside(y, height));
        let rise = texels[below * width + right].height - texels[above * width + left].height;
        let Texel { material, tone, .. } = texels[y * width + x];
        material.at(tone + rise)
    })
}

/// How much of the nine texels around `at`, from the middle of `ink`, is inked: a letter's bevel.
pub fn inked(ink: &Sprite, at: Vec2) -> f32 {
    if at.abs().cmpgt(ink.size() / 2.0 + 2.0).any() {
        return 0.0;
    }
    let at = (at + ink.size() / 2.0).floor().as_ivec2();
    (0..9).map(|i| f32::from(ink.get(at.x + i % 3 - 1, at.y + i / 3 - 1))).sum::<f32>() / 9.0
}

/// The colour of each index of a tile, from [`PALETTE`] and [`ACCENT`].
pub fn colors(setup: &Setup) -> Result<Vec<Color>> {
    let mut palette = Palette::default();
    palette.ramp(GROUND, &setup.get(&PALETTE)?);
    palette.ramp(TRIM, &setup.get(&ACCENT)?);
    Ok(palette.colors()[..TRIM.end()].to_vec())
}

/// The user's [`PICTURE`] as a square of this `side`, or else `tile`, ready to be lit.
pub fn skin(setup: &Setup, side: usize, tile: impl FnOnce() -> Sprite) -> Result<Skin> {
    let Some(picture) = setup.get(&PICTURE)? else {
        return Ok(Skin::with_shades(tile(), &colors(setup)?, shading()));
    };
    let art = picture.in_square(side, PICTURE_COLORS);
    // The first fills any holes, and the last is for the deepest shade.
    let texels = [&[setup.get(&PALETTE)?.at(0.3)], art.colors(), &[Color::BLACK]].concat();
    Ok(Skin::new(art.sprite().clone(), &texels, PICTURE_SHADES))
}

/// A shade table that moves each texel along its own ramp, which keeps shadows rich in colour.
fn shading() -> Table {
    Table::from_fn(|level, texel| {
        if level >= Table::LEVELS {
            return 0;
        }
        let material = if texel < TRIM.first() { GROUND } else { TRIM };
        let tone = f32::from(texel.saturating_sub(material.first())) / (STEPS - 1) as f32;
        let light = f32::from(level) / f32::from(Table::NEUTRAL);
        material.at(tone * light.min(1.0) + 0.6 * (light - 1.0).max(0.0))
    })
}
