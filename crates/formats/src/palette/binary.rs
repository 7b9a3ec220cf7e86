//! The palettes that are binary: raw dumps, RIFF and ASE.

use anyhow::{Result, bail, ensure};
use glam::{Mat3, Vec3, vec3};
use mode13h_core::math::pow;
use mode13h_core::vga::Dac;

use super::Rgb;
use crate::binary::Fields;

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

/// Dumps of up to 256 colours, in six bits or eight, and Photoshop's ACT, which adds a count.
pub fn parse_raw(bytes: &[u8]) -> Result<(&'static str, Vec<Rgb>)> {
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

pub fn is_riff(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"PAL ")
}

/// Microsoft palettes: a RIFF file whose `data` chunk has a count and four bytes for each colour.
///
/// Writers get the sizes wrong, so the count is what is believed.
pub fn parse_riff(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut fields = Fields(bytes);
    fields.take(12)?;
    while fields.take(4)? != b"data" {
        let length = fields.u32_le()?;
        fields.take(length.saturating_add(length % 2))?;
    }
    let (_length, _version, count) = (fields.u32_le()?, fields.u16_le()?, fields.u16_le()?);
    let entries = fields.take(count * 4)?.as_chunks().0;
    Ok(entries.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect())
}

const COLOR_BLOCK: usize = 1;

pub fn is_ase(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ASEF")
}

/// Adobe Swatch Exchange: big-endian blocks, each a named colour or the start or end of a group.
pub fn parse_ase(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut fields = Fields(bytes);
    let (_signature_and_version, blocks) = (fields.take(8)?, fields.u32_be()?);
    let mut colors = Vec::new();
    for _ in 0..blocks {
        let (kind, length) = (fields.u16_be()?, fields.u32_be()?);
        let block = Fields(fields.take(length)?);
        if kind == COLOR_BLOCK {
            colors.push(color(block)?);
        }
    }
    Ok(colors)
}

fn color(mut block: Fields) -> Result<Rgb> {
    let name_length = block.u16_be()?;
    let (_name, model) = (block.take(2 * name_length)?, block.take(4)?.to_ascii_uppercase());
    let mut number = || block.array().map(f32::from_be_bytes);
    let rgb = match model.as_slice() {
        b"RGB " => vec3(number()?, number()?, number()?),
        b"GRAY" => Vec3::splat(number()?),
        // The file names no press, so the inks are taken to be perfect.
        b"CMYK" => (1.0 - vec3(number()?, number()?, number()?)) * (1.0 - number()?),
        b"LAB " => from_lab(100.0 * number()?, number()?, number()?),
        _ => bail!("a swatch isn't in RGB, CMYK, Lab or grey"),
    };
    Ok((rgb * 255.0).round().as_u8vec3().into())
}

/// Converts CIE Lab under D50 to sRGB, by the formulas of those two standards.
fn from_lab(lightness: f32, a: f32, b: f32) -> Vec3 {
    const D50_WHITE: Vec3 = vec3(0.96422, 1.0, 0.82521);
    const XYZ_TO_SRGB: Mat3 = Mat3::from_cols(
        vec3(3.133856, -0.978768, 0.071945),
        vec3(-1.616867, 1.916142, -0.228991),
        vec3(-0.490615, 0.033454, 1.405243),
    );
    // Below this, Lab's cube root gives way to a straight line.
    const KNEE: f32 = 6.0 / 29.0;
    let roots = (lightness + 16.0) / 116.0 + vec3(a / 500.0, 0.0, -b / 200.0);
    let xyz =
        roots.map(|t| if t > KNEE { t * t * t } else { 3.0 * KNEE * KNEE * (t - 4.0 / 29.0) });
    (XYZ_TO_SRGB * (xyz * D50_WHITE)).map(|light| {
        if light > 0.0031308 { 1.055 * pow(light, 1.0 / 2.4) - 0.055 } else { 12.92 * light }
    })
}
