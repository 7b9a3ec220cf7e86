//! Dumps of up to 256 colours, in six bits or eight, and Photoshop's ACT, which adds a count.

use anyhow::{Result, ensure};
use mode13h_core::vga::Dac;

use super::Rgb;

const BYTES: usize = 768;
const ACT_BYTES: usize = BYTES + 4;

/// Whether a file of this length could hold all 256 colours. Doom keeps several palettes in a row,
/// and the first is the plain one.
pub fn is_full(length: usize) -> bool {
    length == ACT_BYTES || (length > 0 && length.is_multiple_of(BYTES))
}

/// Whether a file of this length could hold fewer than 256 colours.
pub fn is_short(length: usize) -> bool {
    length < BYTES && length.is_multiple_of(3)
}

pub fn parse(bytes: &[u8]) -> Result<(&'static str, Vec<Rgb>)> {
    ensure!(
        is_full(bytes.len()) || is_short(bytes.len()),
        "it isn't a palette that can be read; a raw one has 3 bytes for each of up to 256 \
         colours, and this has {} bytes",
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

/// Colours with no channel above 63 were meant for the DAC, and are widened to eight bits.
pub fn widened(mut colors: Vec<Rgb>) -> Vec<Rgb> {
    let channels = colors.as_flattened_mut();
    if channels.iter().all(|&channel| channel <= Dac::MAX.level()) {
        channels.iter_mut().for_each(|channel| *channel = Dac::new(*channel).to_eight_bits());
    }
    colors
}
