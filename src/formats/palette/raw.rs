//! Dumps of 256 colours, in six bits or eight, and Photoshop's ACT, which adds a count.

use anyhow::{Result, ensure};

use super::{Rgb, widened};

const BYTES: usize = 768;
const ACT_BYTES: usize = BYTES + 4;

/// Doom keeps several palettes in a row, and the first is the plain one.
pub fn fits(length: usize) -> bool {
    length == ACT_BYTES || (length > 0 && length.is_multiple_of(BYTES))
}

pub fn parse(bytes: &[u8]) -> Result<(&'static str, Vec<Rgb>)> {
    // Sixteen-colour programs saved only their sixteen.
    ensure!(
        fits(bytes.len()) || bytes.len() == 48,
        "it isn't a palette that can be read; a raw one has {BYTES} bytes, not {}",
        bytes.len()
    );
    let mut colors: Vec<Rgb> = bytes.as_chunks().0.iter().copied().take(256).collect();
    if let Some(&[high, low, _, _]) = bytes.get(BYTES..) {
        let count = u16::from_be_bytes([high, low]);
        colors.truncate(if count == 0 { 256 } else { count.into() });
        return Ok(("ACT", colors));
    }
    Ok(("raw", widened(colors)))
}
