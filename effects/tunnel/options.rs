//! What a user can set.

use mode13h::effect::option::{AnyOption, Count};

use crate::shared::options::{ACCENT, LIGHT, PITCH, SPEED, YAW};
use crate::shared::surface::inlay::{PALETTE, PICTURE};

pub const TILES: Count = Count::new("tiles", 6, 1..=12, "How many tiles go round the wall");

pub const ALL: &[&dyn AnyOption] = &[
    &PICTURE,
    &TILES,
    &PALETTE.with_default("ocean"),
    &ACCENT.with_default("fire"),
    &LIGHT,
    &SPEED,
    &YAW,
    &PITCH,
];
