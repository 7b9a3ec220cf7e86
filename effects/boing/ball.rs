//! Where the balls are. They go round a ring, and every second one lands a beat later.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{cos, phase, sin, spin};
use mode13h::vga::CENTER;
use smallvec::SmallVec;

use crate::shared::dials::{Mount, Steering};
use crate::shared::options::SPEED;

pub const MAX_BALLS: usize = 6;

/// A ball's radius and its leap are measured in floor tiles.
const RADIUS: f32 = 0.76;
const LEAP: f32 = 1.3;
/// A landing squashes a ball to this share of its height.
const FLATTEST: f32 = 0.86;
/// A ball lands once in this many beats.
const BOUNCE: f64 = 2.0;
/// A ball goes round the ring in this many seconds.
const LAP_SECONDS: f64 = 15.0;
/// A ball spins by a pair of checks in this many seconds.
const PAIR_SECONDS: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Ball {
    /// The point of the floor under it.
    pub ground: Vec3,
    /// Its centre is this far above the floor.
    pub height: f32,
    pub radii: Vec2,
    /// This runs from 0 at one landing to 1 at the next.
    pub flight: f32,
    /// It has spun this far, where 256 is a pair of checks.
    pub turn: u8,
}

/// The ring of balls in one frame.
pub struct Ring {
    /// The farthest comes first.
    pub balls: SmallVec<[Ball; MAX_BALLS]>,
    pub time: f64,
    /// The ring is this many pixels from its usual place.
    pub shift: Vec2,
    pub yaw: f32,
    pub pitch: f32,
}

pub struct Juggler {
    count: usize,
    speed: Dial,
    steering: Steering,
    mount: Mount,
}

impl Juggler {
    pub fn new(setup: &Setup, count: usize) -> Result<Self> {
        let (speed, steering) = (setup.dial(&SPEED)?, Steering::new(setup)?);
        Ok(Self { count, speed, steering, mount: Mount::new(setup)? })
    }

    pub fn at(&self, clock: &Clock) -> Ring {
        let (time, stance) = (self.speed.integral(clock), self.mount.at(clock));
        let (yaw, pitch) = (self.steering.yaw(clock), self.steering.pitch(clock));
        let ball = |number: usize| {
            let round =
                spin(time, LAP_SECONDS) + TAU * number as f32 / self.count as f32 - 0.25 - yaw;
            let flight = phase(clock.beat() + number as f64, BOUNCE);
            let radius = RADIUS * stance.size;
            // The arc dips below the floor, and the ball is squashed by as much.
            let height = radius * FLATTEST + LEAP * 4.0 * flight * (1.0 - flight);
            let squash = (height / radius).min(1.0);
            Ball {
                ground: vec3(2.15 * sin(round), 0.0, 5.5 - 1.85 * cos(round)),
                height,
                radii: vec2(1.0 / squash.sqrt(), squash) * radius,
                flight,
                turn: (phase(time * [1.0, -1.0][number % 2], PAIR_SECONDS) * 256.0) as u8,
            }
        };
        let mut balls: SmallVec<[Ball; MAX_BALLS]> = (0..self.count).map(ball).collect();
        balls.sort_unstable_by(|a, b| b.ground.z.total_cmp(&a.ground.z));
        Ring { balls, time, shift: stance.center - CENTER, yaw, pitch }
    }
}
