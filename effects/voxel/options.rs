//! What a user can set.

use mode13h::effect::option::{AnyOption, Number, PaletteOption};

use crate::shared::options::{ACCENT, PITCH, SPEED, YAW};

pub const CLIMB: Number =
    Number::new("climb", 1.0, 0.0..=1.5, "How high it soars, every 16 seconds").movable();
pub const BANK: Number =
    Number::new("bank", 1.0, 0.0..=1.5, "How far it leans into a bend").movable();
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "dawn", "From shadow to sunlight");

pub const ALL: &[&dyn AnyOption] =
    &[&SPEED, &CLIMB, &BANK, &PALETTE, &ACCENT.with_default("ocean"), &YAW, &PITCH];
