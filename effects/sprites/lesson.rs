//! The steps of `--explain`.

use glam::{BVec2, Vec2, vec2};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::math::phase;
use mode13h::vga::{CENTER, Page};

use super::blit;
use super::patrol::{Patrol, WING_BEAT, course};
use crate::shared::stages::stages;

stages! {
    captions_on_top = true;
    Boxed: "A sprite is a small rectangle of indices, copied to the page. Copied whole, it brings \
        its black box along.",
    Masked: "Skip every pixel whose index is 0, and the sky shows through. But the ship has only \
        one picture, so it flies home backward.",
    Flipped: "Read each row from its other end, and the same picture faces left.",
    Flapping: "Read the rows from the bottom up, and a wing is down. Swap between the two, and one \
        picture flaps.",
    Sliding: "Each ridge is a wide sprite. If they all slide at one speed, the land is as flat as \
        a painted wall.",
    Whole: "Slide the far ones more slowly, and the eye sees depth. That is parallax.",
}

/// The lesson's ship flies this far below the centre, clear of the caption.
const LOWER: Vec2 = vec2(0.0, 30.0);
/// It starts this many seconds into the patrol, so that it is soon flying to the left.
const HEAD_START: f64 = 1.5;
/// The bird is this many times as large as life, and its three copies this many pixels apart.
const ZOOM: usize = 6;
const APART: f32 = 100.0;

/// Draws by the plain blit.
pub fn draw(page: &mut Page, stage: Stage, patrol: &Patrol, time: f64) {
    let corner = |sprite: &Sprite, offset: Vec2| CENTER + LOWER + offset - sprite.size() / 2.0;
    if stage == Stage::Flapping {
        let bird =
            Sprite::from_fn(patrol.bird.width() * ZOOM, patrol.bird.height() * ZOOM, |x, y| {
                patrol.bird.get((x / ZOOM) as i32, (y / ZOOM) as i32)
            });
        for (x, flip) in [(-APART, false), (0.0, true), (APART, phase(time, 2.0 * WING_BEAT) < 0.5)]
        {
            blit(page, &bird, corner(&bird, vec2(x, 0.0)).as_ivec2(), BVec2::new(false, flip));
        }
        return;
    }
    let (ship, course) = (&patrol.ships[0], course(time + HEAD_START));
    let corner = corner(ship, course.offset);
    if stage == Stage::Boxed {
        draw::sprite(page, ship, corner, Blit::OPAQUE);
    } else {
        let flip = BVec2::new(stage == Stage::Flipped && course.heading < 0.0, false);
        blit(page, ship, corner.as_ivec2(), flip);
    }
}
