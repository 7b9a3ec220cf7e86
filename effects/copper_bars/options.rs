//! What a user can set.

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::effect::option::{AnyOption, Choice, Count, PaletteOption};

use crate::shared::options::{ACCENT, LIGHT, SCENERY, SIZE, SPEED, X, Y};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Auto,
    Horizontal,
    Vertical,
    Both,
}

const KIND: Choice<Direction> = Choice::new(
    "kind",
    "auto",
    &[
        ("auto", Direction::Auto),
        ("horizontal", Direction::Horizontal),
        ("vertical", Direction::Vertical),
        ("both", Direction::Both),
    ],
    "Which way the bars lie; `auto` is horizontal, joined by vertical when nothing lies beneath",
);
pub const COUNT: Count = Count::new("count", 5, 1..=12, "How many bars there are of each colour");
pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "copper", "The first set of colours");

pub const ALL: &[&dyn AnyOption] = &[
    &KIND,
    &COUNT,
    &PALETTE,
    &ACCENT.with_default("ice"),
    &SCENERY,
    &LIGHT,
    &SPEED,
    &X,
    &Y,
    &SIZE,
];

pub fn kind(setup: &Setup) -> Result<Direction> {
    Ok(match setup.get(&KIND)? {
        Direction::Auto if !setup.is_bottom() => Direction::Horizontal,
        kind => kind,
    })
}
