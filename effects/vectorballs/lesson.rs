//! The steps of `--explain`.

use glam::Vec2;
use mode13h::draw;
use mode13h::vga::Page;

use super::{BALL, Ball, DIMNESS};
use crate::shared::stages::stages;

stages! {
    captions_on_top = true;
    Points: "The shape is only a list of points. Rotate each, and divide its x and y by its depth."
        with "y=138 size=1.1 speed=0.5 yaw=25",
    Stamped: "A ball looks the same from every side, so put one sprite at each point. But in the \
        wrong order, far balls cover near ones."
        with "y=138 size=1.1 speed=0.5 yaw=25",
    Sorted: "Draw them from far to near, and each hides just what it should."
        with "y=138 size=1.1 speed=0.5 yaw=25",
    Sized: "Keep the sprite at every size, and give far balls the smaller ones."
        with "y=138 size=1.1 speed=0.5 yaw=25",
    Dimmed: "A sprite holds shades, not colours. An offset into the palette makes a far ball dim, \
        or a corner gold."
        with "y=138 size=1.1 speed=0.5 yaw=25",
    Mirrored: "Draw every ball again, upside down and dimmer, as far below the floor as it is \
        above."
        with "y=94 size=0.66 speed=0.5 yaw=25",
    Whole: "Slide each ball to its place in another list, and one shape turns into the next."
        with "y=120 size=0.9",
}

/// Takes away from the sorted balls whatever the lesson hasn't come to yet.
pub fn undo(page: &mut Page, stage: Stage, balls: &mut Vec<Ball>) {
    if stage >= Stage::Dimmed {
        return;
    }
    let scale = balls.iter().map(|ball| ball.seen.scale).sum::<f32>() / balls.len() as f32;
    for ball in balls.iter_mut() {
        ball.offset = 0;
        if stage < Stage::Sized {
            ball.seen.scale = scale;
        }
    }
    match stage {
        Stage::Points => {
            let gold = BALL.last() + (DIMNESS.len() * BALL.count()) as u8;
            balls
                .drain(..)
                .for_each(|ball| draw::fill_ellipse(page, ball.seen.at, Vec2::splat(1.3), gold));
        }
        Stage::Stamped => balls.reverse(),
        _ => {}
    }
}
