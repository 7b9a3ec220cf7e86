//! Deluxe Paint pictures: the Amiga's ILBM, in bit planes, and the PC's PBM, a byte to a pixel.
//!
//! They are read here because colour cycling needs the indices and the ranges, which a decoder to RGB
//! drops.

use anyhow::{Context, Result, bail, ensure};
use image::GrayImage;

use super::cycle::Cycle;
use super::decoded::{Decoded, check_size};
use crate::binary::Fields;

const MASK_PLANE: u8 = 1;
const MASK_COLOR: u8 = 2;
const HOLD_AND_MODIFY: usize = 0x800;
const HALF_BRIGHT: usize = 0x80;
const HIGH_RESOLUTION: usize = 0x8000;
const INTERLACED: usize = 0x4;
/// Deluxe Paint saves this rate for a range that doesn't cycle.
const IDLE_RATE: usize = 36;
/// A cycling rate of this much is a step in each sixtieth of a second.
const FULL_RATE: f64 = 16384.0;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"FORM") && matches!(bytes.get(8..12), Some(b"ILBM" | b"PBM "))
}

pub fn parse(bytes: &[u8]) -> Result<Decoded> {
    ensure!(is_one(bytes), "it isn't an ILBM or PBM picture");
    let is_planar = &bytes[8..12] == b"ILBM";
    let format = if is_planar { "ILBM" } else { "PBM" };
    let chunks = Chunks::read(Fields(&bytes[12..]))?;
    let header = chunks.header.context("it has no BMHD chunk, or is cut short")?;
    let body = chunks.body.context("it has no BODY chunk, or is cut short")?;
    let Header { width, height, planes, .. } = header;
    check_size(width, height)?;
    let is_deep = is_planar && matches!(planes, 24 | 32);
    let mode = chunks.mode.unwrap_or_else(|| unstated_mode(planes, chunks.palette));
    let pixel_aspect = header.pixel_aspect.unwrap_or_else(|| pixel_aspect_of(mode));
    let shaped = |decoded| Decoded { pixel_aspect, ..decoded }.painted_on_a_monitor();
    ensure!(is_deep || (1..=8).contains(&planes), "pictures of {planes} planes can't be read");

    let stored_planes = planes + usize::from(header.masking == MASK_PLANE);
    let plane_bytes = width.div_ceil(16) * 2;
    let row_bytes = if is_planar { plane_bytes * stored_planes } else { width.next_multiple_of(2) };
    let body = unpack(Fields(body), header.compression, row_bytes * height)?;
    let rows = body.chunks(row_bytes);
    let gather = |row: &[u8], x: usize| {
        let bit = |plane: usize| u32::from(row[plane * plane_bytes + x / 8] >> (7 - x % 8) & 1);
        (0..planes).fold(0, |value, plane| value | bit(plane) << plane)
    };
    let values = rows.flat_map(|row| {
        (0..width).map(move |x| if is_planar { gather(row, x) } else { row[x].into() })
    });
    if is_deep {
        let pixels = values.map(|value| (value | 0xFF << 24).to_le_bytes()).collect();
        return Ok(shaped(Decoded::from_rgba(format, width, pixels)?));
    }

    let indices: Vec<u8> = values.map(|value| value as u8).collect();
    let palette = full_palette(chunks.palette, planes, mode);
    if mode & HOLD_AND_MODIFY != 0 && planes >= 5 {
        let rows = indices.chunks(width).flat_map(|row| hold_and_modify(row, &palette, planes));
        return Ok(shaped(Decoded::from_rgba(format, width, rows.collect())?));
    }
    // A mask plane is the painter's stencil more often than it is transparency.
    let transparent = (header.masking == MASK_COLOR).then_some(header.transparent);
    let decoded = Decoded::from_indices(format, width, &indices, palette, transparent)?;
    let indices = GrayImage::from_raw(width as u32, height as u32, indices);
    let cycling = indices.filter(|_| !chunks.cycles.is_empty()).map(|all| (all, chunks.cycles));
    Ok(shaped(Decoded { cycling, ..decoded }))
}

/// Early programs wrote no CAMG chunk. The Amiga of their day had no plain mode of six planes, so
/// those are HAM, unless the palette is too long for HAM to use.
fn unstated_mode(planes: usize, palette: &[[u8; 3]]) -> usize {
    if planes == 6 && palette.len() <= 16 { HOLD_AND_MODIFY } else { 0 }
}

/// High resolution halves a pixel's width, and interlacing halves its height.
fn pixel_aspect_of(mode: usize) -> f32 {
    let halved = |flag: usize| if mode & flag == 0 { 1.0 } else { 0.5 };
    halved(INTERLACED) / halved(HIGH_RESOLUTION)
}

#[derive(Default)]
struct Chunks<'a> {
    header: Option<Header>,
    palette: &'a [[u8; 3]],
    /// The Amiga's display mode.
    mode: Option<usize>,
    cycles: Vec<Cycle>,
    body: Option<&'a [u8]>,
}

impl<'a> Chunks<'a> {
    fn read(mut fields: Fields<'a>) -> Result<Self> {
        let mut chunks = Self::default();
        while let (Ok(name), Ok(length)) = (fields.array(), fields.u32_be()) {
            // Some writers overstate the last chunk, or leave off its padding.
            let mut chunk = Fields(fields.take(length.min(fields.0.len()))?);
            fields.take((length % 2).min(fields.0.len()))?;
            match &name {
                b"BMHD" => chunks.header = Some(Header::read(chunk)?),
                b"CMAP" => chunks.palette = chunk.0.as_chunks().0,
                b"CAMG" => chunks.mode = Some(chunk.u32_be()?),
                b"CRNG" if chunks.cycles.len() < 256 => chunks.cycles.extend(cycle(chunk)),
                b"BODY" => chunks.body = Some(chunk.0),
                _ => {}
            }
        }
        Ok(chunks)
    }
}

#[derive(Clone, Copy)]
struct Header {
    width: usize,
    height: usize,
    planes: usize,
    masking: u8,
    compression: u8,
    transparent: usize,
    /// A pixel's height over its width, unless the writer left nonsense there.
    pixel_aspect: Option<f32>,
}

impl Header {
    fn read(mut fields: Fields) -> Result<Self> {
        let (width, height, _origin) = (fields.u16_be()?, fields.u16_be()?, fields.take(4)?);
        let [planes, masking, compression, _] = fields.array()?;
        let transparent = fields.u16_be()?;
        let [across, down] = fields.array().unwrap_or_default().map(f32::from);
        let pixel_aspect = Some(down / across).filter(|aspect| (0.2..=5.0).contains(aspect));
        let planes = planes.into();
        Ok(Self { width, height, planes, masking, compression, transparent, pixel_aspect })
    }
}

/// Reads a CRNG chunk. Deluxe Paint saves its idle ranges too, and those give nothing.
fn cycle(mut fields: Fields) -> Option<Cycle> {
    let [_, rate, flags] = [fields.u16_be().ok()?, fields.u16_be().ok()?, fields.u16_be().ok()?];
    let [low, high] = fields.array().ok()?;
    // The flags turn up in either byte order.
    let direction = if (flags | flags >> 8) & 2 == 0 { 1.0 } else { -1.0 };
    let steps_per_second = direction * rate as f64 * 60.0 / FULL_RATE;
    let is_active = rate != 0 && rate != IDLE_RATE && flags != 0;
    (is_active && low < high).then_some(Cycle { low, high, steps_per_second })
}

fn unpack(mut body: Fields, compression: u8, length: usize) -> Result<Vec<u8>> {
    match compression {
        0 => return Ok(body.take(length)?.to_vec()),
        1 => {}
        other => bail!("compression {other} can't be read; save it with ByteRun1 or none"),
    }
    let mut bytes = Vec::new();
    while bytes.len() < length {
        match usize::from(body.take(1)?[0]) {
            copied @ ..128 => bytes.extend(body.take(copied + 1)?),
            128 => {}
            repeated => bytes.resize(bytes.len() + 257 - repeated, body.take(1)?[0]),
        }
    }
    bytes.truncate(length);
    Ok(bytes)
}

fn full_palette(stored: &[[u8; 3]], planes: usize, mode: usize) -> Vec<[u8; 3]> {
    if stored.is_empty() {
        let last = (1 << planes) - 1;
        return (0..=last).map(|index| [(index * 255 / last) as u8; 3]).collect();
    }
    match stored.get(..32) {
        Some(bright) if planes == 6 && (mode & HALF_BRIGHT != 0 || stored.len() == 32) => {
            let halved = bright.iter().map(|color| color.map(|channel| channel / 2));
            bright.iter().copied().chain(halved).collect()
        }
        _ => stored.iter().copied().take(256).collect(),
    }
}

/// The top two bits say whether a pixel is a palette entry, or its left neighbour with one channel
/// replaced.
fn hold_and_modify(
    row: &[u8],
    palette: &[[u8; 3]],
    planes: usize,
) -> impl Iterator<Item = [u8; 4]> {
    let bits = if planes > 6 { 6 } else { 4 };
    let entry = |index: u8| palette.get(usize::from(index)).copied().unwrap_or_default();
    row.iter().scan(entry(0), move |held, &code| {
        let value = code & ((1 << bits) - 1);
        let level = value << (8 - bits) | value >> (2 * bits - 8);
        match code >> bits {
            0 => *held = entry(value),
            1 => held[2] = level,
            2 => held[0] = level,
            _ => held[1] = level,
        }
        Some([held[0], held[1], held[2], u8::MAX])
    })
}
