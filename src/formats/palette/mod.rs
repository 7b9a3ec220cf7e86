//! Palette files. `.pal` stands for at least four formats, so only the content is believed.

mod gimp;
mod hex;
mod jasc;
mod picture;
mod raw;
mod riff;
#[cfg(test)]
pub(crate) mod tests;
mod triplets;

use anyhow::Result;

use super::picture::{decode, has_extension, has_signature as is_picture};
use super::{File, text};
use crate::vga::{Color, Dac, Ramp};

type Rgb = [u8; 3];

/// A palette as its file has it, in eight bits.
#[derive(Debug, PartialEq)]
pub(crate) struct PaletteFile {
    pub format: &'static str,
    /// Never empty.
    pub colors: Vec<Rgb>,
}

/// Reads a palette's colours, in the file's order: raw, ACT, RIFF, JASC, GIMP, Fractint or hex, or
/// those of a picture.
pub fn load_palette(file: &File) -> Result<Ramp> {
    Ok(Ramp::new(read(file)?.colors.into_iter().map(Color::from_rgb).collect::<Vec<_>>()))
}

pub(crate) fn read(file: &File) -> Result<PaletteFile> {
    let bytes = file.bytes();
    let (format, colors) = if is_picture(bytes) || (has_extension(file) && !has_signature(bytes)) {
        let decoded = decode(file, None)?;
        (decoded.format, picture::colors(decoded))
    } else {
        file.parse(parse)?
    };
    file.parse(|_| {
        anyhow::ensure!(!colors.is_empty(), "it has no colours");
        Ok(PaletteFile { format, colors })
    })
}

fn parse(bytes: &[u8]) -> Result<(&'static str, Vec<Rgb>)> {
    if riff::is_one(bytes) {
        return Ok(("RIFF", riff::parse(bytes)?));
    }
    let text = text::decode_loosely(bytes);
    Ok(if gimp::is_one(&text) {
        ("GIMP", gimp::parse(&text)?)
    } else if jasc::is_one(&text) {
        ("JASC", jasc::parse(&text)?)
    } else if is_binary(&text) || (raw::fits(bytes.len()) && !is_list(&text)) {
        raw::parse(bytes)?
    } else if hex::is_one(&text) && !triplets::is_one(&text) {
        ("hex", hex::parse(&text)?)
    } else {
        ("Fractint", widened(triplets::parse(&text)?))
    })
}

/// Whether the start of a file has a palette's signature.
pub(crate) fn has_signature(bytes: &[u8]) -> bool {
    let text = text::decode_loosely(&bytes[..bytes.len().min(4096)]);
    riff::is_one(bytes) || gimp::is_one(&text) || jasc::is_one(&text)
}

/// Whether a file of this length, that starts so, is a dump or a list of colours.
pub(crate) fn looks_like_one(start: &[u8], length: usize) -> bool {
    let text = text::decode_loosely(start);
    is_list(&text) || (raw::fits(length) && length <= start.len() && is_binary(&text))
}

fn is_binary(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace())
}

fn is_list(text: &str) -> bool {
    hex::is_one(text) || triplets::is_one(text)
}

/// The lines that aren't blank or comments, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::numbered_lines(text).filter(|(_, line)| !is_comment(line))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}

/// Colours with no channel above 63 were meant for the DAC.
fn widened(mut colors: Vec<Rgb>) -> Vec<Rgb> {
    let channels = colors.as_flattened_mut();
    if channels.iter().all(|&channel| channel <= Dac::MAX.level()) {
        channels.iter_mut().for_each(|channel| *channel = Dac::new(*channel).to_eight_bits());
    }
    colors
}
