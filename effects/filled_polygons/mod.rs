//! Flat shapes that spin and turn into each other.
//!
//! A polygon is filled a row at a time, between the places where its edges cross that row, which
//! works for stars and gears as well as for triangles. Two polygons can morph if they have equally
//! many corners, so every shape here has 120: a triangle simply has 39 more along each side, which
//! don't show until they start to move.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::effect::option::{PaletteOption, SIZE, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{Step, cos, ease, overshoot, phase, sin, spin, wave};
use mode13h::vga::{PIXEL_ASPECT, Page, Ramp, Screen, Shades};

use crate::effects::shared::options::{SCENERY, SPEED};

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The shapes' colours");

pub const EFFECT: Definition = Definition::new::<FilledPolygons>(
    "filled-polygons",
    "Bold flat shapes that spin and morph, with rings and moons",
)
.with_options(&[&SPEED, &PALETTE, &SCENERY.with_default("ocean"), &X, &Y, &SIZE]);

const INK: Shades = Shades::new(1, 15);
const PAPER: Shades = INK.then(32);

const CORNERS: usize = 120;
/// Each shape is a pattern of radii, and how many times that goes round.
const SHAPES: [(&[f32], usize); 7] = [
    (&[1.1, 0.48], 5),
    (&[0.98], 6),
    (&[1.0, 1.0, 0.72, 0.72], 10),
    (&[1.15], 3),
    (&[1.08, 0.42, 0.95], 4),
    (&[1.1, 0.68], 12),
    (&[1.05], 4),
];
/// Seconds that a shape lasts, and that the change to the next takes.
const HOLD: f64 = 2.0;
const MORPH: f64 = 0.8;
/// Pixels.
const RADIUS: f32 = 74.0;
const SHADOW: Vec2 = vec2(6.0, 6.0);
const RAYS: usize = 14;
const MOONS: usize = 6;

type Outline = [Vec2; CORNERS];

struct FilledPolygons {
    shapes: Vec<Outline>,
    center: Vec2,
    size: f32,
    speed: f64,
    ink: Ramp,
    paper: Option<Ramp>,
}

impl Effect for FilledPolygons {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            shapes: SHAPES.map(outline).into(),
            center: setup.center()?,
            size: setup.size()?,
            speed: setup.get(&SPEED)?.into(),
            ink: setup.get(&PALETTE)?,
            paper: Some(setup.get(&SCENERY)?).filter(|_| setup.is_bottom()),
        })
    }

    fn color_count(&self) -> usize {
        if self.paper.is_some() { PAPER.end() } else { INK.end() }
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        let time = clock.seconds() * self.speed;
        palette.ramp(INK, &self.ink);
        if let Some(paper) = &self.paper {
            palette.ramp(PAPER, paper);
            self.draw_rays(page, time);
        }
        self.draw_rings(page, time);
        for moon in 0..MOONS {
            let orbit = spin(time, -14.0) + moon as f32 / MOONS as f32 * TAU;
            let at = self.place(direction(orbit) * vec2(134.0, 99.0));
            if moon % 2 == 0 {
                self.draw_nest(page, at, 21.0, 2, time + HOLD * (moon + 1) as f64);
            } else {
                for (offset, radius, ink) in
                    [(SHADOW / 2.0, 13.0, 0.0), (Vec2::ZERO, 13.0, 0.72), (Vec2::ZERO, 7.0, 1.0)]
                {
                    draw::fill_ellipse(page, at + offset, self.radii(radius), INK.at(ink));
                }
                draw::ellipse(page, at, self.radii(17.0 + 3.0 * clock.pulse(1.0)), INK.last());
            }
        }
        self.draw_nest(page, self.center, RADIUS * (1.0 + 0.05 * clock.pulse(1.0)), 5, time);
    }
}

impl FilledPolygons {
    /// Copies of the shape inside each other. Each runs a little ahead, so a change ripples out.
    fn draw_nest(&self, page: &mut Page, at: Vec2, radius: f32, copies: usize, time: f64) {
        for copy in 0..copies {
            let inward = copy as f32 / copies as f32;
            let time = time + copy as f64 * 0.09;
            let step = Step::at(time, HOLD, MORPH);
            let (from, to) = step.pair(self.shapes.len());
            let turn = direction(
                spin(time, 16.0) + FRAC_PI_2 * ((step.count() % 4) as f32 + ease(step.blend())),
            );
            let (radii, blend) = (self.radii(radius * (1.0 - inward)), overshoot(step.blend()));
            let corners: Outline = std::array::from_fn(|corner| {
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

    /// Discs that spread out, and wedges that lighten whatever they cross.
    fn draw_rays(&self, page: &mut Page, time: f64) {
        page.clear(PAPER.at(0.06));
        for ring in (0..6).rev().map(|ring| ring as f32 + phase(time, 3.0)) {
            draw::fill_ellipse(
                page,
                self.center,
                self.radii(ring * 38.0),
                PAPER.at(0.42 - 0.06 * ring),
            );
        }
        for ray in 0..RAYS {
            let edge = |side: f32| {
                self.place(
                    direction(spin(time, -40.0) + (ray as f32 + side) / RAYS as f32 * TAU) * 9000.0,
                )
            };
            draw::polygon_spans(&[self.center, edge(0.0), edge(0.5)], |span| {
                span.pixels(page).iter_mut().for_each(|pixel| *pixel += 2);
            });
        }
    }

    /// Arcs that chase each other round the shape, growing and shrinking.
    fn draw_rings(&self, page: &mut Page, time: f64) {
        for (radius, thickness, period, ink) in [(91.0, 7, 5.0, 0.86), (99.0, 2, -8.0, 1.0)] {
            let sweep = 1.1 + 0.6 * wave(time, period * 0.7);
            for start in (0..3).map(|third| spin(time, period) + third as f32 * TAU / 3.0) {
                for layer in 0..(thickness as f32 * self.size).ceil() as usize {
                    let radii = self.radii(radius) + layer as f32 * 0.5;
                    draw::arc(page, self.center, radii, start..start + sweep, INK.at(ink));
                }
            }
        }
    }

    /// What looks like a circle of `radius`, on tall pixels.
    fn radii(&self, radius: f32) -> Vec2 {
        vec2(radius, radius / PIXEL_ASPECT) * self.size
    }

    fn place(&self, offset: Vec2) -> Vec2 {
        self.center + offset * self.radii(1.0)
    }
}

fn direction(angle: f32) -> Vec2 {
    vec2(cos(angle), sin(angle))
}

/// Spreads [`CORNERS`] points evenly over a shape's sides.
fn outline((radii, repeats): (&[f32], usize)) -> Outline {
    let sides = radii.len() * repeats;
    let corner =
        |number: usize| direction(number as f32 / sides as f32 * TAU) * radii[number % radii.len()];
    std::array::from_fn(|point| {
        let (side, along) = (point * sides / CORNERS, point * sides % CORNERS);
        corner(side).lerp(corner(side + 1), along as f32 / CORNERS as f32)
    })
}
