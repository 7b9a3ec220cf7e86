//! Casts lettering in metal.
//!
//! Chrome has no colour of its own: it shows what is around it. The faces mirror a sky above a wavy
//! horizon and warm ground below it, and each bevel tilts toward one or the other.

use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
use mode13h::draw::{Sprite, line};
use mode13h::math::{lerp, sin, smoothstep};
use mode13h::vga::{Page, Shades};

use super::outline::{Field, cover};
use crate::shared::title::Block;

pub const SKY: Shades = Shades::new(1, 28);
pub const GROUND: Shades = SKY.then(24);

/// This many pixels are left around the letters, for their border and their sides.
const MARGIN: f32 = 8.0;
/// The light comes from this direction on the screen.
const LIGHT: Vec2 = vec2(-0.55, -0.83);

/// Enlarges the block by `scale`, and shades it as metal.
pub fn render(block: &Block, scale: Vec2) -> Sprite {
    let size = (block.ink.size() * scale + 2.0 * MARGIN).floor();
    // A small font's strokes are too thin for much smoothing.
    let cover = cover(&block.ink, scale, (block.cap_height / 24.0).clamp(0.3, 0.5));
    let mut depth = Field::from_fn(size, |at| cover(at - MARGIN));
    let point = |x, y| vec2(x as f32, y as f32);
    let (width, height) = (size.x as usize, size.y as usize);
    let solid = Sprite::from_fn(width, height, |x, y| u8::from(depth.at(point(x, y)) > 0.3));
    depth.distance_transform();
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
        // Anti-aliasing: pixels that the outline only partly covers fade into the border.
        let tone = tone * lerp(0.4, 1.0, smoothstep(0.2, 0.9, depth.at(at)));
        if tilt > 0.5 { edge.0.at(tone) } else { face.0.dithered(tone, x, y) }
    })
}

/// Environment mapping: gives the ramp and the tone that a flat face mirrors. Both distances are in
/// heights of a capital, and `down` is from the capital's top.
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

/// A star's longest arm has this many pixels when the glint is on it.
const SPARKLE_REACH: f32 = 13.0;
/// A star begins to grow when the glint is this many pixels away.
const SPARKLE_RANGE: f32 = 110.0;

/// Finds where stars flash as the glint goes by: the highest bright pixel in each third of the
/// lettering.
pub fn find_sparkles(sprite: &Sprite) -> Vec<IVec2> {
    let (width, height) = (sprite.width() as i32, sprite.height() as i32);
    let highest = |third: i32| {
        let columns = width * (3 * third + 1) / 10..width * (3 * third + 3) / 10;
        let mut points = (0..height).flat_map(|y| columns.clone().map(move |x| ivec2(x, y)));
        points.find(|at| sprite.get(at.x, at.y) > SKY.at(0.6))
    };
    (0..3).filter_map(highest).collect()
}

/// Draws the sparkles of a sprite that has this `pose`, with the glint at its column `glint`.
pub fn draw_sparkles(page: &mut Page, sparkles: &[IVec2], pose: Affine2, glint: f32, color: u8) {
    for &sparkle in sparkles {
        let reach =
            SPARKLE_REACH * smoothstep(SPARKLE_RANGE, 0.0, (glint - sparkle.x as f32).abs());
        star(page, pose.transform_point2(sparkle.as_vec2()).round(), reach, color);
    }
}

/// A star has four long points, with four short ones between them.
fn star(page: &mut Page, center: Vec2, reach: f32, color: u8) {
    if reach >= 1.0 {
        for arm in [Vec2::X, Vec2::Y * 0.85, vec2(0.22, 0.22), vec2(0.22, -0.22)] {
            let arm = (arm * reach).round();
            line(page, center - arm, center + arm, color);
        }
    }
}
