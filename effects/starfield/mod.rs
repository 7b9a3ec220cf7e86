//! Stars that fly past the camera.
//!
//! A star never moves. Its distance is its place in a box, less how far we have flown, wrapped
//! around the box's depth; dividing by that distance does the rest. Stars fade in from the far
//! wall: without that they pop into being. Drawing each star as a line from where it was a moment
//! ago turns speed into streaks.

mod flight;
mod lesson;
mod sky;

use anyhow::Result;
use glam::{Vec2, Vec3, vec2, vec3};
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::option::{AnyOption, Count, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Input, Setup};
use mode13h::math::TICKS_PER_SECOND;
use mode13h::vga::{CENTER, PIXEL_ASPECT, Screen};
use rand::RngExt;

use crate::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

/// The box of stars, in world units: x is to the right, y is up, and z is ahead.
const HALF_WIDTH: f32 = 420.0;
const DEPTH: f32 = 780.0;
/// The box begins this far ahead of the eye, so nothing divides by zero.
const NEAREST: f32 = 20.0;
/// At this distance a world unit is a pixel. Less gives a wider view, and a stronger rush.
const FOCAL_LENGTH: f32 = 204.8;
/// The nearest stars are this many times full brightness, so stars are white for the last stretch.
const GLARE: f32 = 1.35;
/// Motion blur: a streak reaches back to where its star was this many seconds ago. More makes it
/// longer.
const SHUTTER: f32 = 0.05;

/// A star that leaves by the near wall of the box comes back in by the far one:
///
///   z = (the star's z - flown) mod DEPTH
fn place_in_box(star: Vec3, flown: f32) -> Vec3 {
    star.with_z((star.z - flown).rem_euclid(DEPTH))
}

/// Perspective projection: twice as far away is half as far from the middle of the screen, whose
/// rows count downward:
///
///   column = 160 + FOCAL_LENGTH * x / distance        row = 100 - FOCAL_LENGTH * y / distance
///
/// The show leaves this to a `Camera`, which can also turn.
fn project(place: Vec3) -> Vec2 {
    CENTER + vec2(place.x, -place.y / PIXEL_ASPECT) * FOCAL_LENGTH / (NEAREST + place.z)
}

/// Depth cueing: a star is black at the far wall, and brightens evenly as it comes:
///
///   light = brightness * (1 - z / DEPTH) * GLARE
fn light(brightness: f32, z: f32) -> f32 {
    brightness * (1.0 - z / DEPTH) * GLARE
}

const STARS: Count = Count::new("stars", 1100, 1..=50_000, "How many stars there are");
const WARP: Number =
    Number::new("warp", 1.0, 0.0..=3.0, "How hard it surges, every four bars").movable();
const ROLL: Number =
    Number::new("roll", 8.0, -90.0..=90.0, "Degrees a second that the view turns").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The stars' colours");

const OPTIONS: &[&dyn AnyOption] = &[
    &STARS,
    &SPEED,
    &WARP,
    &ROLL,
    &PALETTE,
    &SCENERY.with_default("neon"),
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
];

pub const EFFECT: Definition =
    Definition::new::<Starfield>("starfield", "A flight through a nebula that surges to warp")
        .with_options(OPTIONS)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Star {
    place: Vec3,
    brightness: f32,
}

struct Starfield {
    stars: Vec<Star>,
    flown: f32,
    flight: flight::Flight,
    sky: sky::Sky,
    stage: Stage,
}

impl Effect for Starfield {
    fn new(setup: &Setup) -> Result<Self> {
        let (mut random, stage) = (setup.random(), setup.get(&STAGE)?);
        let star = |_| {
            let [x, y] = [(); 2].map(|()| random.random_range(-HALF_WIDTH..HALF_WIDTH));
            let place = vec3(x, y, random.random_range(0.0..DEPTH));
            Star { place, brightness: random.random_range(sky::BRIGHTNESSES) }
        };
        let stars = (0..setup.get(&STARS)?).map(star).collect();
        let (flight, sky) = (flight::Flight::new(setup)?, sky::Sky::new(setup, stage)?);
        Ok(Self { stars, flown: 0.0, flight, sky, stage })
    }

    fn color_count(&self) -> usize {
        self.sky.color_count()
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.flown = (self.flown + self.flight.velocity(clock) / TICKS_PER_SECOND as f32) % DEPTH;
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        self.sky.draw(screen, self.flight.glow(clock));
        let (velocity, view) = (self.flight.velocity(clock), self.flight.view(clock));
        let flown = self.flown + velocity * clock.since_tick();
        if self.stage < Stage::Streaked {
            return lesson::draw(&mut screen.page, self.stage, &self.stars, flown);
        }
        for star in &self.stars {
            // When the view turns, the box swings round to stay in front. Ahead, the swing is 0.
            let place = view.wrap_sideways(place_in_box(star.place - view.swing, flown));
            let now = place + view.swing + view.ahead * NEAREST;
            let before = now + Vec3::Z * velocity * SHUTTER;
            let Some([head, tail]) = view.camera.project_line(now, before) else { continue };
            let light = light(star.brightness, view.depth(place)) * view.fading(place);
            sky::streak(&mut screen.page, head.at, tail.at, light);
        }
    }
}
