//! What can be chosen.

use mode13h::effect::option::{AnyOption, Number, PaletteOption};

use super::shots::SHOTS;
use crate::shared::options::{ACCENT, FONT, LIGHT, SIZE, SPEED, TITLE};

pub const SHOT: Number = Number::new(
    "shot",
    0.0,
    0.0..=SHOTS.len() as f32,
    "0 cuts every two bars; or 1 chase, 2 pavement, 3 overhead, 4 head-on, 5 alongside, 6 orbit, \
     7 tail, 8 fly-by",
)
.movable();
pub const FOG: Number = Number::new("fog", 1.0, 1.0..=30.0, "How thick the haze is").movable();
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "dawn", "The sky and the haze");

pub const ALL: &[&dyn AnyOption] =
    &[&SHOT, &FOG, &TITLE, &FONT, &PALETTE, &ACCENT.with_default("fire"), &LIGHT, &SPEED, &SIZE];
