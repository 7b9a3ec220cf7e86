//! Which character each glyph is, in the fonts that only number them.

use std::collections::BTreeMap;

use glam::IVec2;
use mode13h_core::draw::{Glyph, Sprite};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;

use super::FontSettings;
use crate::File;

/// What a PC shows for the control codes.
const SIGNS: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

/// The character of each glyph in turn, or NUL.
pub type Charset = Vec<char>;

pub fn code_page(number: u16) -> Option<Charset> {
    let table = DECODING_TABLE_CP_MAP.get(&number)?;
    let upper = (128..=255).filter_map(|code| table.decode_string_lossy(&[code]).chars().next());
    Some(SIGNS.chars().chain(' '..='~').chain(['⌂']).chain(upper).collect())
}

/// The standard set is that of the PC's own ROM.
pub fn standard() -> Charset {
    code_page(437).unwrap_or_default()
}

/// The user's own list, in which line ends are only for the eye, or the code page that they name.
pub fn given(settings: &FontSettings) -> Option<Charset> {
    let text = settings.characters.as_deref()?;
    let named = text.to_ascii_lowercase().strip_prefix("cp").and_then(|n| n.parse().ok());
    let listed = || text.chars().filter(|c| !c.is_control()).collect();
    Some(named.and_then(code_page).unwrap_or_else(listed))
}

/// Dumps are often named for their code page, as `cp866-8x16` is.
pub fn of_dump(file: &File, settings: &FontSettings) -> Charset {
    let name = file.path().file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let named = || code_page(name.split_once("cp")?.1.get(..3)?.parse().ok()?);
    given(settings).or_else(named).unwrap_or_else(standard)
}

/// Pairs characters with their cells. A blank cell is a glyph that the font lacks.
pub fn glyphs(cells: impl IntoIterator<Item = (char, Sprite)>) -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::new();
    for (character, mut sprite) in cells {
        let (advance, is_blank) = (sprite.width() as i32, sprite.pixels().iter().all(|&p| p == 0));
        if character == ' ' {
            // In a list of characters, spaces also stand for the cells to pass over.
            sprite = Sprite::default();
        } else if is_blank || character.is_control() {
            continue;
        }
        glyphs.entry(character).or_insert(Glyph::new(sprite, IVec2::ZERO, advance));
    }
    glyphs
}
