//! The three tones, which are tinted glass, pale glass and the core, and the light on them.

use anyhow::Result;
use glam::vec3;
use mode13h::draw::Table;
use mode13h::effect::Setup;
use mode13h::scene::Light;
use mode13h::vga::{Color, Ramp};

use super::options::PALETTE;
use crate::shared::options::ACCENT;

/// The tones are numbered from 0. Those of the glass come first.
pub const GLASS_TONES: usize = 2;
pub const CORE: usize = GLASS_TONES;
pub const TONES: usize = GLASS_TONES + 1;

pub struct Tones {
    tint: Ramp,
    glow: Ramp,
}

impl Tones {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { tint: setup.get(&PALETTE)?, glow: setup.get(&ACCENT)? })
    }

    /// A tone's colour, from its darkest at 0 to its brightest at 1.
    #[inline]
    pub fn at(&self, tone: usize, t: f32) -> Color {
        match tone {
            0 => self.tint.at(0.08 + 0.54 * t),
            CORE => self.glow.at(0.25 + 0.65 * t),
            _ => self.tint.at(0.35 + 0.65 * t).mix(Color::WHITE.scaled(0.3 + 0.7 * t), 0.4),
        }
    }
}

pub fn lamp() -> Light {
    Light::new(vec3(-0.5, 0.7, -0.6), 5.0, 0.85)
}

/// Turns a level of light into a share from 0 to 1.
pub fn light(level: u8) -> f32 {
    f32::from(level) / f32::from(Table::LEVELS - 1)
}

/// Makes one number of a face's level of light and its tone, so that both can pick a table's row.
pub fn pack(level: u8, tone: u8) -> u8 {
    tone % GLASS_TONES as u8 * Table::LEVELS + level % Table::LEVELS
}

/// Gives back the tone, and the light from 0 to 1.
pub fn unpack(face: u8) -> (usize, f32) {
    (usize::from(face / Table::LEVELS) % GLASS_TONES, light(face % Table::LEVELS))
}
