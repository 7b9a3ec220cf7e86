//! What can be chosen.

use mode13h::effect::option::{AnyOption, Count, PaletteOption};

use crate::shared::options::{ACCENT, SCENERY, SIZE, X, Y};

pub const SPARKS: Count = Count::new("sparks", 170, 10..=1000, "How many sparks a shell has");
pub const SHELLS: Count = Count::new("shells", 1, 1..=4, "How many burst in a beat");
pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "gold", "The main sparks' colours");
pub const HIGHLIGHT: PaletteOption =
    PaletteOption::new("highlight", "ice", "The third set of colours");

pub const ALL: &[&dyn AnyOption] = &[
    &SPARKS,
    &SHELLS,
    &PALETTE,
    &ACCENT.with_default("ruby"),
    &HIGHLIGHT,
    &SCENERY,
    &X,
    &Y,
    &SIZE,
];
