//! What can be chosen.

use mode13h::effect::option::{AnyOption, Number, PaletteOption};

use crate::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

pub const WOBBLE: Number = Number::new("wobble", 1.0, 0.0..=2.0, "How soft it is").movable();
pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "ice", "The tinted faces' colours");

pub const ALL: &[&dyn AnyOption] = &[
    &WOBBLE,
    &SPEED,
    &PALETTE,
    &ACCENT.with_default("fire"),
    &SCENERY.with_default("sunset"),
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
];
