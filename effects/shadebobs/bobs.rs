//! Where the bobs are stamped in a tick, and how large: they follow spirograph curves.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{Step, TICKS_PER_SECOND, ease, spin};

use super::{BOBS, GIRTH};
use crate::shared::dials::{Placement, PlacementDials};
use crate::shared::math::direction;
use crate::shared::options::SPEED;

/// A tick lasts this many seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The trails of this many ticks are laid before the first frame.
const WARM_UP: u32 = 280;
/// A bob swells by this share on each beat.
const PULSE: f32 = 0.3;

pub struct Bobs {
    count: usize,
    girth: Dial,
    speed: Dial,
    placement: PlacementDials,
}

impl Bobs {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            count: setup.get(&BOBS)?,
            girth: setup.dial(&GIRTH)?,
            speed: setup.dial(&SPEED)?,
            placement: PlacementDials::new(setup)?,
        })
    }

    /// How far through their figures they have got.
    pub fn time(&self, clock: &Clock) -> f64 {
        self.speed.integral(clock)
    }

    /// The time of each tick that is run before the first frame.
    pub fn warm_up(&self, clock: &Clock) -> impl Iterator<Item = f64> + use<> {
        let pace = TICK * f64::from(self.speed.at(clock));
        (0..WARM_UP).rev().map(move |ago| -pace * f64::from(ago))
    }

    /// Calls `stamp` with the centre and the radius of each bob.
    pub fn visit(&self, clock: &Clock, time: f64, mut stamp: impl FnMut(Vec2, f32)) {
        let (Placement { center, size }, speed) = (self.placement.at(clock), self.speed.at(clock));
        let radius = self.girth.at(clock) * size.sqrt() * (1.0 + PULSE * clock.pulse(1.0));
        // A fast bob is stamped several times, or its trail would be a string of beads.
        let stamps = speed.ceil().max(1.0);
        for part in 0..stamps as u32 {
            let time = time - TICK * f64::from(speed * part as f32 / stamps);
            for place in places(time, self.count) {
                stamp(center + place * size, radius);
            }
        }
    }
}

/// A figure reaches this many pixels from its middle.
const REACH: Vec2 = vec2(148.0, 91.0);
/// A figure lasts this many seconds, and spends that many of them in becoming the next.
const FIGURE_SECONDS: f64 = 8.0;
const CHANGE_SECONDS: f64 = 2.5;

/// A trochoid: a small wheel that rides on the end of an arm, as in a spirograph.
struct Figure {
    /// Each turns once in so many seconds, and backward if that is negative.
    arm_period: f64,
    wheel_period: f64,
    /// The wheel has this share of the reach.
    wheel: f32,
}

const FIGURES: [Figure; 4] = [
    Figure { arm_period: 6.1, wheel_period: -1.9, wheel: 0.42 },
    Figure { arm_period: -9.0, wheel_period: -1.5, wheel: 0.33 },
    Figure { arm_period: 3.1, wheel_period: -4.3, wheel: 0.52 },
    Figure { arm_period: -5.2, wheel_period: 1.1, wheel: 0.24 },
];

impl Figure {
    fn at(&self, time: f64) -> Vec2 {
        let hand = |period: f64| direction(spin(time, period.abs()) * period.signum() as f32);
        hand(self.arm_period).lerp(hand(self.wheel_period), self.wheel)
    }
}

/// Where the bobs are, in pixels from the middle. All draw one figure, each turned by its share.
fn places(time: f64, bobs: usize) -> impl Iterator<Item = Vec2> {
    let step = Step::at(time.max(0.0), FIGURE_SECONDS, CHANGE_SECONDS);
    let (this, next) = step.pair(FIGURES.len());
    let first = FIGURES[this].at(time).lerp(FIGURES[next].at(time), ease(step.blend()));
    (0..bobs).map(move |bob| direction(TAU * bob as f32 / bobs as f32).rotate(first) * REACH)
}
