//! Checked balls that bounce, after the Amiga's first demo.
//!
//! A ball that spins about its own axis keeps its outline and its light, and every pixel keeps its
//! latitude. Only the longitude changes, and by the same amount everywhere. So all of that is worked
//! out once, and a frame of spin is one addition a pixel. The Amiga didn't even add: it gave each
//! strip of longitude a palette slot, and cycled the colours.

mod ball;
mod hall;

use std::f32::consts::{PI, TAU};

use anyhow::Result;
use ball::Ball;
use glam::{Vec2, vec2, vec3};
use hall::{Hall, project};
use mode13h::draw;
use mode13h::effect::option::{Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{atan2, cos, lerp, phase, sin, smoothstep, spin};
use mode13h::vga::{CENTER, Color, PIXEL_ASPECT, Page, Ramp, Screen, Shades};

use crate::effects::shared::dials::{Mount, Steering};
use crate::effects::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

/// The ball's table is this many points across.
const SIDE: usize = 160;

/// What never changes about a point of the ball's picture.
#[derive(Clone, Copy)]
struct Facing {
    /// 256 is a pair of checks.
    longitude: u8,
    /// Which band of checks it is in, from -32 to 32, passing 0 at a band's edge.
    band: i8,
    level: u8,
}

/// `tip` is the cosine and the sine of the angle by which the ball's top leans toward the viewer.
fn facing_at(x: usize, y: usize, tip: Vec2) -> Facing {
    const TILT: f32 = 0.3;
    let flat = ((vec2(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0).clamp_length_max(1.0);
    let normal = flat.extend((1.0 - flat.length_squared()).max(0.0).sqrt());
    let upright = vec2(cos(TILT), -sin(TILT)).rotate(flat);
    let [down, toward] = tip.rotate(vec2(upright.y, normal.z)).to_array();
    let latitude = atan2(down, vec2(upright.x, toward).length());
    let lit = normal.dot(vec3(-0.48, -0.58, 0.66));
    let gleam = smoothstep(0.95, 0.995, normal.dot(vec3(-0.36, -0.45, 0.817)));
    // The floor throws some light back at the underside.
    let rebound = smoothstep(0.55, 1.0, normal.dot(vec3(0.55, 0.83, 0.0)));
    let light = 0.14 + 0.66 * smoothstep(-0.45, 1.0, lit) + 0.2 * gleam + 0.17 * rebound;
    Facing {
        longitude: longitude(atan2(upright.x, toward)),
        band: (sin(latitude * 8.0) * 280.0 / PIXEL_ASPECT).clamp(-32.0, 32.0) as i8,
        level: (light.min(1.0) * (LEVELS * 8 - 1) as f32) as u8,
    }
}

/// Eight pairs of checks go round a ball.
fn longitude(radians: f32) -> u8 {
    (radians / PI * 1024.0) as i32 as u8
}

const MOST_BALLS: usize = 6;
const BALLS: Count = Count::new("balls", 3, 1..=MOST_BALLS, "How many balls there are");
const PALETTE: PaletteOption = PaletteOption::new("palette", "ruby", "The coloured checks");

pub const EFFECT: Definition =
    Definition::new::<Boing>("boing", "Checked balls that land on the beat").with_options(&[
        &BALLS,
        &SPEED,
        &PALETTE,
        &SCENERY.with_default("violet"),
        &X,
        &Y,
        &SIZE,
        &YAW,
        &PITCH,
    ]);

/// A run of shades for coloured, one for white, and two between for smooth edges.
const BLENDS: usize = 4;
const LEVELS: usize = 28;
const SKIN: Shades = Shades::new(1, BLENDS * LEVELS);

/// A ball's radius and its leap are measured in floor tiles.
const RADIUS: f32 = 0.76;
const LEAP: f32 = 1.3;
/// A ball lands once in this many beats.
const BOUNCE: f64 = 2.0;

struct Boing {
    facings: Vec<[Facing; SIDE]>,
    /// The facings have been worked out for this pitch.
    pitch: f32,
    count: usize,
    speed: Dial,
    steering: Steering,
    mount: Mount,
    paint: Ramp,
    hall: Option<Hall>,
}

impl Effect for Boing {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            facings: (0..SIDE).map(|y| std::array::from_fn(|x| facing_at(x, y, Vec2::X))).collect(),
            pitch: 0.0,
            count: setup.get(&BALLS)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            mount: Mount::new(setup)?,
            paint: setup.get(&PALETTE)?,
            hall: Hall::new(setup, SKIN.then(80), setup.center()? - CENTER)?,
        })
    }

    fn color_count(&self) -> usize {
        self.hall.as_ref().map_or(SKIN, Hall::shades).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        for blend in 0..BLENDS {
            screen.palette.fill(Shades::new(SKIN.nth(blend * LEVELS), LEVELS), |t| {
                let white = Color::new(8, 6, 18).mix(Color::new(61, 59, 58), t * 1.25);
                let color = self.paint.at(0.06 + 0.66 * t).mix(white, blend as f32 / 3.0);
                color.mix(Color::WHITE, smoothstep(0.8, 1.05, t))
            });
        }
        self.tip(self.steering.pitch(clock));
        let (time, stance) = (self.speed.integral(clock), self.mount.at(clock));
        let shift = stance.center - CENTER;
        let mut balls: [Ball; MOST_BALLS] =
            std::array::from_fn(|n| self.ball(n, time, stance.size, clock));
        let balls = &mut balls[..self.count];
        balls.sort_unstable_by(|a, b| b.ground.z.total_cmp(&a.ground.z));
        if let Some(hall) = &self.hall {
            hall.draw(screen, time, balls, shift);
        }
        balls.iter().for_each(|ball| self.draw_ball(&mut screen.page, ball, shift));
    }
}

impl Boing {
    /// Tipping a ball changes its latitudes, so that does take a new table.
    fn tip(&mut self, pitch: f32) {
        if std::mem::replace(&mut self.pitch, pitch) != pitch {
            let tip = Vec2::from_angle(pitch);
            for (y, row) in self.facings.iter_mut().enumerate() {
                *row = std::array::from_fn(|x| facing_at(x, y, tip));
            }
        }
    }

    /// They go round a ring, and every second one lands a beat later.
    fn ball(&self, number: usize, time: f64, size: f32, clock: &Clock) -> Ball {
        let yaw = self.steering.yaw(clock);
        let round = spin(time, 15.0) + TAU * number as f32 / self.count as f32 - 0.25 - yaw;
        let flight = phase(clock.beat() + number as f64, BOUNCE);
        let radius = RADIUS * size;
        // The arc dips below the floor, and the ball is squashed by as much.
        let height = radius * 0.86 + LEAP * 4.0 * flight * (1.0 - flight);
        let squash = (height / radius).min(1.0);
        let spun = (phase(time * [1.0, -1.0][number % 2], 0.8) * 256.0) as u8;
        Ball {
            ground: vec3(2.15 * sin(round), 0.0, 5.5 - 1.85 * cos(round)),
            height,
            radii: vec2(1.0 / squash.sqrt(), squash) * radius,
            flight,
            turn: spun.wrapping_add(longitude(yaw)),
        }
    }

    fn draw_ball(&self, page: &mut Page, ball: &Ball, shift: Vec2) {
        let (center, scale) = project(ball.ground.with_y(ball.height));
        let (center, radii) = (center + shift, ball.radii * scale);
        let step = SIDE as f32 / 2.0 / radii;
        let light = (256.0 * lerp(1.0, 0.7, smoothstep(4.0, 7.5, ball.ground.z))) as i32;
        // A check's edge is softened over about a pixel, however large the ball is.
        let sharpness = (radii.x / 9.0) as i32 + 1;
        draw::ellipse_spans(center, radii, |span| {
            let first = vec2(span.columns().start as f32, span.y() as f32);
            let start = (first - center + radii) * step;
            let row = &self.facings[(start.y as usize).min(SIDE - 1)];
            let (mut across, step) = ((start.x * 65_536.0) as usize, (step.x * 65_536.0) as usize);
            for pixel in span.pixels(page) {
                let facing = row[(across >> 16).min(SIDE - 1)];
                let strip = i32::from(facing.longitude.wrapping_add(ball.turn) as i8).abs() - 64;
                let check = (strip * sharpness).clamp(-32, 32) * i32::from(facing.band);
                let blend = ((check + 1024) * 2047) >> 20;
                let level = (i32::from(facing.level) * light) >> 11;
                *pixel = const { SKIN.first() } + (blend * LEVELS as i32 + level) as u8;
                across += step;
            }
        });
    }
}
