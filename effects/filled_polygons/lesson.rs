//! The steps of `--explain`.

use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::math::{Step, ease, phase, wave};
use mode13h::vga::{Page, WIDTH};

use super::nest::{HOLD, MIDDLE, Nests};
use super::scenery::{INK, Viewport};
use super::{CORNERS, crossings, fill_row, morph};
use crate::shared::math::direction;
use crate::shared::stages::stages;

stages! {
    captions_on_top = false;
    Outline: "A polygon is a list of corners, with an edge from each to the next."
        with "y=82",
    Crossed: "Take one row of pixels, and find where the edges cross it. The crossings come in \
        pairs: in, out, in, out."
        with "y=82",
    Filled: "Fill between each pair, one row after another. Points and dents need nothing special."
        with "y=82",
    Dotted: "To morph, give every shape 120 corners, spread along its edges. Slide each to its \
        place in the next shape."
        with "y=82",
    Nested: "Fill five of them, each smaller, brighter and a moment ahead. A change now ripples \
        outward."
        with "y=82 size=0.95",
    Whole: "The rays are filled triangles, and the moons and rings are ellipses and arcs.",
}

/// The first shape is a star with this many corners, and this turn stands it on its feet.
const STAR_CORNERS: usize = 10;
const UPRIGHT: f32 = -std::f32::consts::FRAC_PI_2;
/// The row that shows its crossings keeps to the legs: so many rows each way, from so far down.
const ROAMING: (f32, f32) = (9.0, 43.0);
const SECONDS_PER_SWEEP: f64 = 5.0;
/// The shape is this far up the ramp, and the row's ruler half as far.
const FILL: f32 = 0.7;

/// Draws one shape by the plain rule.
pub fn draw(page: &mut Page, stage: Stage, nests: &Nests, viewport: &Viewport, time: f64) {
    // The morph takes half of each shape's time, so that the eye can follow it.
    let step = Step::at(if stage == Stage::Dotted { time } else { 0.0 }, HOLD, HOLD / 2.0);
    let (from, to) = step.pair(nests.shapes.len());
    let (pair, radii) = ([&nests.shapes[from], &nests.shapes[to]], viewport.radii(MIDDLE.radius));
    let corners = morph(pair, ease(step.blend()), direction(UPRIGHT), radii, viewport.center);
    let dot = |page: &mut Page, at: Vec2, radius: f32| {
        draw::fill_ellipse(page, at, viewport.radii(radius), INK.last());
    };
    draw::polygon(page, &corners, INK.at(FILL));

    let rows = match stage {
        Stage::Outline => {
            return corners
                .iter()
                .step_by(CORNERS / STAR_CORNERS)
                .for_each(|&at| dot(page, at, 3.0));
        }
        Stage::Crossed => {
            let y = viewport.center.y + ROAMING.1 + ROAMING.0 * wave(time, SECONDS_PER_SWEEP);
            y as i32..=y as i32
        }
        Stage::Filled => {
            let (top, height) = (corners[0].y, 2.0 * (viewport.center.y - corners[0].y));
            top as i32..=(top + height * phase(time, SECONDS_PER_SWEEP)) as i32
        }
        _ => return corners.iter().for_each(|&at| dot(page, at, 1.2)),
    };
    let y = *rows.end() as f32;
    draw::line(page, vec2(0.0, y), vec2(WIDTH as f32, y), INK.at(FILL / 2.0));
    let index = if stage == Stage::Crossed { INK.last() } else { INK.at(FILL) };
    rows.for_each(|y| fill_row(page, &corners, y, index));
    crossings(&corners, y).into_iter().for_each(|x| dot(page, vec2(x, y), 3.0));
}

#[test]
fn the_plain_fill_covers_the_same_pixels_as_the_librarys() {
    for shape in &Nests::new().shapes {
        let corners = morph([shape; 2], 0.0, direction(0.3), vec2(150.0, 99.0), vec2(170.3, 90.6));
        let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
        (0..mode13h::vga::HEIGHT as i32).for_each(|y| fill_row(&mut plain, &corners, y, 1));
        draw::fill_polygon(&mut tuned, &corners, 1);
        assert!(plain == tuned && plain != Page::default());
    }
}
