//! The steps of `--explain`.

use mode13h::math::sin;
use mode13h::vga::PIXEL_ASPECT;

use super::Pose;
use crate::shared::stages::stages;

stages! {
    captions_on_top = false;
    Wave: "Give each pixel a height, the sine of its x, and show it from black to white."
        with "palette=grey",
    EggBox: "Add the sine of its y. That makes an egg box, and sliding the two sines moves it."
        with "palette=grey",
    Banded: "Colour the heights with bands that repeat, like a map's contours. Add the time to \
        every height, and the bands flow.",
    Rings: "The eye finds that grid at once. So swap one sine for the distance from a point, which \
        makes rings."
        with "size=0.5",
    Stirred: "Before taking a point's height, push it aside by more sines. Sines fed into sines \
        stir the rings into marble."
        with "size=0.5",
    Whole: "Light each pixel by the slope of the heights around it, and the paint looks wet."
        with "size=0.5",
}

/// The egg box's sines turn by a radian in this many pixels.
const EGG: f32 = 17.0;
/// Together they reach this far each way from a half, so that the greys never wrap around.
const REACH: f32 = 0.48;

/// The first steps put the naive plasma in place of a row of heights.
pub fn egg_box(stage: Stage, now: &Pose, y: f32, columns: &[f32], heights: &mut [f32]) {
    if stage >= Stage::Rings {
        return;
    }
    let down = sin(y * PIXEL_ASPECT / EGG + now.coarse_drift.y);
    for (x, height) in columns.iter().zip(heights) {
        let across = sin(x / EGG + now.coarse_drift.x);
        *height = match stage {
            Stage::Wave => 0.5 + REACH * across,
            Stage::EggBox => 0.5 + REACH * across.midpoint(down),
            _ => across.midpoint(down) - now.flow,
        };
    }
}
