//! Palette files.

mod gimp;

use anyhow::Result;

use super::{File, text};
use crate::vga::{Color, Ramp};

/// Reads a palette's colours, in the file's order.
pub fn load_palette(file: &File) -> Result<Ramp> {
    let colors = file.parse(|bytes| gimp::parse(&text::decode_loosely(bytes)))?;
    Ok(Ramp::new(colors.into_iter().map(Color::from_rgb).collect::<Vec<_>>()))
}
