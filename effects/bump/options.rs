//! What can be chosen.

use mode13h::effect::option::{AnyOption, Number, PaletteOption, PictureOption};

use crate::shared::options::{FONT, LIGHT, SCENERY, SPEED, TITLE};

pub const PICTURE: PictureOption = PictureOption::new("picture", "A logo in place of the title");
pub const LAMP_X: Number =
    Number::new("lamp-x", 160.0, -320.0..=640.0, "The column that the lamp circles").movable();
pub const LAMP_Y: Number =
    Number::new("lamp-y", 100.0, -200.0..=400.0, "The row that the lamp circles").movable();
pub const WANDER: Number =
    Number::new("wander", 1.0, 0.0..=2.0, "How far the lamp strays").movable();
pub const REACH: Number =
    Number::new("reach", 150.0, 5.0..=600.0, "How many pixels its light carries").movable();
pub const RELIEF: Number =
    Number::new("relief", 1.0, 0.0..=3.0, "How deep the carving is").movable();
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The title's metal");

pub const ALL: &[&dyn AnyOption] = &[
    &TITLE,
    &FONT,
    &PICTURE,
    &LAMP_X,
    &LAMP_Y,
    &WANDER,
    &REACH,
    &RELIEF,
    &PALETTE,
    &SCENERY.with_default("dawn"),
    &LIGHT,
    &SPEED,
];
