//! Adobe Swatch Exchange: big-endian blocks, each a named colour or the start or end of a group.

use anyhow::{Result, bail};
use glam::{Mat3, Vec3, vec3};
use mode13h_core::math::pow;

use super::Rgb;
use crate::binary::Fields;

const COLOR_BLOCK: usize = 1;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ASEF")
}

pub fn parse(bytes: &[u8]) -> Result<Vec<Rgb>> {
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
