//! What can be chosen.

use mode13h::effect::option::{AnyOption, Count, Number, PaletteOption};

use crate::shared::options::{ACCENT, LIGHT, SIZE, SPEED, X, Y};

pub const BOBS: Count = Count::new("bobs", 6, 1..=12, "How many bobs there are");
pub const GIRTH: Number =
    Number::new("girth", 10.0, 2.0..=40.0, "A bob's radius in pixels").movable();
pub const LINGER: Number =
    Number::new("linger", 3.0, 0.1..=10.0, "The seconds in which a trail fades").movable();
pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "ice", "The colours of faint trails");

pub const ALL: &[&dyn AnyOption] = &[
    &BOBS,
    &GIRTH,
    &LINGER,
    &PALETTE,
    &ACCENT.with_default("fire"),
    &LIGHT,
    &SPEED,
    &X,
    &Y,
    &SIZE,
];
