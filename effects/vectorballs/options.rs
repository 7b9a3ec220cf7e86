//! What a user can set.

use mode13h::effect::option::{AnyOption, ModelOption, PaletteOption};

use crate::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

pub const MODEL: ModelOption = ModelOption::new("A shape whose points replace the formations");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ruby", "The balls' colours");

pub const ALL: &[&dyn AnyOption] = &[
    &MODEL,
    &SPEED,
    &PALETTE,
    &ACCENT.with_default("gold"),
    &SCENERY.with_default("ocean"),
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
];
