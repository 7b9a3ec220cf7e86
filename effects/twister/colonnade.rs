//! The plain that the column stands on, and the columns in its distance.

use anyhow::Result;
use glam::Vec2;
use mode13h::draw::Table;
use mode13h::effect::Setup;
use mode13h::math::lerp;
use mode13h::vga::{CENTER, Palette, Shades};

use super::lesson::{STAGE, Stage};
use crate::shared::scenery::{Backdrop, Sky, checkerboard_floor};
use crate::shared::shading::Skin;

const COLORS: usize = 56;
const HORIZON: f32 = 146.0;
/// There are this many rows from the horizon to the foot of a column of scale 1.
const EYE_HEIGHT: f32 = 88.0;

/// Two columns, one to each side.
#[derive(Clone, Copy)]
struct Pair {
    /// Each is this many pixels from the middle.
    out: f32,
    scale: f32,
}

/// The farthest pair comes first.
const PAIRS: [Pair; 2] = [Pair { out: 78.0, scale: 0.17 }, Pair { out: 126.0, scale: 0.34 }];

/// Where a column stands in one frame, and how it is lit.
pub struct Pillar<'a> {
    pub x: f32,
    pub scale: f32,
    /// The row below its last.
    pub foot: f32,
    pub time: f64,
    /// It is turned by these radians, and its top leans toward the viewer by this slope.
    pub yaw: f32,
    pub lean: f32,
    /// This turns a level of light and a texel into an index.
    pub shades: &'a Table,
}

pub struct Colonnade {
    pub backdrop: Backdrop,
    /// Each pair has a shade table into the scenery's colours.
    hazes: [Table; PAIRS.len()],
}

impl Colonnade {
    /// There is none if the effect is stacked on another, or its lesson hasn't come so far.
    pub fn new(setup: &Setup, skin: &Skin) -> Result<Option<Self>> {
        if setup.get(&STAGE)? < Stage::Whole {
            return Ok(None);
        }
        let air = Shades::new(skin.end() as u8, COLORS);
        let sky = Sky::new(setup.noise(), HORIZON, 0.8).with_mountains(26.0);
        let light = |at: Vec2| sky.light(at) * if at.y > HORIZON { 0.62 } else { 1.0 };
        let Some(mut backdrop) = Backdrop::new(setup, air, light)? else { return Ok(None) };
        checkerboard_floor(&mut backdrop.page, air, HORIZON, Vec2::ZERO, 0.07);

        let mut palette = Palette::default();
        skin.set_colors(&mut palette);
        let tones = palette.colors().map(|color| color.brightness());
        let haze = |Pair { scale, .. }| {
            Table::from_fn(|level, texel| {
                let tone = tones[usize::from(skin.shades.get(level, texel))];
                if level < Table::LEVELS { air.at(lerp(0.36, tone, 0.25 + 1.5 * scale)) } else { 0 }
            })
        };
        Ok(Some(Self { backdrop, hazes: PAIRS.map(haze) }))
    }

    /// The distant columns, from far to near.
    pub fn pillars(&self, time: f64) -> impl Iterator<Item = Pillar<'_>> {
        PAIRS.into_iter().zip(&self.hazes).flat_map(move |(Pair { out, scale }, shades)| {
            [CENTER.x - out, CENTER.x + out].map(|x| {
                let (foot, time) = (HORIZON + EYE_HEIGHT * scale, time + f64::from(x) / 40.0);
                Pillar { x, scale, foot, time, yaw: 0.0, lean: 0.0, shades }
            })
        })
    }
}
