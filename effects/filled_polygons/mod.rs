//! Flat shapes that spin and turn into each other.
//!
//! A polygon is filled a row at a time, between the places where its edges cross that row, which
//! works for stars and gears as well as for triangles. Two polygons can morph if they have equally
//! many corners, so every shape here has 120: a triangle simply has 39 more along each side, which
//! don't show until they start to move.

mod scenery;
mod shapes;

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{Step, ease, overshoot, spin};
use mode13h::vga::{Page, Ramp, Screen};
use scenery::{INK, PAPER, Poster, SHADOW};
use shapes::{Corners, direction};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{SCENERY, SIZE, SPEED, X, Y};

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The shapes' colours");

pub const EFFECT: Definition = Definition::new::<FilledPolygons>(
    "filled-polygons",
    "Bold flat shapes that spin and morph, with rings and moons",
)
.with_options(&[&SPEED, &PALETTE, &SCENERY.with_default("ocean"), &X, &Y, &SIZE]);

/// Seconds that a shape lasts, and that the change to the next takes.
const HOLD: f64 = 2.0;
const MORPH: f64 = 0.8;
/// The middle shape has this radius in pixels.
const RADIUS: f32 = 74.0;
const MOONS: usize = 6;

struct FilledPolygons {
    shapes: Vec<Corners>,
    mount: Mount,
    /// The rays stay where they are.
    rays: Poster,
    speed: Dial,
    ink: Ramp,
    paper: Option<Ramp>,
}

impl Effect for FilledPolygons {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            shapes: shapes::all(),
            mount: Mount::new(setup)?,
            rays: Stance::at_rest(setup)?.into(),
            speed: setup.dial(&SPEED)?,
            ink: setup.get(&PALETTE)?,
            paper: Some(setup.get(&SCENERY)?).filter(|_| setup.is_bottom()),
        })
    }

    fn color_count(&self) -> usize {
        if self.paper.is_some() { PAPER.end() } else { INK.end() }
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        let (time, poster) = (self.speed.integral(clock), Poster::from(self.mount.at(clock)));
        palette.ramp(INK, &self.ink);
        if let Some(paper) = &self.paper {
            palette.ramp(PAPER, paper);
            self.rays.draw_rays(page, time);
        }
        poster.draw_rings(page, time);
        for moon in 0..MOONS {
            let orbit = spin(time, -14.0) + moon as f32 / MOONS as f32 * TAU;
            let at = poster.place(direction(orbit) * vec2(134.0, 99.0));
            if moon % 2 == 0 {
                self.draw_nest(page, &poster, at, 21.0, 2, time + HOLD * (moon + 1) as f64);
            } else {
                poster.draw_moon(page, at, clock.pulse(1.0));
            }
        }
        self.draw_nest(
            page,
            &poster,
            poster.center,
            RADIUS * (1.0 + 0.05 * clock.pulse(1.0)),
            5,
            time,
        );
    }
}

impl FilledPolygons {
    /// Copies of the shape inside each other. Each runs a little ahead, so a change ripples out.
    fn draw_nest(
        &self,
        page: &mut Page,
        poster: &Poster,
        at: Vec2,
        radius: f32,
        copies: usize,
        time: f64,
    ) {
        for copy in 0..copies {
            let inward = copy as f32 / copies as f32;
            let time = time + copy as f64 * 0.09;
            let step = Step::at(time, HOLD, MORPH);
            let (from, to) = step.pair(self.shapes.len());
            let turn = direction(
                spin(time, 16.0) + FRAC_PI_2 * ((step.count() % 4) as f32 + ease(step.blend())),
            );
            let (radii, blend) = (poster.radii(radius * (1.0 - inward)), overshoot(step.blend()));
            let corners: Corners = std::array::from_fn(|corner| {
                at + turn.rotate(self.shapes[from][corner].lerp(self.shapes[to][corner], blend))
                    * radii
            });
            if copy == 0 {
                draw::fill_polygon(
                    page,
                    &corners.map(|corner| corner + SHADOW * radii.x / RADIUS),
                    INK.first(),
                );
            }
            draw::fill_polygon(page, &corners, INK.at(0.44 + 0.7 * inward));
            if copy == 0 {
                draw::polygon(page, &corners, INK.last());
            }
        }
    }
}
