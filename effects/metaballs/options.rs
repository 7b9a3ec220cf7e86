//! What can be chosen.

use mode13h::effect::option::{AnyOption, Count, PaletteOption};

use crate::shared::options::{SCENERY, SIZE, SPEED, X, Y};

pub const BALLS: Count = Count::new("balls", 12, 1..=24, "How many balls there are");
pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "fire", "From the rim to the shine");

pub const ALL: &[&dyn AnyOption] =
    &[&BALLS, &PALETTE, &SCENERY.with_default("violet"), &SPEED, &X, &Y, &SIZE];
