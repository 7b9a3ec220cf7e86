//! What a user can set.

use mode13h::effect::option::{AnyOption, Number, PaletteOption, Switch};

use crate::shared::options::{FONT, TITLE};

pub const FLAMES: Number =
    Number::new("height", 1.0, 0.2..=3.0, "How high the flames reach").movable();
pub const WIND: Number =
    Number::new("wind", 0.0, -1.0..=1.0, "A steady wind, to the left or right").movable();
pub const LETTERING: Switch =
    Switch::new("lettering", true, "Whether the title stands in the fire");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "fire", "From cold to hot");

pub const ALL: &[&dyn AnyOption] = &[&TITLE, &LETTERING, &FONT, &FLAMES, &WIND, &PALETTE];
