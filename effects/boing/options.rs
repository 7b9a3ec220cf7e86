//! What can be chosen.

use mode13h::effect::option::{AnyOption, Count, PaletteOption};

use super::ball::MAX_BALLS;
use crate::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

pub const BALLS: Count = Count::new("balls", 3, 1..=MAX_BALLS, "How many balls there are");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ruby", "The coloured checks");

pub const ALL: &[&dyn AnyOption] =
    &[&BALLS, &SPEED, &PALETTE, &SCENERY.with_default("violet"), &X, &Y, &SIZE, &YAW, &PITCH];
