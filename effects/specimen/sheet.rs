//! Sets the sentence and the grid of glyphs on one tall sprite.

use glam::{IVec2, ivec2};
use mode13h::draw::{Font, Reduction, Sprite};
use mode13h::math::wave;
use mode13h::vga::{Color, Palette, Ramp, Shades, WIDTH};

const SENTENCE: &str = "Quick wizards vex the jumpy fog on black glass";
const MAX_GLYPHS: usize = 1024;
/// The sheet has a margin of this many pixels.
const MARGIN: i32 = 10;
/// This many rows are left above a glyph, between lines and within its cell.
const LEAD: i32 = 2;
/// A cell is this many pixels wider and taller than the largest glyph.
const PADDING: i32 = 3;

/// The first shade is the ground, and the other two are the grid's checks.
pub const PAPER: Shades = Shades::new(1, 3);
/// A plain font's ink runs through these from top to bottom. A colour font's own follow them.
const INK: Shades = PAPER.then(16);

pub struct Sheet {
    pub sprite: Sprite,
    /// A font of plain ink has no colours.
    colors: Vec<Color>,
}

impl Sheet {
    pub fn set(font: &Font, has_checks: bool) -> Self {
        let mut placed = set_sentence(font);
        let top = placed.last().map_or(0, |last| last.1.y) + font.height() as i32 + MARGIN;
        let characters: Vec<_> =
            font.characters().skip_while(|&c| c == ' ').take(MAX_GLYPHS).collect();
        let widest = characters.iter().map(|&c| font.glyph(c).advance()).max().unwrap_or(0);
        let cell = ivec2(widest, font.height() as i32) + PADDING;
        let columns = ((WIDTH as i32 - 2 * MARGIN) / cell.x).max(1);
        let grid = ivec2(columns, (characters.len() as i32 + columns - 1) / columns) * cell;
        let corner = ivec2((WIDTH as i32 - grid.x) / 2, top);
        placed.extend((0..).zip(characters).map(|(place, character)| {
            let inset = ivec2((cell.x - font.glyph(character).advance()) / 2, LEAD);
            (character, corner + ivec2(place % columns, place / columns) * cell + inset)
        }));

        let mut sprite = Sprite::from_fn(WIDTH, (top + grid.y + MARGIN) as usize, |x, y| {
            let at = ivec2(x as i32, y as i32) - corner;
            let is_cell = has_checks && at.min_element() >= 0 && at.cmplt(grid).all();
            if is_cell { PAPER.nth(1 + (at / cell).element_sum() as usize % 2) } else { 0 }
        });
        let mut reduction = Reduction::default();
        reduction.fit(font.colors(), 256 - INK.end());
        for (character, pen) in placed {
            print(&mut sprite, font, character, pen, reduction.slots());
        }
        Self { sprite, colors: reduction.colors().to_vec() }
    }

    pub fn color_count(&self) -> usize {
        INK.end() + self.colors.len()
    }

    /// A sheen runs down the ink as the `seconds` go by.
    pub fn set_colors(&self, palette: &mut Palette, ink: &Ramp, seconds: f64) {
        palette.fill(PAPER, |t| Color::new(2, 3, 9).mix(Color::new(7, 9, 20), t));
        let sheen = |t: f32| 0.07 * wave(seconds / 3.0 - f64::from(t), 1.0);
        palette.fill(INK, |t| ink.at(0.95 - 0.4 * t + sheen(t)));
        palette.set(INK.last() + 1, &self.colors);
    }
}

/// Gives each character of the sentence a place, and wraps between words.
fn set_sentence(font: &Font) -> Vec<(char, IVec2)> {
    let (mut placed, mut pen) = (Vec::new(), IVec2::splat(MARGIN));
    for word in SENTENCE.split_inclusive(' ') {
        if pen.x > MARGIN && pen.x + font.width(word.trim_end()) as i32 > WIDTH as i32 - MARGIN {
            pen = ivec2(MARGIN, pen.y + font.height() as i32 + LEAD);
        }
        for character in word.chars() {
            placed.push((character, pen));
            pen.x += font.glyph(character).advance();
        }
    }
    placed
}

/// `slots` gives each of a colour font's indices its place among the sheet's colours.
fn print(sheet: &mut Sprite, font: &Font, character: char, pen: IVec2, slots: &[u8]) {
    let glyph = font.glyph(character);
    let width = glyph.sprite().width() as i32;
    for (place, &index) in (0..).zip(glyph.sprite().pixels()).filter(|(_, i)| **i != 0) {
        let within = glyph.offset() + ivec2(place % width, place / width);
        let shade = INK.at(within.y as f32 / font.height() as f32);
        let at = (pen + within).as_usizevec2();
        if at.x < WIDTH && at.y < sheet.height() {
            sheet.pixels_mut()[at.y * WIDTH + at.x] =
                slots.get(usize::from(index)).map_or(shade, |slot| INK.last() + 1 + slot);
        }
    }
}
