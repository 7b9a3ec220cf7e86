//! What can be chosen.

use mode13h::effect::option::{AnyOption, Number, PaletteOption, PictureOption};

use crate::shared::options::ACCENT;

pub const PICTURE: PictureOption = PictureOption::new("picture", "What lies under the water");
pub const RAIN: Number =
    Number::new("rain", 1.5, 0.0..=20.0, "Small drops a second, besides the one on each beat")
        .movable();
pub const DEPTH: Number =
    Number::new("depth", 1.0, 0.0..=3.0, "How far the ripples bend the picture").movable();
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The tiles around the sun");

pub const ALL: &[&dyn AnyOption] =
    &[&PICTURE, &RAIN, &DEPTH, &PALETTE, &ACCENT.with_default("copper")];
