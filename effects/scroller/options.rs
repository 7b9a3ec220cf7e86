//! What can be chosen.

use mode13h::effect::option::{AnyOption, Choice, Count, Number, PaletteOption, Text};

use super::reflection::Reflect;
use super::scenery::BACKDROP;
use crate::shared::options::{FONT, SCENERY, SIZE, SPEED, TITLE, X, Y};

pub const TEXT: Text = Text::new(
    "text",
    "",
    "What scrolls; it may hold {pause 2}, {speed 0.5}, {title} and {countdown 5:00}",
);
pub const WAVE: Number =
    Number::new("wave", 0.0, 0.0..=60.0, "The height of the wave, in pixels").movable();
pub const REFLECT: Choice<Reflect> = Choice::new(
    "reflect",
    "none",
    &[("none", Reflect::None), ("mirror", Reflect::Mirror), ("water", Reflect::Water)],
    "What lies under the text",
);
pub const PASSES: Count =
    Count::new("passes", 0, 0..=100, "Fit the text into the part this many times; 0 goes by speed");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The letters' colours");

/// The four scrollers differ only in their defaults.
macro_rules! options {
    ($($option:expr),+) => {
        &[$(&$option),+, &TITLE, &PASSES, &SPEED, &FONT, &X, &Y, &SIZE]
    };
}

pub const PLAIN: &[&dyn AnyOption] = options!(
    TEXT.with_default("MODE 13h{pause 0.8}   320 by 200 pixels, 256 colours, and all the time in the world to say hello."),
    WAVE, REFLECT, PALETTE, BACKDROP.with_default("rasters"), SCENERY.with_default("ice")
);
pub const SINE: &[&dyn AnyOption] = options!(
    TEXT.with_default(
        "Up and down and up again: no intro was ever finished without a sine scroller."
    ),
    WAVE.with_default(20.0),
    REFLECT,
    PALETTE.with_default("chrome"),
    BACKDROP.with_default("ribbons"),
    SCENERY.with_default("ruby")
);
pub const MIRROR: &[&dyn AnyOption] = options!(
    TEXT.with_default("Copy the rows upside down, dim the palette, and the floor is polished."),
    WAVE,
    REFLECT.with_default("mirror"),
    PALETTE.with_default("ice"),
    BACKDROP.with_default("floor"),
    SCENERY.with_default("sunset")
);
pub const WATER: &[&dyn AnyOption] = options!(
    TEXT.with_default("A quiet lake, a full moon, and every row nudged a little to one side."),
    WAVE,
    REFLECT.with_default("water"),
    PALETTE,
    BACKDROP.with_default("lake"),
    SCENERY.with_default("night")
);
