//! What buildings are modelled from: prisms, their faces, and textures of windows. The sun never
//! moves, so each face is lit once.

use anyhow::Result;
use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::draw::{Sprite, Texture};
use mode13h::effect::Setup;
use mode13h::math::Noise;
use mode13h::vga::Shades;

use super::inks::{BLACK, BRICK, CREAM, LAMP, NAVY, SAND, SLATE, STEEL};
use crate::shared::options::{FONT, TITLE};
use crate::shared::title;

/// The sun is in the north-west.
pub const SUN: Vec3 = vec3(-0.66, 0.62, 0.42);
/// A window and its share of the wall are about this large.
const BAY: Vec2 = vec2(5.5, 6.5);

pub const SQUARE: &[Vec2] = &[vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
pub const OCTAGON: &[Vec2] = &[
    vec2(-0.45, -1.0),
    vec2(0.45, -1.0),
    vec2(1.0, -0.45),
    vec2(1.0, 0.45),
    vec2(0.45, 1.0),
    vec2(-0.45, 1.0),
    vec2(-1.0, 0.45),
    vec2(-1.0, -0.45),
];

#[derive(Clone, Copy)]
pub enum Material {
    Plain(Tones),
    Windows(Style),
}

#[derive(Clone, Copy)]
pub enum Surface {
    Ink(Shades),
    Wall { style: Style, tone: usize },
    Sign,
}

pub struct Face {
    /// The winding is clockwise, seen from outside.
    pub corners: [Vec3; 4],
    pub uv: [Vec2; 4],
    pub normal: Vec3,
    pub surface: Surface,
}

/// An upright prism, or a pyramid if it tapers to nothing.
#[derive(Clone, Copy)]
pub struct Prism {
    pub plan: &'static [Vec2],
    /// This is the middle of its base.
    pub foot: Vec3,
    pub radii: Vec2,
    pub height: f32,
    /// Its top is this many times as wide as its base.
    pub taper: f32,
}

impl Prism {
    pub fn cuboid(foot: Vec3, radii: Vec2, height: f32) -> Self {
        Self { plan: SQUARE, foot, radii, height, taper: 1.0 }
    }

    /// The prism that stands on this one, and is `scale` times as wide.
    pub fn above(self, scale: f32, height: f32) -> Self {
        let (foot, radii) = (self.foot + Vec3::Y * self.height, self.radii * self.taper * scale);
        Self { foot, radii, height, taper: 1.0, ..self }
    }

    pub fn tapered(self, taper: f32) -> Self {
        Self { taper, ..self }
    }
}

#[derive(Default)]
pub struct Model {
    pub faces: Vec<Face>,
}

impl Model {
    /// Adds a prism, and hands it back to be built upon.
    pub fn prism(&mut self, prism: Prism, material: Material) -> Prism {
        let Prism { plan, foot, radii, height, taper } = prism;
        let point = |corner: usize, scale: f32, up: f32| {
            let at = plan[corner % plan.len()] * radii * scale;
            foot + vec3(at.x, up, at.y)
        };
        let (low, high) = (|corner| point(corner, 1.0, 0.0), |corner| point(corner, taper, height));
        for side in 0..plan.len() {
            self.face([low(side), high(side), high(side + 1), low(side + 1)], material);
        }
        let roof = match material {
            Material::Windows(style) => Material::Plain(style.tones()),
            plain @ Material::Plain(_) => plain,
        };
        for first in (1..plan.len() - 2).step_by(2).filter(|_| taper > 0.0) {
            self.face([0, first + 2, first + 1, first].map(high), roof);
            if foot.y > 0.0 {
                self.face([0, first, first + 1, first + 2].map(low), roof);
            }
        }
        prism
    }

    pub fn face(&mut self, corners: [Vec3; 4], material: Material) {
        let [a, b, c, d] = corners;
        let normal = (c - a).cross(d - b).normalize_or_zero();
        let tone = match normal.dot(SUN) {
            0.64.. => 3,
            0.1.. => 2,
            -0.5.. => 1,
            _ => 0,
        };
        let surface = match material {
            Material::Plain(tones) => Surface::Ink(tones[tone]),
            Material::Windows(style) => Surface::Wall { style, tone },
        };
        // Each wall shows a whole number of windows, from its own part of the texture.
        let start = (vec2(a.x + a.z, b.y).round()).rem_euclid(Vec2::splat(WINDOWS as f32));
        let bays = (vec2(a.distance(d), a.distance(b)) / BAY).round().max(Vec2::ONE);
        let uv = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
        let uv = uv.map(|corner| (start + corner * bays) / WINDOWS as f32);
        self.faces.push(Face { corners, uv, normal, surface });
    }

    /// Hangs the title on a wall that faces along `normal`.
    pub fn sign(&mut self, center: Vec3, normal: Vec3, width: f32) {
        let (right, up) = (normal.cross(Vec3::Y) * width / 2.0, Vec3::Y * width / 7.0);
        let corners = [-right - up, up - right, up + right, right - up].map(|off| center + off);
        let uv = [Vec2::Y, Vec2::ZERO, Vec2::X, Vec2::ONE];
        self.faces.push(Face { corners, uv, normal, surface: Surface::Sign });
    }
}

/// A texture has this many windows each way, and a window this many texels.
const WINDOWS: usize = 16;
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

    fn tones(self) -> Tones {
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

/// Walls with windows, and the sign. A texel is an ink, and large, so it shows as a flat polygon.
pub struct Facades {
    walls: [[Texture; 4]; Style::ALL.len()],
    pub sign: Texture,
}

impl Facades {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (font, title) = (setup.get(&FONT)?, setup.get(&TITLE)?);
        let letters = title::silhouette(&font, &title, SIGN - 16.0);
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
