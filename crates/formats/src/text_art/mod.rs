//! ANSI art, NFO and DIZ files: what a text screen shows as their bytes arrive.

mod art;
mod sauce;
mod terminal;

use anyhow::{Result, ensure};
pub use art::{TextArt, TextCell};
use encoding_rs::Encoding;
pub use sauce::Sauce;
use terminal::Console;

use super::font::charset;
use super::text::MAX_BYTES;
use super::{File, unread};

const USUAL_COLUMNS: usize = 80;
const MAX_COLUMNS: usize = 320;
const END_OF_FILE: char = '\x1A';

pub(crate) fn has_extension(file: &File) -> bool {
    matches!(file.extension().as_str(), "ans" | "asc" | "diz" | "ice" | "nfo")
}

/// Reads ANSI art or plain text of up to 1 MB, 320 columns and 10,000 rows.
pub fn load_text_art(file: &File) -> Result<TextArt> {
    unread::refuse(file)?;
    file.parse(|bytes| {
        ensure!(bytes.len() <= MAX_BYTES, "it is over the limit of 1 MB for text art");
        let (body, sauce) = Sauce::split(bytes);
        let sauce = sauce.unwrap_or_default();
        let text = decode(body);
        let is_plain = !text.contains('\x1B');
        let text = if is_plain { text.trim_end() } else { &text };
        // A DIZ is narrower than the screen, and seldom says by how much.
        let longest = text.split(['\r', '\n']).map(|line| line.chars().count()).max();
        let own_width = longest.filter(|_| is_plain && file.extension() == "diz");
        let columns = sauce.columns.unwrap_or(own_width.unwrap_or(usize::MAX).min(USUAL_COLUMNS));
        ensure!(columns <= MAX_COLUMNS, "it has {columns} columns; the limit is {MAX_COLUMNS}");
        let art = Console::new(columns.max(1), sauce.has_ice_colors, is_plain).print(text)?;
        ensure!(art.rows() > 0, "it draws nothing");
        Ok(art)
    })
}

/// Code page 437 can be valid UTF-8 by chance, but then it doesn't spell lines or blocks.
fn decode(bytes: &[u8]) -> String {
    let has_blocks = |text: &str| text.contains(|sign| ('─'..='■').contains(&sign));
    let text = if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok_and(has_blocks)
    {
        encoding_rs::UTF_8.decode(bytes).0.into_owned()
    } else {
        let signs = charset::standard();
        let sign = |&byte: &u8| match byte {
            b'\t' | b'\n' | b'\r' | 0x1A | 0x1B => char::from(byte),
            _ => signs.get(usize::from(byte)).copied().unwrap_or(' '),
        };
        bytes.iter().map(sign).collect()
    };
    let text = text.split(END_OF_FILE).next().unwrap_or_default();
    // Where there are line feeds, a return by itself goes back to print over the line.
    if text.contains('\n') { text.into() } else { text.replace('\r', "\n") }
}
