//! The logo at one size, ready to be drawn.

use glam::IVec2;
use mode13h::vga::{Color, Palette, Shades};

use super::emblem::Emblem;
use super::sparks;

/// Gives each index its brighter self.
pub type Brighter = [u8; 256];

pub struct Cast {
    /// The value of `size` that it was made for.
    pub size: f32,
    pub emblem: Emblem,
    /// There is a table for each strength of glint, or none if the glint is off.
    pub brighter: Vec<Brighter>,
    pub sparks: Vec<IVec2>,
}

impl Cast {
    pub fn new(size: f32, emblem: Emblem, has_glint: bool) -> Self {
        let table = |quarters| brightened(&emblem.palette, emblem.slots, quarters);
        let brighter = if has_glint { (0..=4).map(table).collect() } else { Vec::new() };
        let is_sparkling = has_glint && emblem.picture.is_none();
        let sparks = if is_sparkling { sparks::find(&emblem.frames[0]) } else { Vec::new() };
        Self { size, emblem, brighter, sparks }
    }
}

/// Makes the table for one strength of glint. Dark colours catch little of the light, so that
/// borders stay dark.
fn brightened(palette: &Palette, slots: Shades, quarters: u8) -> Brighter {
    let mut table = [0; 256];
    for index in slots.indices() {
        let share = f32::from(quarters) / 4.0 * (palette[index].brightness() * 3.0).min(0.9);
        table[usize::from(index)] = palette.nearest(palette[index].mix(Color::WHITE, share), slots);
    }
    table
}
