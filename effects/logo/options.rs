//! What can be chosen.

use mode13h::effect::option::{ANGLE, AnyOption, Number, Switch};

use super::{picture, title};
use crate::shared::options::{ACCENT, BOX_HEIGHT, FONT, SCENERY, SIZE, TITLE, X, Y};

pub const WOBBLE: Number =
    Number::new("wobble", 0.0, 0.0..=40.0, "How far its rows sway, in pixels");
pub const BOUNCE: Number =
    Number::new("bounce", 0.0, 0.0..=100.0, "How high it bounces, in pixels");
pub const GLINT: Switch = Switch::new("glint", true, "Whether a glint passes over it");

pub const ALL: &[&dyn AnyOption] = &[
    &TITLE,
    &FONT,
    &picture::PICTURE,
    &picture::CUTOUT,
    &picture::KEEP_INSIDE,
    &picture::BORDER,
    &title::PALETTE,
    &ACCENT.with_default("copper"),
    &SCENERY.with_default("violet"),
    &WOBBLE.movable(),
    &BOUNCE.movable(),
    &GLINT,
    &BOX_HEIGHT,
    &X,
    &Y,
    &SIZE,
    &ANGLE,
];
