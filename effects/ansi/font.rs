//! The font that the art was drawn in, at our size.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{IVec2, ivec2};
use mode13h::effect::Setup;
use mode13h::formats::TextFont;

use crate::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont, Shape, shapes_in};

pub struct ArtFont {
    /// A cell's size in pixels. Rows of a [`Shape`] below that are unused.
    pub cell: IVec2,
    usual: CellFont,
    /// These characters differ from the usual ones.
    own: BTreeMap<char, Shape>,
}

impl ArtFont {
    pub fn new(setup: &Setup, font: TextFont) -> Result<Self> {
        let (sheet, height) = match font {
            TextFont::Vga50 => (include_str!("vga50-font.txt"), CELL_HEIGHT / 2),
            TextFont::Amiga => (include_str!("amiga-font.txt"), CELL_HEIGHT),
            _ => ("", CELL_HEIGHT),
        };
        let cell = ivec2(CELL_WIDTH as i32, height as i32);
        Ok(Self { cell, usual: CellFont::new(setup)?, own: shapes_in(sheet, height) })
    }

    pub fn shape(&self, character: char) -> Shape {
        // Three rows of pixels have no room for small letters.
        self.own.get(&character.to_ascii_uppercase()).copied().unwrap_or_else(|| {
            let mut shape = self.usual.shape(character);
            // A row of a low cell is the mean of two.
            if self.cell.y < CELL_HEIGHT as i32 {
                for y in 0..CELL_HEIGHT / 2 {
                    let (upper, lower) = (shape[2 * y], shape[2 * y + 1]);
                    shape[y] = std::array::from_fn(|x| (upper[x] + lower[x]).div_ceil(2));
                }
            }
            shape
        })
    }
}
