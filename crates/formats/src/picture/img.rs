//! Bare sprites: a width, a height, and an index for each pixel.

use anyhow::{Result, ensure};
use mode13h_core::vga::{Color, PIXEL_ASPECT, Palette};

use super::decoded::{Decoded, check_size};
use crate::binary::Fields;

/// Tools of the time padded files to a whole record.
const MAX_PADDING: usize = 128;

/// Without a palette, a sprite gets the one that mode 13h starts with.
pub fn parse(bytes: &[u8], palette: Option<Vec<[u8; 3]>>) -> Result<Decoded> {
    let mut fields = Fields(bytes);
    let (width, height) = (fields.u16_le()?, fields.u16_le()?);
    check_size(width, height)?;
    let indices = fields.take(width * height)?;
    ensure!(fields.0.len() <= MAX_PADDING, "it is too long for a sprite of {width}x{height}");
    let palette = palette.unwrap_or_else(|| Palette::bios().colors().map(Color::to_rgb).into());
    let decoded = Decoded::from_indices("IMG", width, indices, palette, Some(0))?;
    Ok(Decoded { pixel_aspect: PIXEL_ASPECT, ..decoded })
}
