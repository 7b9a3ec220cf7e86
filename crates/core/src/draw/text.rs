//! Lines of text.

use glam::{Vec2, vec2};

use super::sprite::combine;
use super::{Blit, Font};
use crate::vga::{Page, WIDTH};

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

#[cfg(test)]
mod tests {
    use glam::IVec2;

    use super::super::testing::*;
    use super::super::{Glyph, Sprite};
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
}
