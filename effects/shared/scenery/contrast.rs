//! Tells whether a picture with holes can be seen against a dark scene.

use mode13h::draw::Sprite;
use mode13h::formats::FittedPicture;

/// A colour with no channel above this DAC level is dark.
const DARK: u8 = 16;
/// A picture is lost if this share of it is dark, or this share is in shapes that are all dark.
const MOSTLY: f32 = 0.75;
const A_FAIR_PART: f32 = 0.125;
/// Of an animation, about this many frames are looked at.
const FRAMES_SEEN: usize = 8;

/// Whether it is dark ink on a clear ground, as a logo made for white paper is. A bright sprite
/// with a black outline isn't, but a black name beside a bright badge is.
pub fn is_lost_on_black(art: &FittedPicture) -> bool {
    let frames = art.frames().iter().step_by(art.frames().len().div_ceil(FRAMES_SEEN));
    let count = |test: &dyn Fn(u8) -> bool| -> usize {
        frames.clone().flat_map(Sprite::pixels).filter(|&&index| test(index)).count()
    };
    let is_ink = |index: u8| index >= art.first();
    let is_dark = |index: u8| {
        let color = index.checked_sub(art.first()).and_then(|at| art.colors().get(usize::from(at)));
        color.is_some_and(|color| color.levels().iter().all(|&level| level <= DARK))
    };
    if count(&|index| !is_ink(index)) == 0 {
        return false;
    }
    let ink = count(&is_ink) as f32;
    let unlit: usize = frames.clone().map(|frame| in_dark_shapes(frame, is_dark)).sum();
    count(&is_dark) as f32 > MOSTLY * ink || unlit as f32 > A_FAIR_PART * ink
}

/// Counts the dark pixels that no path through the ink joins to a bright one.
fn in_dark_shapes(sprite: &Sprite, is_dark: impl Fn(u8) -> bool) -> usize {
    let (pixels, width) = (sprite.pixels(), sprite.width());
    let mut is_unlit: Vec<bool> = pixels.iter().map(|&index| is_dark(index)).collect();
    let mut lit: Vec<usize> =
        (0..pixels.len()).filter(|&at| pixels[at] != 0 && !is_unlit[at]).collect();
    while let Some(at) = lit.pop() {
        let left = (at % width > 0).then(|| at - 1);
        let right = (at % width + 1 < width).then_some(at + 1);
        for next in [left, right, at.checked_sub(width), Some(at + width)].into_iter().flatten() {
            if is_unlit.get_mut(next).is_some_and(std::mem::take) {
                lit.push(next);
            }
        }
    }
    is_unlit.iter().filter(|&&is_unlit| is_unlit).count()
}
