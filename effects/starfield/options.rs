//! What a user can set.

use mode13h::effect::option::{AnyOption, Count, Number, PaletteOption};

use crate::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

pub const STARS: Count = Count::new("stars", 1100, 1..=50_000, "How many stars there are");
pub const WARP: Number =
    Number::new("warp", 1.0, 0.0..=3.0, "How hard it surges, every four bars").movable();
pub const ROLL: Number =
    Number::new("roll", 8.0, -90.0..=90.0, "Degrees a second that the view turns").movable();
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The stars' colours");

pub const ALL: &[&dyn AnyOption] = &[
    &STARS,
    &SPEED,
    &WARP,
    &ROLL,
    &PALETTE,
    &SCENERY.with_default("neon"),
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
];
