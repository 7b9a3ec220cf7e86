//! The lessons that open the course. They are about the machine, and are in no list of effects.

mod bay;
mod pages;
mod palettes;
mod pixels;

use mode13h::effect::Definition;

pub const LESSONS: [Definition; 3] = [
    pixels::EFFECT.with_source(include_str!("pixels.rs")),
    palettes::EFFECT.with_source(include_str!("palettes.rs")),
    pages::EFFECT.with_source(include_str!("pages.rs")),
];
