//! The colours of the metal and the stone, and how each mixes the lamp's light with the sky's.

use anyhow::Result;
use glam::Vec2;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::vga::{Color, Palette, Ramp, Shades};

use super::carving::Spot;
use super::options::PALETTE;
use crate::shared::options::{LIGHT, SCENERY};

pub const METAL: Shades = Shades::new(1, 64);
pub const STONE: Shades = METAL.then(96);

/// The lamp's own glow is this many pixels in radius.
const HALO: f32 = 7.0;
/// A faint light from above keeps the title legible when the lamp is far.
const SKYLIGHT: f32 = 0.13;
/// A full shadow takes away this share of the light.
const SHADOW: f32 = 0.8;

#[inline]
pub fn skylight(slope: Vec2) -> f32 {
    SKYLIGHT * (1.0 + slope.y)
}

/// The lamp's own glow, by the `square` of the distance from it.
#[inline]
pub fn halo(square: f32) -> f32 {
    HALO * HALO / (square + HALO)
}

#[inline]
pub fn metal(spot: &Spot, lamplight: f32, skylight: f32) -> f32 {
    (0.14 + skylight + 1.1 * lamplight) * spot.tone
}

#[inline]
pub fn stone(spot: &Spot, lamplight: f32, skylight: f32, shadow: f32) -> f32 {
    (0.4 * skylight + lamplight) * (1.0 - SHADOW * shadow) * spot.tone
}

pub struct Finish {
    metal: Ramp,
    /// Over another effect there is no wall.
    stone: Option<Ramp>,
    light: Dial,
}

impl Finish {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            metal: setup.get(&PALETTE)?,
            stone: setup.is_bottom().then_some(setup.get(&SCENERY)?),
            light: setup.dial(&LIGHT)?,
        })
    }

    #[inline]
    pub fn has_wall(&self) -> bool {
        self.stone.is_some()
    }

    pub fn color_count(&self) -> usize {
        if self.has_wall() { STONE.end() } else { METAL.end() }
    }

    pub fn set_colors(&self, palette: &mut Palette, clock: &Clock) {
        palette.ramp(METAL, &self.metal);
        if let Some(stone) = &self.stone {
            palette.ramp(STONE, stone);
        }
        palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}
