//! The camera: which shot is on, and where each puts it. Every shot keeps to the street that the
//! ship takes, so no wall is in its way.

use std::f32::consts::PI;

use anyhow::Result;
use glam::{EulerRot, Quat, Vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{ease, lerp, phase};

use super::SHOT;
use super::renderer::Eye;
use super::ship::{Route, Ship, look_rotation};
use crate::shared::math::{BAR_BEATS, BEATS_IN_A_SECOND};
use crate::shared::options::{SIZE, SPEED};

/// A shot lasts two bars, in which the ship passes four blocks.
const SHOT_BEATS: f64 = 2.0 * BAR_BEATS;
const BLOCKS_IN_A_BEAT: f64 = 0.5;

/// Which of the shots is on after so many beats. One that is `held` is counted from 1.
fn shot_number(beats: f64, held: f32) -> usize {
    let in_turn = (beats / SHOT_BEATS).floor() as usize;
    (held.round() as usize).checked_sub(1).unwrap_or(in_turn) % SHOTS.len()
}

/// Keeps the timetable: how far the ship has flown, and which shot is on.
pub struct Director {
    /// The first shot starts with the bar in which the layer does.
    first_beat: f64,
    shot: Dial,
    speed: Dial,
    size: Dial,
    route: Route,
}

impl Director {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            first_beat: ((setup.clock().beat() + 0.5) / BAR_BEATS).floor() * BAR_BEATS,
            shot: setup.dial(&SHOT)?,
            speed: setup.dial(&SPEED)?,
            size: setup.dial(&SIZE)?,
            route: Route::new(),
        })
    }

    /// Where the ship and the camera are now.
    pub fn at(&self, clock: &Clock) -> (Ship, Eye) {
        let beats = clock.beat() - self.first_beat;
        let gained = (self.speed.integral(clock) - clock.seconds()) * BEATS_IN_A_SECOND;
        let flown = self.route.wrapped((beats + gained) * BLOCKS_IN_A_BEAT);
        let shot = ShotContext {
            route: &self.route,
            flown,
            progress: phase(beats.max(0.0), SHOT_BEATS),
            blocks: (SHOT_BEATS * BLOCKS_IN_A_BEAT) as f32 * self.speed.at(clock),
        };
        let mut eye = SHOTS[shot_number(beats, self.shot.at(clock))](&shot);
        eye.zoom *= self.size.at(clock);
        (Ship::new(&self.route, flown), eye)
    }
}

pub const SHOTS: [fn(&ShotContext) -> Eye; 8] =
    [chase, pavement, overhead, head_on, alongside, orbit, tail, fly_by];

/// What a shot needs to place the camera.
pub struct ShotContext<'a> {
    pub route: &'a Route,
    /// The ship is this many blocks into its lap.
    pub flown: f32,
    /// This goes from 0 to 1 during the shot.
    progress: f32,
    /// The ship passes this many blocks during the shot.
    pub blocks: f32,
}

impl ShotContext<'_> {
    /// The point so many blocks ahead of the ship.
    fn ahead(&self, blocks: f32) -> Vec3 {
        self.route.at(self.flown + blocks)
    }

    /// A tripod that the ship passes halfway through the shot. Its lens keeps the ship large.
    fn tripod(&self, right: f32, height: f32) -> Eye {
        let passing = self.flown + (0.52 - self.progress) * self.blocks;
        let at = (self.route.at(passing) + self.route.right(passing) * right).with_y(height);
        let ship = self.ahead(0.0);
        let distance = at.distance(ship);
        look_at(at, ship + Vec3::Y * distance.min(60.0) * 0.08, 0.0, 0.45 + distance / 62.0)
    }
}

fn look_at(at: Vec3, target: Vec3, roll: f32, zoom: f32) -> Eye {
    Eye { at, turn: look_rotation(target - at, roll), zoom }
}

fn chase(shot: &ShotContext) -> Eye {
    let at = shot.ahead(-0.36) + Vec3::Y * 9.5;
    look_at(at, shot.ahead(0.06) + Vec3::Y * 7.0, 0.25 * shot.route.bank(shot.flown - 0.2), 0.8)
}

fn pavement(shot: &ShotContext) -> Eye {
    shot.tripod(-17.0, 5.0)
}

fn overhead(shot: &ShotContext) -> Eye {
    let at = shot.ahead(-0.05) + Vec3::Y * lerp(84.0, 44.0, ease(shot.progress));
    let turn = Quat::from_euler(EulerRot::YXZ, lerp(0.9, -0.5, shot.progress), 0.48 * PI, 0.0);
    Eye { at, turn, zoom: 0.75 }
}

fn head_on(shot: &ShotContext) -> Eye {
    let at = shot.ahead(lerp(0.36, 0.22, ease(shot.progress))) + Vec3::Y * 6.5;
    look_at(at, shot.ahead(0.0) + Vec3::Y * 3.0, -0.2 * shot.route.bank(shot.flown), 0.95)
}

fn alongside(shot: &ShotContext) -> Eye {
    let beside = shot.flown + lerp(0.2, -0.26, ease(shot.progress));
    let at = shot.route.at(beside) - shot.route.right(beside) * 17.0 + Vec3::Y * 10.0;
    look_at(at, shot.ahead(0.0) + Vec3::Y * 2.0, 0.0, 0.62)
}

/// It swings wider as the ship rises clear of the roofs.
fn orbit(shot: &ShotContext) -> Eye {
    let ship = shot.ahead(0.0);
    let round = Quat::from_rotation_y(lerp(1.1, 3.2, shot.progress)) * Vec3::Z;
    let at = ship + round * (14.0 + ship.y * 0.14) + Vec3::Y * 10.0;
    look_at(at, ship + Vec3::Y * 2.0, lerp(0.14, -0.1, shot.progress), 0.8)
}

fn tail(shot: &ShotContext) -> Eye {
    let at = shot.ahead(-0.24) + Vec3::Y * 8.5;
    look_at(at, shot.ahead(0.1) + Vec3::Y * 3.0, 0.55 * shot.route.bank(shot.flown - 0.1), 0.66)
}

fn fly_by(shot: &ShotContext) -> Eye {
    shot.tripod(14.0, 24.0)
}
