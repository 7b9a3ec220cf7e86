//! What can be chosen.

use mode13h::effect::option::{AnyOption, Number, PaletteOption};

use crate::shared::options::{ACCENT, SCENERY, SIZE, X, Y};
use crate::shared::text::subtitle::CAPTION;

pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The waveform's colours");
pub const METERS: Number =
    Number::new("meters", 1.0, 0.0..=2.0, "How tall the meters are; 0 for none").movable();

pub const ALL: &[&dyn AnyOption] = &[
    &METERS,
    &CAPTION,
    &PALETTE,
    &ACCENT.with_default("sunset"),
    &SCENERY.with_default("neon"),
    &X,
    &Y,
    &SIZE,
];
