//! The film's timetable: how far the ship has flown, and which shot is on.

use anyhow::Result;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::phase;

use super::brush::Eye;
use super::options::SHOT;
use super::route::Route;
use super::ship::Ship;
use super::shots::{Cue, SHOTS};
use crate::shared::measures::{BAR_BEATS, BEATS_IN_A_SECOND};
use crate::shared::options::{SIZE, SPEED};

/// A shot lasts two bars, in which the ship passes four blocks.
const SHOT_BEATS: f64 = 2.0 * BAR_BEATS;
const BLOCKS_IN_A_BEAT: f64 = 0.5;

/// Which of the shots is on after so many beats. One that is `held` is counted from 1.
fn shot_number(beats: f64, held: f32) -> usize {
    let in_turn = (beats / SHOT_BEATS).floor() as usize;
    (held.round() as usize).checked_sub(1).unwrap_or(in_turn) % SHOTS.len()
}

pub struct Film {
    /// The film starts with the bar in which the layer does.
    first_beat: f64,
    shot: Dial,
    speed: Dial,
    size: Dial,
    route: Route,
}

impl Film {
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
        let cue = Cue {
            route: &self.route,
            flown,
            progress: phase(beats.max(0.0), SHOT_BEATS),
            blocks: (SHOT_BEATS * BLOCKS_IN_A_BEAT) as f32 * self.speed.at(clock),
        };
        let mut eye = SHOTS[shot_number(beats, self.shot.at(clock))](&cue);
        eye.zoom *= self.size.at(clock);
        (Ship::new(&self.route, flown), eye)
    }
}
