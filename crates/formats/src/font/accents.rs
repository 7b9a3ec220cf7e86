//! Accented letters, put together from a base letter and a combining mark.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::IVec2;
use mode13h_core::draw::{Glyph, Sprite};
use unicode_normalization::char::decompose_canonical;

const LATIN: RangeInclusive<char> = 'À'..='ɏ';
const GREEK: RangeInclusive<char> = 'Ά'..='ώ';
const CYRILLIC: RangeInclusive<char> = 'Ѐ'..='џ';

const CEDILLA: char = '\u{327}';
const OGONEK: char = '\u{328}';

/// Adds every Latin, Greek and Cyrillic letter whose parts are in `glyphs`, and takes the bare marks
/// out.
pub fn compose(glyphs: &mut BTreeMap<char, Glyph>) {
    for letter in [LATIN, GREEK, CYRILLIC].into_iter().flatten() {
        if let Some(glyph) = composed(letter, glyphs) {
            glyphs.entry(letter).or_insert(glyph);
        }
    }
    glyphs.retain(|character, _| !('\u{300}'..='\u{36F}').contains(character));
}

fn composed(letter: char, glyphs: &BTreeMap<char, Glyph>) -> Option<Glyph> {
    let mut parts = Vec::new();
    decompose_canonical(letter, |part| parts.push(part));
    let (base, mark) = match parts[..] {
        // The second is the Cyrillic letter, which loses its dot in the same way.
        ['i' | '\u{456}', mark] if mark != OGONEK => ('ı', mark),
        ['j', mark] => ('ȷ', mark),
        // Romanian's comma below is close enough to a cedilla at these sizes.
        [base, '\u{326}'] => (base, CEDILLA),
        [base, mark] => (base, mark),
        _ => return None,
    };
    let (base, accent) = (glyphs.get(&base)?, glyphs.get(&mark)?);
    let ((base_low, base_high), (low, high)) = (ink_bounds(base)?, ink_bounds(accent)?);
    let centred = (base_low.x + base_high.x - low.x - high.x).div_euclid(2);
    let shift = match mark {
        CEDILLA => IVec2::new(centred, base_high.y - low.y),
        OGONEK => IVec2::new(base_high.x - high.x, base_high.y - low.y),
        _ => IVec2::new(centred, base_low.y - 1 - high.y),
    };
    let corner = base_low.min(low + shift);
    let size = (base_high.max(high + shift) - corner).as_usizevec2();
    let sprite = Sprite::from_fn(size.x, size.y, |x, y| {
        let at = corner + IVec2::new(x as i32, y as i32);
        ink(base, at) | ink(accent, at - shift)
    });
    Some(Glyph::new(sprite, corner, base.advance()))
}

fn ink(glyph: &Glyph, at: IVec2) -> u8 {
    let at = at - glyph.offset();
    glyph.sprite().get(at.x, at.y)
}

/// The top left of a glyph's ink, and one past its bottom right.
fn ink_bounds(glyph: &Glyph) -> Option<(IVec2, IVec2)> {
    let width = glyph.sprite().width() as i32;
    let inked = (0..).zip(glyph.sprite().pixels()).filter(|(_, index)| **index != 0);
    let points = inked.map(|(place, _)| glyph.offset() + IVec2::new(place % width, place / width));
    points.map(|at| (at, at + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
