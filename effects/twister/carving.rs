//! What is on the column's sides when there is no picture.

use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::math::{smoothstep, wave};

use crate::shared::surface::inlay::{self, Spot};

/// One side of the carving is this many texels. There are two, side by side.
pub const FACE: Vec2 = vec2(64.0, 256.0);

/// Two framed sides: one has the title running down it, and the other a chain of jewels.
pub fn carving(title: &Sprite) -> Sprite {
    inlay::carve(2 * FACE.x as usize, FACE.y as usize, |at| {
        let across = at.x.abs() - FACE.x / 2.0;
        let frame = across.abs() - 28.0;
        let ink = inlay::inked(title, vec2(at.y, across));
        let jewel = across.abs() + (at.y.rem_euclid(64.0) - 32.0).abs() * 0.7;
        if frame > -4.0 {
            Spot::trim(0.66, 0.3 - 0.018 * frame * frame)
        } else if at.x < 0.0 && ink > 0.4 {
            Spot::trim(0.8 - across / 120.0, 0.3 * ink)
        } else if at.x < 0.0 {
            Spot::ground(0.12 + 0.2 * smoothstep(-4.0, -16.0, frame), 0.1 * ink)
        } else if jewel < 15.0 {
            Spot::ground(0.62, 0.09 * (15.0 - jewel).min(10.0))
        } else if jewel < 22.0 {
            Spot::trim(0.7, 0.3 - 0.024 * (jewel - 18.5).powi(2))
        } else {
            Spot::ground(0.4, 0.07 * wave(jewel.into(), 7.0))
        }
    })
}
