//! Casts lettering in metal.
//!
//! Chrome has no colour of its own: it shows what is around it. The faces mirror a sky above a wavy
//! horizon and warm ground below it, and each bevel tilts toward one or the other.

use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::math::{lerp, sin, smoothstep};
use mode13h::vga::Shades;

use super::outline::{Field, cover};
use crate::shared::text::block::Block;

pub const SKY: Shades = Shades::new(1, 28);
pub const GROUND: Shades = SKY.then(24);

/// This many pixels are left around the letters, for their border and their sides.
const MARGIN: f32 = 8.0;
/// The light comes from this direction on the screen.
const LIGHT: Vec2 = vec2(-0.55, -0.83);

/// Enlarges the block by `scale`, and shades it as metal.
pub fn cast(block: &Block, scale: Vec2) -> Sprite {
    let size = (block.ink.size() * scale + 2.0 * MARGIN).floor();
    // A small font's strokes are too thin for much smoothing.
    let cover = cover(&block.ink, scale, (block.cap_height / 24.0).clamp(0.3, 0.5));
    let mut depth = Field::from_fn(size, |at| cover(at - MARGIN));
    let point = |x, y| vec2(x as f32, y as f32);
    let (width, height) = (size.x as usize, size.y as usize);
    let solid = Sprite::from_fn(width, height, |x, y| u8::from(depth.at(point(x, y)) > 0.3));
    depth.measure_depth();
    let cap_height = block.cap_height * scale.y;
    let bevel = (block.cap_height * scale.x / 17.0).clamp(1.0, 4.0);
    let thickness = (cap_height / 11.0).clamp(1.0, MARGIN - 2.0) as i32;
    // Small letters need to be plainer and brighter to be read.
    let detail = smoothstep(6.0, 34.0, block.cap_height * scale.x);

    Sprite::from_fn(width, height, |x, y| {
        let near = |dx, dy| solid.get(x as i32 + dx, y as i32 + dy) != 0;
        if !near(0, 0) {
            return surround(near, thickness);
        }
        let at = point(x, y);
        let row = (at.y - MARGIN) / scale.y - block.cap_top;
        let line = ((row - block.cap_height / 2.0) / block.leading).round();
        let face = face(at.x / cap_height, (row - line * block.leading) / block.cap_height);

        let fall = |step: Vec2| depth.at(at - step) - depth.at(at + step);
        let lit = vec2(fall(Vec2::X), fall(Vec2::Y)).normalize_or_zero().dot(LIGHT);
        let edge = if lit > -0.3 { (SKY, 0.66 + 0.4 * lit) } else { (GROUND, 0.3 - 0.2 * lit) };
        let tilt = smoothstep(bevel + 0.9, bevel - 0.1, depth.at(at)) * detail;
        let tone = lerp(0.5 - 0.5 * detail, 1.0, lerp(face.1, edge.1, tilt));
        // Pixels that the outline only partly covers fade into the border.
        let tone = tone * lerp(0.4, 1.0, smoothstep(0.2, 0.9, depth.at(at)));
        if tilt > 0.5 { edge.0.at(tone) } else { face.0.dithered(tone, x, y) }
    })
}

/// Gives the ramp and the tone that a flat face mirrors. Both distances are in heights of a
/// capital, and `down` is from the capital's top.
fn face(along: f32, down: f32) -> (Shades, f32) {
    let horizon = 0.55 + 0.03 * sin(along * 4.1) + 0.014 * sin(along * 11.3 + 1.0);
    if down < horizon {
        (SKY, lerp(0.25, 1.0, down / horizon))
    } else {
        (GROUND, lerp(0.08, 0.98, ((down - horizon) / (1.0 - horizon)).sqrt()))
    }
}

/// Colours a pixel outside the letters: it may be their dark border, or one of their sides, which
/// run back down and to the right.
fn surround(near: impl Fn(i32, i32) -> bool, thickness: i32) -> u8 {
    let borders = |x, y| [-1, 1].into_iter().any(|step| near(x + step, y) || near(x, y + step));
    match (1..=thickness).find(|&back| near(-back / 2, -back)) {
        _ if borders(0, 0) => SKY.first(),
        Some(back) => SKY.at(0.36 - 0.24 * back as f32 / thickness as f32),
        None if borders(-thickness / 2, -thickness) => SKY.first(),
        None => 0,
    }
}
