//! Font files.

mod accents;
mod art;
mod bdf;
pub(super) mod charset;
mod coverage;
mod grid;
mod lines;
mod outline;
#[cfg(test)]
mod outline_tests;
mod psf;
mod raw;
mod sheet;
#[cfg(test)]
pub mod tests;

use anyhow::{Result, ensure};
use glam::UVec2;
use mode13h_core::draw::{Font, Sprite};

use super::{File, picture, text};

/// The most pixels a glyph may measure either way.
pub(crate) const LARGEST: usize = 200;

/// What a sheet or a raw dump leaves unsaid.
#[derive(Clone, Debug, Default)]
pub struct FontSettings {
    /// The size of a sheet's cells, or of an outline font's em.
    pub cell: Option<UVec2>,
    /// The characters in the order of the glyphs, or a code page such as `cp866`.
    pub characters: Option<String>,
}

/// A font, and what its file says of it.
#[derive(Debug, PartialEq)]
pub struct FontFile {
    pub format: &'static str,
    pub width: usize,
    /// How many the file holds, blank ones too.
    pub glyphs: usize,
    pub font: Font,
}

/// Reads a raw, PSF, BDF, TrueType or text-art font, gzipped or not, or a sheet in one of the usual layouts.
pub fn load_font(file: &File) -> Result<Font> {
    Ok(read(file, &FontSettings::default())?.font)
}

pub fn read(file: &File, settings: &FontSettings) -> Result<FontFile> {
    let file = &*file.unpacked()?;
    super::unread::refuse(file)?;
    let bytes = file.bytes();
    if picture::has_signature(bytes) || (picture::has_extension(file) && !has_signature(bytes)) {
        let decoded = picture::decode(file, None)?;
        return file.parse(|_| sheet::cut(decoded, settings));
    }
    let start = opening(bytes);
    if psf::is_one(bytes) {
        file.parse(|bytes| psf::parse(bytes, &charset::of_dump(file, settings)))
    } else if outline::is_one(bytes) {
        file.parse(|bytes| outline::parse(bytes, settings))
    } else if bdf::is_one(&start) {
        bdf::parse(file)
    } else if art::is_one(&start) {
        let font = art::parse(file)?;
        let glyphs = font.characters().count();
        Ok(FontFile { format: "text art", width: font.width("H"), glyphs, font })
    } else {
        file.parse(|bytes| raw::parse(bytes, &charset::of_dump(file, settings)))
    }
}

/// Whether the start of a file has a font's signature.
pub(crate) fn has_signature(bytes: &[u8]) -> bool {
    let start = opening(bytes);
    psf::is_one(bytes) || outline::is_one(bytes) || bdf::is_one(&start) || art::is_one(&start)
}

/// Whether a file of this length, that starts so, is a dump: the glyph of the space is blank.
pub(crate) fn looks_raw(start: &[u8], length: usize) -> bool {
    let space = raw::height(length).and_then(|height| start.get(32 * height..33 * height));
    space.is_some_and(|rows| rows.iter().all(|&row| row == 0))
}

fn opening(bytes: &[u8]) -> String {
    text::decode_loosely(&bytes[..bytes.len().min(4096)])
}

fn check_size(width: usize, height: usize) -> Result<()> {
    let fits = [width, height].iter().all(|side| (1..=LARGEST).contains(side));
    ensure!(fits, "its glyphs are {width}x{height}, and must be 1 to {LARGEST} pixels each way");
    Ok(())
}

/// Rows of whole bytes, with the leftmost pixel in the top bit.
fn bitmap(bytes: &[u8], width: usize, height: usize) -> Sprite {
    let byte = |x: usize, y: usize| bytes.get(y * width.div_ceil(8) + x / 8).unwrap_or(&0);
    Sprite::from_fn(width, height, |x, y| byte(x, y) >> (7 - x % 8) & 1)
}
