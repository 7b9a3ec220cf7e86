//! Font files.

mod accents;
mod art;

use anyhow::Result;

use super::{File, text};
use crate::draw::Font;

/// Reads a font.
pub fn load_font(file: &File) -> Result<Font> {
    file.parse(|bytes| art::parse(&text::decode(bytes)?))
}
