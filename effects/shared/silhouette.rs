//! The shape of text at any size.
//!
//! Repeating a glyph's pixels makes stairs. Treating them as heights, interpolating, and cutting
//! at half height makes slopes and round corners instead.

use glam::{Vec2, vec2};
use mode13h::draw::{Font, Sprite};
use mode13h::math::lerp;

/// The most characters of a title that could ever be legible.
const LONGEST_TITLE: usize = 200;

/// Whether the point `at`, in a sprite's own pixels from its corner, is inside its smoothed ink.
pub fn is_ink(sprite: &Sprite, at: Vec2) -> bool {
    let corner = (at - 0.5).floor();
    let (x, y, t) = (corner.x as i32, corner.y as i32, at - 0.5 - corner);
    let ink = |x, y| f32::from(sprite.get(x, y).min(1));
    let row = |y| lerp(ink(x, y), ink(x + 1, y), t.x);
    lerp(row(y), row(y + 1), t.y) > 0.46
}

/// A title's ink as index 1, centred line by line and as large as fits in `room`.
pub fn title(font: &Font, text: &str, room: Vec2) -> Sprite {
    let text: String = text.trim().chars().take(LONGEST_TITLE).collect();
    let zoom = |block: &Sprite| (room / block.size().max(Vec2::ONE)).min_element();
    let count = text.chars().count();
    let blocks = (1..=4).map(|lines| block(font, &wrapped(&text, count.div_ceil(lines) + lines)));
    // More lines have to earn their place.
    let best =
        blocks.reduce(|best, other| if zoom(&other) > zoom(&best) * 1.25 { other } else { best });
    let best = best.unwrap_or_default();
    let (zoom, size) = (zoom(&best), (best.size() * zoom(&best)).ceil());
    Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
        u8::from(is_ink(&best, (vec2(x as f32, y as f32) + 0.5) / zoom))
    })
}

fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns).break_words(false);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// Lines at the font's own size, cropped to their ink.
fn block(font: &Font, lines: &[String]) -> Sprite {
    let mut dots = Vec::new();
    for (row, line) in (0..).zip(lines) {
        let mut pen = glam::ivec2(-(font.width(line) as i32) / 2, row * (font.height() as i32 + 1));
        for glyph in line.chars().map(|character| font.glyph(character)) {
            let (width, corner) = (glyph.sprite().width() as i32, pen + glyph.offset());
            let inked = (0..).zip(glyph.sprite().pixels()).filter(|(_, index)| **index != 0);
            dots.extend(inked.map(|(place, _)| corner + glam::ivec2(place % width, place / width)));
            pen.x += glyph.advance();
        }
    }
    let bounds = dots.iter().map(|&dot| (dot, dot)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let Some((low, high)) = bounds else { return Sprite::default() };
    let size = (high - low + 1).as_usizevec2();
    let mut pixels = vec![0; size.x * size.y];
    for dot in dots.into_iter().map(|dot| (dot - low).as_usizevec2()) {
        pixels[dot.y * size.x + dot.x] = 1;
    }
    Sprite::from_pixels(size.x, pixels)
}
