//! Where the bobs are stamped in a tick, and how large.

use anyhow::Result;
use glam::Vec2;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::TICKS_PER_SECOND;

use super::figures;
use super::options::{BOBS, GIRTH};
use crate::shared::dials::{Mount, Stance};
use crate::shared::options::SPEED;

/// A tick lasts this many seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The trails of this many ticks are laid before the first frame.
const WARM_UP: u32 = 280;
/// A bob swells by this share on each beat.
const THROB: f32 = 0.3;

pub struct Bobs {
    count: usize,
    girth: Dial,
    speed: Dial,
    mount: Mount,
}

impl Bobs {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            count: setup.get(&BOBS)?,
            girth: setup.dial(&GIRTH)?,
            speed: setup.dial(&SPEED)?,
            mount: Mount::new(setup)?,
        })
    }

    /// How far through their figures they have got.
    pub fn time(&self, clock: &Clock) -> f64 {
        self.speed.integral(clock)
    }

    /// The time of each tick that is run before the first frame.
    pub fn head_start(&self, clock: &Clock) -> impl Iterator<Item = f64> + use<> {
        let pace = TICK * f64::from(self.speed.at(clock));
        (0..WARM_UP).rev().map(move |ago| -pace * f64::from(ago))
    }

    /// Calls `stamp` with the centre and the radius of each bob.
    pub fn visit(&self, clock: &Clock, time: f64, mut stamp: impl FnMut(Vec2, f32)) {
        let (Stance { center, size }, speed) = (self.mount.at(clock), self.speed.at(clock));
        let radius = self.girth.at(clock) * size.sqrt() * (1.0 + THROB * clock.pulse(1.0));
        // A fast bob is stamped several times, or its trail would be a string of beads.
        let stamps = speed.ceil().max(1.0);
        for part in 0..stamps as u32 {
            let time = time - TICK * f64::from(speed * part as f32 / stamps);
            for place in figures::places(time, self.count) {
                stamp(center + place * size, radius);
            }
        }
    }
}
