//! What a user can set.

use mode13h::effect::option::{AnyOption, Number};

use crate::shared::options::{ACCENT, FONT, PITCH, SCENERY, SIZE, SPEED, TITLE, X, YAW};
use crate::shared::surface::inlay::{PALETTE, PICTURE};

pub const TWIST: Number = Number::new("twist", 1.0, 0.0..=3.0, "How tightly it winds").movable();

pub const ALL: &[&dyn AnyOption] = &[
    &TITLE,
    &FONT,
    &PICTURE,
    &TWIST,
    &PALETTE.with_default("ocean"),
    &ACCENT,
    &SCENERY.with_default("sunset"),
    &SPEED,
    &X,
    &SIZE,
    &YAW,
    &PITCH,
];
