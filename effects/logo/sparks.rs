//! Stars that flash on the lettering's top edge as the glint goes by.

use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
use mode13h::draw::{Sprite, line};
use mode13h::math::smoothstep;
use mode13h::vga::Page;

use super::chrome::SKY;

/// A star's longest arm has this many pixels when the glint is on it.
const REACH: f32 = 13.0;
/// A star begins to grow when the glint is this many pixels away.
const NOTICE: f32 = 110.0;

/// Finds the highest bright pixel in each third of the lettering.
pub fn find(sprite: &Sprite) -> Vec<IVec2> {
    let (width, height) = (sprite.width() as i32, sprite.height() as i32);
    let highest = |third: i32| {
        let columns = width * (3 * third + 1) / 10..width * (3 * third + 3) / 10;
        let mut points = (0..height).flat_map(|y| columns.clone().map(move |x| ivec2(x, y)));
        points.find(|at| sprite.get(at.x, at.y) > SKY.at(0.6))
    };
    (0..3).filter_map(highest).collect()
}

/// Draws the sparks of a sprite that has this `pose`, with the glint at its column `glint`.
pub fn draw(page: &mut Page, sparks: &[IVec2], pose: Affine2, glint: f32, color: u8) {
    for &spark in sparks {
        let reach = REACH * smoothstep(NOTICE, 0.0, (glint - spark.x as f32).abs());
        star(page, pose.transform_point2(spark.as_vec2()).round(), reach, color);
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
