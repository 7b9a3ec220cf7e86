//! Dumps of a video card's font: 256 glyphs, eight pixels wide, a byte to a row.

use anyhow::{Context, Result};
use mode13h_core::draw::Font;

use super::{FontFile, bitmap, charset};

const WIDTH: usize = 8;

/// Only the length tells the height. The BIOS's own 8x8 font stops at 128 glyphs.
pub fn height(length: usize) -> Option<usize> {
    match length {
        1024 => Some(8),
        1280..=8192 if length.is_multiple_of(256) => Some(length / 256),
        _ => None,
    }
}

pub fn parse(bytes: &[u8], characters: &[char]) -> Result<FontFile> {
    // Every font has an empty row somewhere, and no text has a NUL.
    let height = height(bytes.len()).filter(|_| bytes.contains(&0)).context(
        "it isn't a TrueType, PSF, BDF or text-art font, a picture, or a dump of 256 glyphs 8 pixels wide",
    )?;
    let cells = bytes.chunks(height).map(|rows| bitmap(rows, WIDTH, height));
    let font = Font::new(height, charset::glyphs(characters.iter().copied().zip(cells)), vec![]);
    Ok(FontFile { format: "raw", width: WIDTH, glyphs: bytes.len() / height, font })
}
