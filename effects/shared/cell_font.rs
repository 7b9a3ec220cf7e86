//! The font of the text screen, whose 80 by 25 cells leave 4 by 8 pixels for each character.
//!
//! Three pixels can't tell M from N or H, so a pixel may also be half inked.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use mode13h::draw::Font;
use mode13h::effect::Setup;

pub const CELL_WIDTH: usize = 4;
pub const CELL_HEIGHT: usize = 8;

/// A pixel is 0 for paper, 1 for half and half, and 2 for ink.
pub type Shape = [[u8; CELL_WIDTH]; CELL_HEIGHT];

/// All of code page 437, and the lines and blocks that terminals have added since.
const SHEET: &str = include_str!("cell-font.txt");

pub struct CellFont {
    shapes: BTreeMap<char, Shape>,
    /// Other characters are taken from this font, which is twice as wide.
    spare: Arc<Font>,
}

impl CellFont {
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut shapes = shapes_in(SHEET, CELL_HEIGHT);
        shapes.insert(' ', Shape::default());
        Ok(Self { shapes, spare: setup.font("small")? })
    }

    pub fn shape(&self, character: char) -> Shape {
        self.shapes.get(&character).copied().unwrap_or_else(|| {
            let glyph = self.spare.glyph(character);
            let ink = |x: usize, y: usize| {
                glyph.sprite().get(x as i32 - glyph.offset().x, y as i32 - glyph.offset().y).min(1)
            };
            shape_from(|x, y| ink(2 * x, y) + ink(2 * x + 1, y))
        })
    }
}

/// Reads a sheet of strips: a line of characters, and their drawings side by side in the `height`
/// lines below.
pub fn shapes_in(sheet: &str, height: usize) -> BTreeMap<char, Shape> {
    let lines: Vec<_> = sheet.lines().filter(|line| !line.is_empty()).collect();
    let mut shapes = BTreeMap::new();
    for strip in lines.chunks_exact(1 + height) {
        for (place, character) in strip[0].chars().step_by(CELL_WIDTH + 1).enumerate() {
            let left = place * (CELL_WIDTH + 1);
            let sign = |x: usize, y: usize| strip.get(1 + y)?.as_bytes().get(left + x);
            let ink = |x, y| match sign(x, y) {
                Some(b'#') => 2,
                Some(b'+') => 1,
                _ => 0,
            };
            shapes.insert(character, shape_from(ink));
        }
    }
    shapes
}

fn shape_from(ink: impl Fn(usize, usize) -> u8) -> Shape {
    std::array::from_fn(|y| std::array::from_fn(|x| ink(x, y)))
}
