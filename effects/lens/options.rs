//! What can be chosen.

use mode13h::effect::option::{AnyOption, Count, Number, PaletteOption, PictureOption};

use super::bounce::RADII;
use crate::shared::options::{ACCENT, FONT, SIZE, SPEED, TITLE, X, Y};

pub const PICTURE: PictureOption = PictureOption::new("picture", "What lies under the glass");
pub const LENSES: Count = Count::new("lenses", 3, 1..=RADII.len(), "How many lenses there are");
pub const REFRACTION: Number =
    Number::new("refraction", 1.5, 1.0..=2.4, "How light bends: 1.33 in water, 2.4 in diamond")
        .movable();
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "ocean", "The board's colours");

pub const ALL: &[&dyn AnyOption] =
    &[&PICTURE, &LENSES, &REFRACTION, &SPEED, &TITLE, &FONT, &PALETTE, &ACCENT, &X, &Y, &SIZE];
