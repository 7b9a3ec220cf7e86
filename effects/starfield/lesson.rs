//! The steps of `--explain`.

use glam::{Vec2, Vec3, vec2};
use mode13h::draw;
use mode13h::vga::{CENTER, PIXEL_ASPECT, Page};

use super::sky::{STARLIGHT, streak};
use super::{DEPTH, FOCAL_LENGTH, HALF_WIDTH, NEAREST, Star, light, place_in_box, project};
use crate::shared::stages::stages;

stages! {
    captions_on_top = false;
    Box: "From the side: stars in a box slide toward the eye, on the left. One that leaves by the \
        near wall comes back in by the far one."
        with "stars=250 warp=0",
    Divided: "From the eye: divide each star's x and y by its distance. They spread out from the \
        middle, faster as they come near."
        with "stars=4000 warp=0",
    Faded: "New stars popped into being. So make each black at the far wall, and brighter as it \
        comes."
        with "stars=4000 warp=0",
    Streaked: "Fly faster, and draw each star as a line from where it was a twentieth of a second \
        ago."
        with "speed=7 warp=0 roll=0",
    Whole: "Paint a nebula behind them, roll the camera, and let the speed surge with the beat.",
}

/// From the side, the eye is at this pixel, and a world unit is this many pixels.
const EYE: Vec2 = vec2(76.0, 80.0);
const SCALE: f32 = 0.21;

/// Draws each star as one dot, by the plain formulas.
pub fn draw(page: &mut Page, stage: Stage, stars: &[Star], flown: f32) {
    if stage == Stage::Box {
        draw_box(page);
    }
    for star in stars {
        let place = place_in_box(star.place, flown);
        let at = if stage == Stage::Box { from_the_side(place) } else { project(place) };
        let light = if stage == Stage::Faded { light(star.brightness, place.z) } else { 1.0 };
        streak(page, at, at, light);
    }
}

fn from_the_side(place: Vec3) -> Vec2 {
    EYE + vec2(NEAREST + place.z, -place.y / PIXEL_ASPECT) * SCALE
}

/// The box, and the wedge of it that the eye sees.
fn draw_box(page: &mut Page) {
    let point = |z: f32, y: f32| from_the_side(Vec3::new(0.0, y, z));
    let slope = CENTER.y * PIXEL_ASPECT / FOCAL_LENGTH;
    let leaves = HALF_WIDTH / slope - NEAREST;
    let [top, bottom] = [HALF_WIDTH, -HALF_WIDTH];
    let wedge =
        [EYE, point(leaves, top), point(DEPTH, top), point(DEPTH, bottom), point(leaves, bottom)];
    draw::fill_polygon(page, &wedge, STARLIGHT.first());
    let walls = [point(0.0, top), point(DEPTH, top), point(DEPTH, bottom), point(0.0, bottom)];
    draw::polygon(page, &walls, STARLIGHT.at(0.5));
    let eyeball = vec2(7.0, 7.0 / PIXEL_ASPECT);
    draw::fill_ellipse(page, EYE - Vec2::X * eyeball, eyeball, STARLIGHT.last());
    draw::fill_ellipse(page, EYE - Vec2::X * eyeball / 2.0, eyeball / 2.5, STARLIGHT.first());
}
