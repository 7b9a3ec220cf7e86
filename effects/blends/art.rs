//! The textures: the fan, the pane and the light maps.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{Sprite, Table, Texture};
use mode13h::effect::Setup;
use mode13h::math::{atan2, cos, smoothstep};
use mode13h::vga::{Color, Shades};

use super::{Colors, PICTURE, palette_slots};
use crate::shared::textures::{COOL, WARM};

/// Texture coordinates: where a texel of a square picture is, from -1 to 1 each way.
fn texel_position(x: usize, y: usize, side: usize) -> Vec2 {
    (vec2(x as f32, y as f32) + 0.5) * 2.0 / side as f32 - 1.0
}

fn picture(texel: impl Fn(Vec2) -> u8) -> Sprite {
    Sprite::from_fn(128, 128, |x, y| texel(texel_position(x, y, 128)))
}

/// The levels of light are dithered, so that their steps don't show as rings.
fn light_map(side: usize, level: impl Fn(Vec2) -> f32) -> Texture {
    let levels = Shades::new(0, Table::LEVELS.into());
    let texel =
        |x, y| levels.dithered(level(texel_position(x, y, side)) / f32::from(levels.last()), x, y);
    Texture::new(Sprite::from_fn(side, side, texel))
}

pub fn pool_of_light() -> Texture {
    let from_middle = |at: Vec2| ((at - vec2(0.03, 0.3)) * vec2(1.0, 0.62)).length();
    light_map(256, |at| 1.5 + 17.0 * smoothstep(0.78, 0.05, from_middle(at)))
}

pub fn fan_shadow() -> Texture {
    let darkness = |at| 10.0 * smoothstep(-0.07, 0.07, blade(at));
    light_map(128, |at| f32::from(Table::NEUTRAL) - darkness(at))
}

/// The angle across five swept blades: a multiple of 2π down the middle of each.
fn sweep(at: Vec2) -> f32 {
    5.0 * atan2(at.y, at.x) + 2.6 * at.length()
}

/// Signed distance: about how far inside the fan's outline a place is; negative outside.
fn blade(at: Vec2) -> f32 {
    let out = at.length();
    ((cos(sweep(at)) + 0.1) * out / 4.0).min(0.9 - out).max(0.2 - out)
}

pub fn fan() -> Sprite {
    picture(|at| match at.length() {
        out @ ..0.2 => WARM.at(1.0 - 3.2 * out),
        out @ 0.92..1.0 => COOL.at(0.7 - 14.0 * (out - 0.955).abs()),
        _ if blade(at) <= 0.0 => 0,
        _ if blade(at) < 0.016 => COOL.at(0.9),
        out => COOL.at(0.2 + 0.3 * out + 0.27 * cos(sweep(at) + 1.4)),
    })
}

/// The mask, the lead, and the glass.
const TINTS: [Color; 6] = [
    Color::BLACK,
    Color::new(5, 6, 10),
    Color::new(4, 30, 50),
    Color::new(10, 50, 50),
    Color::new(44, 62, 58),
    Color::new(63, 52, 16),
];

/// A leaded rose in a frame, with open corners.
fn stained_glass() -> Sprite {
    picture(|at| {
        let (out, edge) = (at.length(), at.abs().max_element());
        let petals = 0.56 + 0.2 * cos(4.0 * atan2(at.y, at.x)).abs();
        let borders = [out - 0.2, out - petals, out - 0.86, edge - 0.86, edge - 0.98];
        let spoke = (at.x.abs() - at.y.abs()).abs().min(at.abs().min_element() * 1.4);
        match borders.iter().filter(|&&beyond| beyond > 0.0).count() {
            _ if borders.iter().any(|beyond| beyond.abs() < 0.022) => 1,
            2 | 4 if spoke < 0.025 => 1,
            zone => [5, 3, 2, 0, 4, 1][zone],
        }
    })
}

/// The user's picture is fitted into a square of this many texels each way.
const PANE_SIDE: usize = 128;
/// As a light map, black has this level of light, and white has that many levels more.
const DARKEST: f32 = 3.0;
const CONTRAST: f32 = 22.0;

/// The pane, as a texture of colours and as one of light.
pub struct Pane {
    pub texture: Mipmapped,
    /// The shade table: the slot for a level of light and a texel.
    pub shades: Table,
    /// This is the same picture as a light map.
    pub levels: Texture,
}

/// The pane's picture, and the colours of its indices.
pub fn pane_picture(setup: &Setup) -> Result<(Sprite, Vec<Color>)> {
    Ok(match setup.get(&PICTURE)? {
        Some(picture) => {
            let art =
                picture.in_square(PANE_SIDE, Shades::new(1, palette_slots(setup).count() / 4));
            (art.sprite().clone(), [&[Color::BLACK], art.colors()].concat())
        }
        None => (stained_glass(), TINTS.to_vec()),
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

/// A texture that is kept both with mipmaps and without, so that a key can compare them.
pub struct Mipmapped {
    with: Texture,
    without: Texture,
}

impl Mipmapped {
    pub fn opaque(picture: Sprite, colors: &[Color]) -> Self {
        let without = Texture::new(picture.clone());
        Self { with: Texture::new(picture).with_mipmaps(colors), without }
    }

    pub fn masked(picture: Sprite, colors: &[Color]) -> Self {
        let without = Texture::new(picture.clone());
        Self { with: Texture::new(picture).with_masked_mipmaps(colors), without }
    }

    pub fn pick(&self, has_mipmaps: bool) -> &Texture {
        if has_mipmaps { &self.with } else { &self.without }
    }
}
