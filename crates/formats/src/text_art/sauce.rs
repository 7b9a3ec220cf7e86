//! SAUCE, the record at the end of a piece of art that says who drew it and how to show it.

use std::ops::Range;

use oem_cp::code_table::DECODING_TABLE_CP437;

use super::art::TextFont;
use crate::font::charset::{self, Charset};

const LENGTH: usize = 128;
const TITLE: Range<usize> = 7..42;
const AUTHOR: Range<usize> = 42..62;
const GROUP: Range<usize> = 62..82;
const DATA_TYPE: usize = 94;
const WIDTH: usize = 96;
const COMMENT_LINES: usize = 104;
const FLAGS: usize = 105;
const FONT: Range<usize> = 106..LENGTH;
/// This data type is a stream of characters. The others give the width and flags other meanings.
const CHARACTERS: u8 = 1;
const COMMENT_MARK: &[u8] = b"COMNT";
const COMMENT_LINE: usize = 64;

/// A SAUCE record. Its texts may be empty.
#[derive(Debug, Default)]
pub struct Sauce {
    /// The work's title.
    pub title: String,
    /// Who drew it.
    pub author: String,
    /// The group that released it.
    pub group: String,
    pub(crate) columns: Option<usize>,
    /// Whether the blink bit brightens the background instead.
    pub has_ice_colors: bool,
    pub(crate) font_name: String,
}

impl Sauce {
    /// The art itself, and its record if it has one.
    pub fn split(bytes: &[u8]) -> (&[u8], Option<Self>) {
        let parts = bytes.split_last_chunk::<LENGTH>();
        let Some((body, record)) = parts.filter(|(_, record)| record.starts_with(b"SAUCE")) else {
            return (bytes, None);
        };
        let comments = COMMENT_MARK.len() + COMMENT_LINE * usize::from(record[COMMENT_LINES]);
        let (art, comments) = body.split_at(body.len().saturating_sub(comments));
        let words = |field: Range<usize>| {
            let text = oem_cp::decode_string_complete_table(&record[field], &DECODING_TABLE_CP437);
            text.replace(char::is_control, " ").trim().to_owned()
        };
        let is_text = record[DATA_TYPE] == CHARACTERS;
        let columns = usize::from(u16::from_le_bytes([record[WIDTH], record[WIDTH + 1]]));
        let sauce = Self {
            title: words(TITLE),
            author: words(AUTHOR),
            group: words(GROUP),
            columns: (is_text && columns > 0).then_some(columns),
            has_ice_colors: is_text && record[FLAGS] & 1 != 0,
            font_name: if is_text { words(FONT) } else { String::new() },
        };
        (if comments.starts_with(COMMENT_MARK) { art } else { body }, Some(sauce))
    }

    /// The font and its characters, from a name such as `IBM VGA50 866` or `Amiga Topaz 2+`. Gives
    /// `None` if SAUCE defines the name and we lack those characters.
    pub(crate) fn font(&self) -> Option<(TextFont, Charset)> {
        let sign = |code: char| match code {
            '\x7F' => '▒',
            // An Amiga shows a box for these, as we do for a character that we lack.
            '\u{80}'..='\u{9F}' => char::REPLACEMENT_CHARACTER,
            _ => code,
        };
        let latin_1 = || ('\0'..='\u{FF}').map(sign).collect();
        match self.font_name.split(' ').collect::<Vec<_>>()[..] {
            ["Amiga", ..] => Some((TextFont::Amiga, latin_1())),
            ["IBM", card, ref page @ ..] => {
                let is_low = matches!(card, "VGA50" | "EGA43");
                let signs = match *page.first().unwrap_or(&"437") {
                    "819" => latin_1(),
                    page => charset::code_page(page.parse().ok()?)?,
                };
                Some((if is_low { TextFont::Vga50 } else { TextFont::Vga }, signs))
            }
            ["C64" | "Atari", ..] => None,
            // Before the record named a font, these bytes were filler.
            _ => Some((TextFont::Vga, charset::standard())),
        }
    }
}
