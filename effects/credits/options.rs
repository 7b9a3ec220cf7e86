//! What can be chosen.

use mode13h::effect::option::{AnyOption, Count};

use super::roll::{LINES, PALETTE};
use crate::shared::options::{ACCENT, FONT, SCENERY, SIZE, SPEED, TITLE, X, Y};

pub const PASSES: Count = Count::new(
    "passes",
    0,
    0..=100,
    "Fit the lines into the part this many times; 0 goes by speed",
);

pub const ALL: &[&dyn AnyOption] = &[
    &LINES,
    &TITLE,
    &PASSES,
    &SPEED,
    &FONT,
    &PALETTE,
    &ACCENT,
    &SCENERY.with_default("ocean"),
    &X,
    &Y,
    &SIZE,
];
