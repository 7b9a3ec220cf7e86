//! The letters of one text, in metal or in their font's own colours.
//!
//! Letters are kept as sprites at their usual size. At any other they are cut afresh from the font,
//! so they stay sharp as they grow.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use mode13h::draw::{self, Blit, Font, Glyph, Reduction, Sprite};
use mode13h::vga::{Color, Page, Palette, Ramp, Shades};

use super::cutter::{Cutter, MARGIN};

pub struct Lettering {
    font: Arc<Font>,
    zoom: f32,
    cutter: Cutter,
    colors: Vec<Color>,
    /// The key is the address of the font's glyph, since many characters may share one.
    sprites: HashMap<usize, Sprite>,
}

impl Lettering {
    /// Prepares the characters of `text`, `zoom` times the font's size, in `shades` of `ramp`.
    pub fn new(font: Arc<Font>, text: &str, zoom: f32, ramp: &Ramp, shades: Shades) -> Self {
        let mut own = Reduction::default();
        own.fit(font.colors(), shades.count());
        let colors = match own.colors() {
            [] => (0..shades.count())
                .map(|i| ramp.at(i as f32 / (shades.count() - 1) as f32))
                .collect(),
            own => own.to_vec(),
        };
        let cap_height = ink_height(font.glyph('H')).unwrap_or(font.height() as f32);
        let cutter = Cutter { shades, slots: own.slots().to_vec(), cap_height };
        let mut sprites = HashMap::new();
        for glyph in text.chars().map(|character| font.glyph(character)) {
            sprites.entry(address(glyph)).or_insert_with(|| cutter.sprite(glyph, zoom));
        }
        Self { font, zoom, cutter, colors, sprites }
    }

    /// Whether its shades run from dark to light. Those of a font in colours don't.
    pub fn is_metal(&self) -> bool {
        self.cutter.slots.is_empty()
    }

    /// The height of a line in pixels.
    pub fn height(&self) -> f32 {
        self.font.height() as f32 * self.zoom
    }

    /// How far a character moves the pen, in whole pixels.
    pub fn advance(&self, character: char) -> f32 {
        (self.font.glyph(character).advance() as f32 * self.zoom).round().max(0.0)
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    pub fn set_colors(&self, palette: &mut Palette) {
        palette.set(self.cutter.shades.first(), &self.colors);
    }

    /// Draws one of the prepared characters, with its cell's corner at `pen`.
    pub fn draw(&self, page: &mut Page, character: char, pen: Vec2) {
        let glyph = self.font.glyph(character);
        if let Some(sprite) = self.sprites.get(&address(glyph)) {
            let corner = pen + (glyph.offset().as_vec2() * self.zoom).round() - MARGIN;
            draw::sprite(page, sprite, corner, Blit::MASKED);
        }
    }

    /// Draws a character `stretch` times as large as usual.
    pub fn draw_stretched(&self, page: &mut Page, character: char, pen: Vec2, stretch: f32) {
        if stretch == 1.0 {
            return self.draw(page, character, pen);
        }
        let (glyph, zoom) = (self.font.glyph(character), self.zoom * stretch);
        let corner = (pen + (glyph.offset().as_vec2() * zoom).round() - MARGIN).round();
        self.cutter.draw(page, glyph, zoom, corner.as_ivec2());
    }
}

fn address(glyph: &Glyph) -> usize {
    std::ptr::from_ref(glyph).addr()
}

/// How far down its cell a glyph's ink ends.
fn ink_height(glyph: &Glyph) -> Option<f32> {
    let last = glyph.sprite().pixels().iter().rposition(|&index| index != 0)?;
    Some(((last / glyph.sprite().width()) as i32 + 1 + glyph.offset().y).max(1) as f32)
}
