//! What can be chosen.

use mode13h::effect::option::{AnyOption, Choice, FontOption, Number, PaletteOption, Text};

use super::reveal::Reveal;
use crate::shared::options::{BOX_HEIGHT, SCENERY, SIZE, TITLE, X, Y};

pub const TEXT: Text = Text::new(
    "text",
    "{title}\nhas a few words\nto say.\n\nA blank line\nturns the page,\nand the last\none stays.",
    "The pages, with a blank line between them; they may hold {title} and {countdown 5:00}",
);
pub const REVEAL: Choice<Reveal> = Choice::new(
    "reveal",
    "type",
    &[("none", Reveal::None), ("type", Reveal::Type), ("fade", Reveal::Fade), ("fly", Reveal::Fly)],
    "How each page appears",
);
/// Each choice is the share of a line's spare room that lies to its left.
pub const ALIGN: Choice<f32> = Choice::new(
    "align",
    "center",
    &[("left", 0.0), ("center", 0.5), ("right", 1.0)],
    "Where the lines stand",
);
pub const BOX_WIDTH: Number =
    Number::new("box-width", 1.0, 0.1..=1.0, "How much of the view's width it may take");
pub const FONT: FontOption = FontOption::new("round");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The letters' colours");

pub const ALL: &[&dyn AnyOption] = &[
    &TEXT,
    &TITLE,
    &REVEAL,
    &ALIGN,
    &FONT,
    &PALETTE,
    &SCENERY,
    &BOX_WIDTH,
    &BOX_HEIGHT,
    &X,
    &Y,
    &SIZE,
];
