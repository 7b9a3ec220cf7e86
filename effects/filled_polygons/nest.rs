//! Copies of a shape inside each other. Each runs a little ahead, so a change ripples out.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::math::{Step, ease, overshoot, spin};
use mode13h::vga::Page;

use super::scenery::{INK, Poster, SHADOW};
use super::shapes;
use super::{Corners, morph};
use crate::shared::measures::direction;

/// Seconds that a shape lasts, and that the change to the next takes.
pub const HOLD: f64 = 2.0;
const MORPH: f64 = 0.8;
/// Each copy is this many seconds ahead of the one around it.
const RIPPLE: f64 = 0.09;
/// A shape goes round in this many seconds, besides a quarter turn with each change.
const SECONDS_PER_TURN: f64 = 16.0;
/// The outermost copy is this far up the ramp, and one at the very middle would be this much more.
const TONES: (f32, f32) = (0.44, 0.7);

/// A nest's radius is in pixels.
#[derive(Clone, Copy)]
pub struct Nest {
    pub radius: f32,
    copies: usize,
}

pub const MIDDLE: Nest = Nest { radius: 74.0, copies: 5 };
const MOON: Nest = Nest { radius: 21.0, copies: 2 };
/// The middle one swells by this share on the beat.
const THROB: f32 = 0.05;
/// The moons go backward round an orbit of these radii, in this many seconds.
const MOONS: usize = 6;
const ORBIT: Vec2 = vec2(134.0, 99.0);
const SECONDS_PER_ORBIT: f64 = -14.0;

pub struct Nests {
    pub shapes: Vec<Corners>,
}

impl Nests {
    pub fn new() -> Self {
        Self { shapes: shapes::all() }
    }

    pub fn draw_middle(&self, page: &mut Page, poster: &Poster, time: f64, beat: f32) {
        let nest = Nest { radius: MIDDLE.radius * (1.0 + THROB * beat), ..MIDDLE };
        self.draw(page, poster, poster.center, nest, time);
    }

    /// Every other moon is a small nest, some shapes ahead of the middle one.
    pub fn draw_moons(&self, page: &mut Page, poster: &Poster, time: f64, beat: f32) {
        for moon in 0..MOONS {
            let orbit = spin(time, SECONDS_PER_ORBIT) + moon as f32 / MOONS as f32 * TAU;
            let at = poster.place(direction(orbit) * ORBIT);
            if moon % 2 == 0 {
                self.draw(page, poster, at, MOON, time + HOLD * (moon + 1) as f64);
            } else {
                poster.draw_moon(page, at, beat);
            }
        }
    }

    fn draw(&self, page: &mut Page, poster: &Poster, at: Vec2, nest: Nest, time: f64) {
        for copy in 0..nest.copies {
            let (inward, time) = (copy as f32 / nest.copies as f32, time + copy as f64 * RIPPLE);
            let step = Step::at(time, HOLD, MORPH);
            let (from, to) = step.pair(self.shapes.len());
            let quarters = (step.count() % 4) as f32 + ease(step.blend());
            let turn = direction(spin(time, SECONDS_PER_TURN) + FRAC_PI_2 * quarters);
            let radii = poster.radii(nest.radius * (1.0 - inward));
            let pair = [&self.shapes[from], &self.shapes[to]];
            let corners = morph(pair, overshoot(step.blend()), turn, radii, at);
            if copy == 0 {
                let shadow = corners.map(|corner| corner + SHADOW * radii.x / MIDDLE.radius);
                draw::fill_polygon(page, &shadow, INK.first());
            }
            draw::fill_polygon(page, &corners, INK.at(TONES.0 + TONES.1 * inward));
            if copy == 0 {
                draw::polygon(page, &corners, INK.last());
            }
        }
    }
}
