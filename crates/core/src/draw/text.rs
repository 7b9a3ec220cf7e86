//! Text in bitmap fonts, and the fallbacks for a character that a font lacks.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, vec2};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::sprite::combine;
use super::{Blit, Sprite};
use crate::vga::{Color, Page, WIDTH};

/// Draws one line of text in one colour.
pub fn text(page: &mut Page, font: &Font, text: &str, top_left: Vec2, color: u8) {
    let mut pen = top_left;
    for glyph in text.chars().map(|character| font.glyph(character)) {
        if pen.x >= (WIDTH + font.height()) as f32 {
            break;
        }
        let at = pen + glyph.offset().as_vec2();
        let ink = |below, index| if index == 0 { below } else { color };
        combine(page, glyph.sprite(), at, Blit::MASKED, ink);
        pen.x += glyph.advance() as f32;
    }
}

/// Draws text in `colors.0` with a border of `colors.1`, which keeps it legible over anything.
pub fn outlined_text(page: &mut Page, font: &Font, line: &str, top_left: Vec2, colors: (u8, u8)) {
    for (x, y) in [(0.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        text(page, font, line, top_left + vec2(x, y), colors.1);
    }
    text(page, font, line, top_left, colors.0);
}

/// The picture of one character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    sprite: Sprite,
    offset: IVec2,
    advance: i32,
}

impl Glyph {
    /// A glyph from its [sprite](Self::sprite), [offset](Self::offset) and [advance](Self::advance).
    pub fn new(sprite: Sprite, offset: IVec2, advance: i32) -> Self {
        Self { sprite, offset, advance }
    }

    /// In the glyph's pixels, 0 is paper. Other indices are ink, or places in [`Font::colors`].
    #[inline]
    pub fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// Where the sprite goes, from the top left of the character's cell. Accents may rise above it.
    #[inline]
    pub fn offset(&self) -> IVec2 {
        self.offset
    }

    /// How far to the right the next character starts.
    #[inline]
    pub fn advance(&self) -> i32 {
        self.advance
    }
}

/// A set of glyphs of one height.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    height: usize,
    glyphs: BTreeMap<char, Glyph>,
    colors: Vec<Color>,
    missing: Glyph,
    invisible: Glyph,
}

impl Font {
    /// A font of plain ink, or one with its own `colors`.
    pub fn new(height: usize, mut glyphs: BTreeMap<char, Glyph>, colors: Vec<Color>) -> Self {
        let width = glyphs.get(&'H').map_or(height, |glyph| glyph.advance.max(0) as usize).max(3);
        glyphs.entry(' ').or_insert(Glyph { advance: width as i32, ..Glyph::default() });
        let brightest = (1..colors.len()).max_by_key(|&i| colors[i].distance(Color::BLACK));
        let missing = hollow_box(width, height, brightest.unwrap_or(1) as u8);
        Self { height, glyphs, colors, missing, invisible: Glyph::default() }
    }

    /// The height of a character's cell.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The colour of each index in the glyphs of a colour font; empty for a font of plain ink.
    #[inline]
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The characters that it has glyphs for, in order.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.glyphs.keys().copied()
    }

    /// The glyph for `character`. Failing that: its other case, its unaccented letter, or a box.
    pub fn glyph(&self, character: char) -> &Glyph {
        self.faithful_glyph(character)
            .or_else(|| self.faithful_glyph(unaccented(character)))
            .unwrap_or(&self.missing)
    }

    /// The width of a line of text in pixels.
    pub fn width(&self, text: &str) -> usize {
        text.chars().map(|character| self.glyph(character).advance.max(0) as usize).sum()
    }

    /// Whether `character` loses its accent or shows as a box.
    pub fn lacks(&self, character: char) -> bool {
        // The capital of ß is two letters, and only the first would show.
        let is_halved = character.to_uppercase().len() > 1 && !self.glyphs.contains_key(&character);
        is_halved || self.faithful_glyph(character).is_none()
    }

    fn faithful_glyph(&self, character: char) -> Option<&Glyph> {
        let exact = |character| self.glyphs.get(&character);
        // Joiners, soft hyphens and emoji selectors have no picture in any font.
        if matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}') {
            return Some(&self.invisible);
        }
        exact(character)
            .or_else(|| character.to_uppercase().chain(character.to_lowercase()).find_map(exact))
            .or_else(|| exact(look_alike(character)))
    }
}

/// The plain sign that can stand for a typographic one, or for an emoji.
fn look_alike(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | '′' | '´' | 'ʼ' | '΄' => '\'',
        '“' | '”' | '„' | '″' | '«' | '»' => '"',
        '‐'..='―' | '−' => '-',
        '❤' | '♡' | '❣' | '❥' | '💓' | '💕'..='💟' => '♥',
        '🖤' | '🤍' | '🤎' | '🧡' | '🩵'..='🩷' => '♥',
        '☆' | '⭐' | '🌟' | '✨' | '💫' | '✦' | '✧' | '✩'..='✰' => '★',
        '♩' | '♫' | '♬' | '🎵' | '🎶' => '♪',
        '☻' | '🙂' | '😀'..='😆' | '😉' | '😊' | '😍' | '🥰' | '🥳' => '☺',
        '…' | '·' | '•' => '.',
        space if space.is_whitespace() => ' ',
        other => other,
    }
}

fn unaccented(character: char) -> char {
    // Unicode has no decomposition for letters with a stroke.
    const STROKED: [&str; 2] = ["ØøŁłĐđÐðĦħŦŧı", "OoLlDdDdHhTti"];
    if let Some((_, plain)) = STROKED[0].chars().zip(STROKED[1].chars()).find(|p| p.0 == character)
    {
        return plain;
    }
    if is_combining_mark(character) {
        return '\u{200B}';
    }
    let mut base = None;
    decompose_compatible(character, |part| base = base.or(Some(part)));
    base.unwrap_or(character)
}

fn hollow_box(advance: usize, height: usize, ink: u8) -> Glyph {
    let stroke = (height / 10).max(1);
    let (width, height) = (advance.saturating_sub(stroke), height - height / 6);
    let sprite = Sprite::from_fn(width, height, |x, y| {
        let from_edge = x.min(y).min(width - 1 - x).min(height - 1 - y);
        ink * u8::from(from_edge < stroke)
    });
    Glyph::new(sprite, IVec2::ZERO, advance as i32)
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    fn font() -> Font {
        let glyph =
            |art, y, advance| Glyph::new(Sprite::from_art(art, ".#"), IVec2::Y * y, advance);
        Font::new(3, [('L', glyph("#. #. ##", 0, 3)), ('.', glyph("#", 2, 2))].into(), Vec::new())
    }

    #[test]
    fn glyphs_advance_by_their_own_width_and_clip() {
        let art = "
            ....2.
            ....2.
            2.2.22";
        assert_draws(art, |page| {
            text(page, &font(), "L.l", vec2(-1.0, 0.0), 2);
            text(page, &font(), "L", vec2(f32::NAN, 0.0), 3);
        });
        assert_eq!(font().width("L.l"), 8);
    }

    #[test]
    fn an_outline_surrounds_the_ink() {
        let art = "
            .2.
            2#2
            .22";
        assert_draws(art, |page| outlined_text(page, &font(), ".", vec2(1.0, -1.0), (1, 2)));
    }

    #[test]
    fn an_emoji_shows_as_its_plain_sign() {
        let glyph = |advance| Glyph::new(Sprite::default(), IVec2::ZERO, advance);
        let font = Font::new(8, "♥★♪☺♫".chars().zip((1..).map(glyph)).collect(), Vec::new());
        let advances: Vec<_> =
            "❤💖💙⭐🌟☆🎵🎶🙂😊😀♫".chars().map(|c| font.glyph(c).advance).collect();
        assert_eq!(advances, [1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5]);
        assert!(font.lacks('💔') && font.lacks('😢'));
    }

    #[test]
    fn missing_characters_fall_back_in_order() {
        let glyph = |advance| Glyph::new(Sprite::default(), IVec2::ZERO, advance);
        let glyphs = [('E', glyph(1)), ('É', glyph(2)), ('\'', glyph(3)), ('L', glyph(4))];
        let font = Font::new(8, glyphs.into(), Vec::new());
        let advances = ['e', 'é', 'è', '’', 'ł', '\u{301}', '\t'].map(|c| font.glyph(c).advance);
        assert_eq!(advances, [1, 2, 1, 3, 4, 0, 8]);
        assert_eq!(['é', '’', 'è', '☃'].map(|c| font.lacks(c)), [false, false, true, true]);
        assert_eq!(font.glyph('☃').sprite().get(0, 0), 1);
    }
}
