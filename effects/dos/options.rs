//! What can be chosen.

use mode13h::effect::option::{AnyOption, PaletteOption};

use super::boot::{BIOS, COMMAND, MEMORY, PROMPT, REPLY, STARTUP};
use crate::shared::options::{SPEED, TITLE};

pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The loose cells' colours");
pub const TITLE_PALETTE: PaletteOption =
    PaletteOption::new("title-palette", "gold", "The title's colours");

pub const ALL: &[&dyn AnyOption] = &[
    &BIOS,
    &MEMORY,
    &STARTUP,
    &PROMPT,
    &COMMAND,
    &TITLE,
    &REPLY,
    &PALETTE,
    &TITLE_PALETTE,
    &SPEED,
];
