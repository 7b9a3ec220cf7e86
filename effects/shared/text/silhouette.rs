//! The shape of text at any size.
//!
//! Repeating a glyph's pixels makes stairs. Treating them as heights, interpolating, and cutting
//! at half height makes slopes and round corners instead.

use glam::{Vec2, vec2};
use mode13h::draw::{Font, Sprite};
use mode13h::math::lerp;

use super::block::Block;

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
    let mut ink = Block::set(text, font, room, 1.25).ink;
    // A colour font's outlines and shadows would run its letters together.
    let light = |index: u8| font.colors().get(usize::from(index)).map_or(1.0, |c| c.brightness());
    let inked = ink.pixels().iter().filter(|&&index| index != 0).map(|&index| light(index));
    let dark = 0.6 * inked.clone().sum::<f32>() / inked.count().max(1) as f32;
    ink.pixels_mut().iter_mut().filter(|index| light(**index) < dark).for_each(|index| *index = 0);
    let zoom = (room / ink.size()).min_element();
    let size = (ink.size() * zoom).ceil();
    Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
        u8::from(is_ink(&ink, (vec2(x as f32, y as f32) + 0.5) / zoom))
    })
}

/// Scale2x: each pixel becomes four, and a corner takes the colour of the two neighbours that meet
/// there if they agree. Stairs become slopes.
pub fn doubled(small: &Sprite) -> Sprite {
    Sprite::from_fn(small.width() * 2, small.height() * 2, |x, y| {
        let (dx, dy) = (x as i32 % 2 * 2 - 1, y as i32 % 2 * 2 - 1);
        let near = |dx, dy| small.get(x as i32 / 2 + dx, y as i32 / 2 + dy);
        let is_corner = near(dx, 0) == near(0, dy)
            && near(dx, 0) != near(0, -dy)
            && near(0, dy) != near(-dx, 0);
        if is_corner { near(dx, 0) } else { near(0, 0) }
    })
}
