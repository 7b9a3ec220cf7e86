//! A tunnel of dots.
//!
//! It is only rings. Each is moved aside by the path at its own depth, and divided by its distance.
//! Nothing really flies: the rings all slide nearer by one place and then start again, each taking
//! over the number of the one behind it, and a ring's place on the path goes by its number.

mod dots;

use anyhow::Result;
use dots::{Dots, Walls};
use glam::{Vec2, vec2};
use mode13h::effect::option::{Count, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{phase, wave};
use mode13h::vga::{PIXEL_ASPECT, Screen};

use crate::shared::dials::{Placement, PlacementDials, Steering};
use crate::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

const RINGS: usize = 48;
/// So many rings pass in a second.
const PACE: f64 = 11.0;
/// The tunnel's radius is 1. Rings are this far apart, and vanish when they are this near.
const SPACING: f32 = 0.3;
const NEAREST: f32 = 0.7;
/// At a distance of 1, a radius is this many pixels. Fewer make a wider lens and a faster ride.
const FOCAL_LENGTH: f32 = 170.0;
/// The path strays by about this many radii.
const PATH_AMPLITUDE: f32 = 1.25;
/// The camera aims at the path this many rings ahead, so it turns into each bend.
const LOOK_AHEAD: f32 = 11.0;

/// A ring as it is on the screen.
#[derive(Clone, Copy)]
struct DotRing {
    /// How many came before it since the start.
    number: f64,
    /// This runs from 0 at the camera to 1 at the far end.
    depth: f32,
    center: Vec2,
    radius: f32,
}

/// How far the path is from straight, so many rings along. Unequal periods keep it from repeating.
fn path(along: f64) -> Vec2 {
    vec2(wave(along, 61.0) + 0.5 * wave(along + 9.0, 103.0), 0.8 * wave(along + 20.0, 79.0))
}

/// The rings from near to far, when `flown` of them have passed. `glance` turns the camera.
fn rings(
    flown: f64,
    bend: f32,
    glance: Vec2,
    Placement { center, size }: Placement,
) -> [DotRing; RINGS] {
    let ahead = |distance: f32| {
        (path(flown + f64::from(distance / SPACING)) - path(flown)) * PATH_AMPLITUDE * bend
    };
    let aim = ahead(LOOK_AHEAD * SPACING) / (LOOK_AHEAD * SPACING);
    std::array::from_fn(|place| {
        let places_away = place as f32 + 1.0 - phase(flown, 1.0);
        let distance = NEAREST + places_away * SPACING;
        let aside = ahead(distance) - aim * distance + glance * (distance - NEAREST);
        let radius = FOCAL_LENGTH * size / distance;
        DotRing {
            number: flown.floor() + place as f64,
            depth: places_away / RINGS as f32,
            center: center + aside * radius / vec2(1.0, PIXEL_ASPECT),
            radius,
        }
    })
}

const DOTS: Count = Count::new("dots", 90, 3..=240, "How many dots there are in a ring");
const BEND: Number = Number::new("bend", 1.0, 0.0..=2.0, "How much the path snakes").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The dots' colours");

pub const EFFECT: Definition =
    Definition::new::<DotTunnel>("dot-tunnel", "Thousands of dots on a snaking path").with_options(
        &[&DOTS, &BEND, &SPEED, &PALETTE, &ACCENT, &SCENERY, &X, &Y, &SIZE, &YAW, &PITCH],
    );

/// The camera can turn until its line of sight has these slopes.
const WIDEST_GLANCE: Vec2 = vec2(1.2, 0.8);

struct DotTunnel {
    dots: Dots,
    walls: Walls,
    bend: Dial,
    speed: Dial,
    steering: Steering,
    placement: PlacementDials,
}

impl Effect for DotTunnel {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            dots: Dots::new(setup.get(&DOTS)?, setup.get(&PALETTE)?, setup.get(&ACCENT)?),
            walls: Walls::new(setup.is_bottom().then_some(setup.get(&SCENERY)?)),
            bend: setup.dial(&BEND)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            placement: PlacementDials::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        self.walls.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let flown = self.speed.integral(clock) * PACE;
        let glance = self.steering.glance(clock, WIDEST_GLANCE) * vec2(-1.0, 1.0);
        let rings = rings(flown, self.bend.at(clock), glance, self.placement.at(clock));
        self.walls.draw(screen, &rings, clock.beat());
        self.dots.draw(screen, &rings, &self.walls, flown, clock.beat());
    }
}
