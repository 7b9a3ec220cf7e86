//! What a user can set.

use mode13h::effect::option::{AnyOption, Count, PaletteOption, PictureOption};

use crate::shared::options::{SCENERY, SIZE, SPEED, X, Y};

pub const FLOCK: Count = Count::new("flock", 14, 0..=500, "How many birds follow the ship");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "chrome", "The hull's colours");
pub const SPRITE: PictureOption = PictureOption::new("sprite", "A ship of your own, facing right");
pub const PICTURE: PictureOption =
    PictureOption::new("picture", "A background in place of the planet");

pub const ALL: &[&dyn AnyOption] =
    &[&FLOCK, &SPRITE, &PICTURE, &SPEED, &PALETTE, &SCENERY.with_default("sunset"), &X, &Y, &SIZE];
