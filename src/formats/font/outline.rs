//! TrueType and OpenType fonts, drawn once into pixels.

use std::collections::BTreeMap;

use ab_glyph::{Font as _, FontRef, GlyphId, PxScale, ScaleFont, point};
use anyhow::{Context, Result, anyhow, ensure};
use glam::{UVec2, ivec2};

use super::{FontFile, FontSettings, LARGEST, check_size};
use crate::draw::{Font, Glyph, Sprite};
use crate::vga::PIXEL_ASPECT;

/// In pixels: about the size of the built-in display font.
const EM: u32 = 24;
/// A pixel is ink if this much of it is covered. Less than half keeps hairlines whole.
const COVER: f32 = 0.4;
const MOST_PIXELS: usize = 64_000_000;
/// The last of the emoji. Each character is asked for, since a damaged table can list billions.
const LAST: char = '\u{1FAFF}';

/// A dump's first glyph can start as a TrueType file does, so this wants a table's name too.
pub fn is_one(bytes: &[u8]) -> bool {
    let is_name = |name: &[u8]| name.iter().all(|byte| (b' '..=b'z').contains(byte));
    let is_single = [&b"\0\x01\0\0"[..], b"OTTO", b"true"].iter().any(|s| bytes.starts_with(s));
    bytes.starts_with(b"ttcf") || (is_single && bytes.get(12..16).is_some_and(is_name))
}

pub fn parse(bytes: &[u8], settings: &FontSettings) -> Result<FontFile> {
    let face = FontRef::try_from_slice(bytes).map_err(|_| anyhow!("it is damaged or cut short"))?;
    let em = settings.cell.unwrap_or(UVec2::splat(EM)).as_vec2();
    let ems_high = face.height_unscaled() / face.units_per_em().context("it has no size")?;
    let scale = PxScale { x: em.x * ems_high * PIXEL_ASPECT, y: em.y * ems_high };
    let (sized, height) = (face.as_scaled(scale), scale.y.round() as usize);
    check_size(em.x as usize, height)?;

    let draw = |id: GlyphId| {
        let advance = (sized.h_advance(id).round() as i32).clamp(0, 2 * LARGEST as i32);
        let placed = id.with_scale_and_position(scale, point(0.0, sized.ascent().round()));
        let Some(outline) = face.outline_glyph(placed) else {
            return Some(Glyph::new(Sprite::default(), ivec2(0, 0), advance));
        };
        let bounds = outline.px_bounds();
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        check_size(width, height).ok()?;
        let mut pixels = vec![0; width * height];
        outline
            .draw(|x, y, cover| pixels[y as usize * width + x as usize] = (cover > COVER).into());
        let offset = ivec2(bounds.min.x as i32, bounds.min.y as i32);
        Some(Glyph::new(Sprite::from_pixels(width, pixels), offset, advance))
    };
    let (mut glyphs, mut pixels) = (BTreeMap::new(), 0);
    for character in (' '..=LAST).filter(|character| !character.is_control()) {
        let Some(glyph) = Some(face.glyph_id(character)).filter(|id| id.0 != 0).and_then(draw)
        else {
            continue;
        };
        pixels += glyph.sprite().pixels().len();
        ensure!(pixels <= MOST_PIXELS, "its glyphs are over the limit of 64 million pixels");
        glyphs.insert(character, glyph);
    }
    ensure!(pixels > 0, "it has no outlines for any Unicode character");
    let font = Font::new(height, glyphs, Vec::new());
    Ok(FontFile { format: "TrueType", width: font.width("H"), glyphs: face.glyph_count(), font })
}
