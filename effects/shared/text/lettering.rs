//! Metal letters from a font of plain ink.
//!
//! The face is a gradient with a hard step in it, like a horizon in chrome. An edge with paper
//! above or to its left catches the light, and the opposite edges are in shade. A font that has
//! colours of its own keeps them.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, vec2};
use mode13h::draw::{self, Blit, Font, Glyph, Reduction, Sprite};
use mode13h::math::lerp;
use mode13h::vga::{Color, Page, Palette, Ramp, Shades};

use super::silhouette::is_ink;

/// Each glyph has this much paper around it, for its dark border.
const MARGIN: f32 = 1.0;

pub struct Lettering {
    font: Arc<Font>,
    zoom: f32,
    shades: Shades,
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
        let cap_height = ink_height(font.glyph('H')).unwrap_or(font.height() as f32) * zoom;
        let mut sprites = HashMap::new();
        for glyph in text.chars().map(|character| font.glyph(character)) {
            sprites.entry(address(glyph)).or_insert_with(|| match own.slots() {
                [] => bevelled(glyph, zoom, cap_height, shades),
                slots => enlarged(glyph, zoom, |at| {
                    let index =
                        usize::from(glyph.sprite().get(at.x.floor() as i32, at.y.floor() as i32));
                    slots
                        .get(index)
                        .filter(|_| index > 0)
                        .map_or(0, |&slot| shades.nth(slot.into()))
                }),
            });
        }
        Self { font, zoom, shades, colors, sprites }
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
        palette.set(self.shades.first(), &self.colors);
    }

    /// Draws one of the prepared characters, with its cell's corner at `pen`.
    pub fn draw(&self, page: &mut Page, character: char, pen: Vec2) {
        let glyph = self.font.glyph(character);
        if let Some(sprite) = self.sprites.get(&address(glyph)) {
            let corner = pen + (glyph.offset().as_vec2() * self.zoom).round() - MARGIN;
            draw::sprite(page, sprite, corner, Blit::MASKED);
        }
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

/// A sprite with a margin, from the index at each point of the glyph.
fn enlarged(glyph: &Glyph, zoom: f32, index: impl Fn(Vec2) -> u8) -> Sprite {
    let size = (glyph.sprite().size() * zoom + 2.0 * MARGIN).ceil();
    Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
        index((vec2(x as f32, y as f32) + 0.5 - MARGIN) / zoom)
    })
}

fn bevelled(glyph: &Glyph, zoom: f32, cap_height: f32, shades: Shades) -> Sprite {
    let shape = enlarged(glyph, zoom, |at| is_ink(glyph.sprite(), at).into());
    // Thin strokes have no room for a bevel.
    let bevel = (cap_height / 16.0) as i32;
    Sprite::from_fn(shape.width(), shape.height(), |x, y| {
        let paper = |dx: i32, dy: i32| shape.get(x as i32 + dx, y as i32 + dy) == 0;
        if paper(0, 0) {
            let touches_ink =
                [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, -1)].iter().any(|&(x, y)| !paper(x, y));
            return if touches_ink { shades.first() } else { 0 };
        }
        let down = (y as f32 - MARGIN + glyph.offset().y as f32 * zoom) / cap_height;
        let face = match down {
            _ if bevel == 0 => lerp(1.0, 0.62, down),
            ..0.5 => lerp(0.92, 0.68, down * 2.0),
            _ => lerp(0.5, 0.82, (down * 2.0 - 1.0).min(1.0)),
        };
        let edge = |dx, dy| (1..=bevel).any(|step| paper(dx * step, dy * step));
        shades.at(if edge(0, -1) {
            1.0
        } else if edge(0, 1) {
            0.3
        } else if edge(-1, 0) {
            face + 0.16
        } else if edge(1, 0) {
            face - 0.27
        } else {
            face
        })
    })
}
