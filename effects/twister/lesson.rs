//! The steps of `--explain`.

use glam::{Vec2, vec2};
use mode13h::draw::{self, Table};
use mode13h::math::{cos, sin};
use mode13h::vga::{CENTER, PIXEL_ASPECT, Page};

use super::column::paint_plainly;
use super::{RADIUS, Side, sides};
use crate::shared::inlay::{GROUND, TRIM};
use crate::shared::stages::stages;

stages! {
    captions_on_top = false;
    Square: "A square turns, seen from above. Its corners fall at four sines, and the sides that \
        face us make one row.",
    Stacked: "Draw that same row all the way down the screen, and it is a turning column."
        with "twist=0",
    Twisted: "Turn each row a little further than the one above, by a wave that travels along. The \
        column winds."
        with "twist=2 speed=0.6",
    Lit: "Light each span by how squarely its side faces a lamp."
        with "twist=2 speed=0.6",
    Textured: "Stretch one line of a texture over each span, and the next line over the row below."
        with "twist=2 speed=0.6",
    Whole: "Sway the middle of each row by another sine. The far columns are the same thing, \
        smaller.",
}

/// The square's middle is at this pixel, and its view from the front takes these rows.
const ABOVE: Vec2 = vec2(CENTER.x, 60.0);
const FRONT: std::ops::Range<i32> = 132..146;

/// Plain sides take turns at the two materials.
fn ink(side: &Side) -> u8 {
    [GROUND, TRIM][side.number % 2].at(0.68)
}

pub fn draw_square(page: &mut Page, angle: f32) {
    let from_above = |corner: Vec2| ABOVE + corner * RADIUS * vec2(1.0, 1.0 / PIXEL_ASPECT);
    let corners = [Vec2::Y, Vec2::X, -Vec2::Y, -Vec2::X];
    let turn = vec2(cos(angle), -sin(angle));
    draw::fill_polygon(page, &corners.map(|it| from_above(turn.rotate(it))), GROUND.at(0.2));
    for y in FRONT {
        sides(y, ABOVE.x, RADIUS, angle, |side| {
            side.span.pixels(page).fill(ink(&side));
            let [from, to] = side.corners.map(from_above);
            for corner in [from, to] {
                draw::line(page, corner, corner.with_y(FRONT.start as f32), GROUND.at(0.4));
            }
            for thickness in [Vec2::ZERO, Vec2::X, Vec2::Y] {
                draw::line(page, from + thickness, to + thickness, ink(&side));
            }
        });
    }
}

pub fn paint(page: &mut Page, stage: Stage, side: &Side, line: &[u8], shades: &Table) {
    match stage {
        Stage::Textured => paint_plainly(page, side, line, shades),
        Stage::Lit => paint_plainly(page, side, &[ink(side)], shades),
        _ => side.span.pixels(page).fill(ink(side)),
    }
}
