//! A tunnel of dots.
//!
//! It is only rings, each moved aside by the path at its depth and shrunk by its distance. A ring
//! can be seen only through all the nearer ones, so going from near to far, each screen row keeps the
//! span that is still open. What a ring shuts off is marked with its number. That page of numbers
//! hides the dots behind a bend, and with a colour for each number it is also the wall.

mod outlines;

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::option::{Count, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{Step, cos, ease, lerp, phase, sin, smoothstep, spin, wave};
use mode13h::vga::{Color, HEIGHT, PIXEL_ASPECT, Page, Palette, Ramp, Screen, Shades, WIDTH};
use outlines::{OUTLINES, Spoke};

use crate::effects::shared::dials::{Mount, Stance, Steering};
use crate::effects::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

#[derive(Clone, Copy)]
struct DotRing {
    /// How many came before it since the start.
    number: f64,
    /// This runs from 0 at the camera to 1 at the far end.
    depth: f32,
    center: Vec2,
    radius: f32,
}

/// Marks each pixel with the number of the nearest ring that shuts it off.
fn mark_walls(walls: &mut Page, rings: &[DotRing]) {
    for (y, row) in (0..HEIGHT).zip(walls.rows_mut()) {
        let (mut open, mut wall) = (0..WIDTH, WALLS.first());
        for ring in rings {
            let down = (y as f32 - ring.center.y) * PIXEL_ASPECT;
            let half = (ring.radius * ring.radius - down * down).max(0.0).sqrt();
            let edge = |x: f32| (x as i32).clamp(open.start as i32, open.end as i32) as usize;
            let (left, right) = (edge(ring.center.x - half), edge(ring.center.x + half));
            if left == right {
                break;
            }
            row[open.start..left].fill(wall);
            row[right..open.end].fill(wall);
            (open, wall) = (left..right, wall + 1);
        }
        row[open].fill(wall);
    }
}

const DOTS: Count = Count::new("dots", 90, 3..=240, "How many dots there are in a ring");
const BEND: Number = Number::new("bend", 1.0, 0.0..=2.0, "How much the path snakes").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The dots' colours");

pub const EFFECT: Definition =
    Definition::new::<DotTunnel>("dot-tunnel", "Thousands of dots on a snaking path").with_options(
        &[
            &DOTS,
            &BEND,
            &SPEED,
            &PALETTE,
            &ACCENT,
            &SCENERY.with_default("neon"),
            &X,
            &Y,
            &SIZE,
            &YAW,
            &PITCH,
        ],
    );

const RINGS: usize = 56;
/// Each ring has a colour for its dots, one for their corners, and one for its wall.
const CORES: Shades = Shades::new(1, RINGS);
const CORNERS: Shades = CORES.then(RINGS / 2);
const WALLS: Shades = CORNERS.then(RINGS + 1);

/// So many rings pass in a second.
const PACE: f64 = 11.0;
/// The distance to the first ring, in rings, and its radius in pixels if it were one ring away.
const NEAREST: f32 = 4.0;
const RADIUS: f32 = 1150.0;
/// A glance is a slope, and the focal length turns it into pixels.
const WIDEST_GLANCE: Vec2 = vec2(1.2, 0.8);
const FOCAL_LENGTH: f32 = 200.0;

struct DotTunnel {
    spokes: Vec<Spoke>,
    walls: Page,
    bend: Dial,
    speed: Dial,
    steering: Steering,
    mount: Mount,
    dots: Ramp,
    accent: Ramp,
    scenery: Option<Ramp>,
}

impl Effect for DotTunnel {
    fn new(setup: &Setup) -> Result<Self> {
        let count = setup.get(&DOTS)?;
        let spoke = |dot: usize| Spoke::at(TAU * dot as f32 / count as f32);
        Ok(Self {
            spokes: (0..count).map(spoke).collect(),
            walls: Page::default(),
            bend: setup.dial(&BEND)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            mount: Mount::new(setup)?,
            dots: setup.get(&PALETTE)?,
            accent: setup.get(&ACCENT)?,
            scenery: setup.is_bottom().then_some(setup.get(&SCENERY)?),
        })
    }

    fn color_count(&self) -> usize {
        if self.scenery.is_some() { WALLS.end() } else { CORNERS.end() }
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        let flown = self.speed.integral(clock) * PACE;
        let rings = self.rings(flown, clock);
        self.set_colors(palette, &rings, clock);
        mark_walls(&mut self.walls, &rings);
        if self.scenery.is_some() {
            page.copy_from(&self.walls);
        }
        for (place, ring) in rings.iter().enumerate().rev() {
            let outline = Step::at(ring.number, 52.0, 22.0);
            let ((from, to), blend) = (outline.pair(OUTLINES.len()), ease(outline.blend()));
            let twist = 1.3 * wave(ring.number, 97.0) + spin(flown, 190.0);
            let turn = vec2(cos(twist), sin(twist)) * ring.radius;
            let inks = (CORES.nth(place), CORNERS.nth(place / 2));
            let width = (0.9 + ring.radius / 52.0).clamp(1.0, 4.0) as i32;
            for Spoke { direction, reach } in &self.spokes {
                let out = turn.rotate(*direction) * lerp(reach[from], reach[to], blend);
                let at = (ring.center + out * vec2(1.0, 1.0 / PIXEL_ASPECT)).as_ivec2();
                if self.walls.get(at.x, at.y).is_some_and(|wall| wall >= WALLS.nth(place)) {
                    dot(page, at.x - width / 2, at.y - width / 2, width, inks);
                }
            }
        }
    }
}

impl DotTunnel {
    /// The rings are in order from near to far.
    fn rings(&self, flown: f64, clock: &Clock) -> [DotRing; RINGS] {
        let (Stance { center, size }, bend) = (self.mount.at(clock), self.bend.at(clock));
        // Turning the view swings the far rings aside, and leaves the nearest round the camera.
        let glance = self.steering.glance(clock, WIDEST_GLANCE) * vec2(-1.0, 1.0) * FOCAL_LENGTH;
        let path = |along: f64| {
            let across = wave(along, 83.0) + 0.5 * wave(along + 9.0, 139.0);
            vec2(across, 0.8 * wave(along + 20.0, 107.0)) * 1.25 * bend
        };
        // The camera looks a little way along the path.
        let (eye, ahead) = (path(flown), (path(flown + 20.0) - path(flown)) / 20.0);
        std::array::from_fn(|place| {
            let passed = place as f32 + 1.0 - phase(flown, 1.0);
            let distance = NEAREST + passed;
            let radius = RADIUS * size / distance;
            let aside = path(flown + f64::from(distance)) - eye - ahead * distance;
            let swung = glance * size * (passed / distance);
            let center = center + (aside * radius + swung) * vec2(1.0, 1.0 / PIXEL_ASPECT);
            DotRing {
                number: flown.floor() + place as f64,
                depth: passed / RINGS as f32,
                center,
                radius,
            }
        })
    }

    /// On every other beat a flare sets off down the tunnel.
    fn set_colors(&self, palette: &mut Palette, rings: &[DotRing], clock: &Clock) {
        let flare_at = phase(clock.beat(), 2.0);
        let wall_at = |light| self.scenery.as_ref().map_or(Color::BLACK, |ramp| ramp.at(light));
        for (place, ring) in rings.iter().enumerate() {
            let flare = smoothstep(0.09, 0.0, (ring.depth + 0.08 - flare_at * 1.1).abs());
            let wall = wall_at(0.02 + 0.62 * ring.depth + 0.07 * flare);
            let ramp = if ring.number % 16.0 < 3.0 { &self.accent } else { &self.dots };
            let lit = ramp.at(0.84 - 0.42 * ring.depth + 0.35 * flare);
            let core = lit.mix(wall, smoothstep(0.15, 1.0, ring.depth));
            palette[CORES.nth(place)] = core;
            palette[CORNERS.nth(place / 2)] = core.mix(wall, 0.55);
            palette[WALLS.nth(place)] = wall;
        }
        palette[WALLS.last()] = wall_at(0.66);
    }
}

/// A square, whose dim corners make it round.
fn dot(page: &mut Page, left: i32, top: i32, width: i32, (core, corner): (u8, u8)) {
    let is_edge = |step| width > 2 && (step == 0 || step == width - 1);
    for y in 0..width {
        for x in 0..width {
            page.put(left + x, top + y, if is_edge(x) && is_edge(y) { corner } else { core });
        }
    }
}
