//! The palette slots of the land, the sky and the water.

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::vga::{Palette, Ramp, Shades};

use super::options::PALETTE;
use crate::shared::options::ACCENT;

/// Land, fog and sky share one ramp.
pub const AIR: Shades = Shades::new(1, 128);
pub const WATER: Shades = AIR.then(AIR.count() / 2);
/// The darkest water has this much of its own colour, and loses it at this rate as it brightens.
const TINT: f32 = 0.5;
const GLARE: f32 = 0.9;

pub struct Colors {
    light: Ramp,
    water: Ramp,
}

impl Colors {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { light: setup.get(&PALETTE)?, water: setup.get(&ACCENT)? })
    }

    pub fn set(&self, palette: &mut Palette) {
        palette.ramp(AIR, &self.light);
        palette.fill(WATER, |t| self.light.at(t).mix(self.water.at(t), TINT - GLARE * t));
    }
}
