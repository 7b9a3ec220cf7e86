//! Where the lamp is, as it wanders about its post.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::wave;

use super::options::{LAMP_X, LAMP_Y, REACH, RELIEF, WANDER};
use crate::shared::options::SPEED;

/// The lamp strays by this share of the view to each side.
const STRAY: Vec2 = vec2(0.34, 0.24);

/// The lamp in one frame.
pub struct Lamp {
    pub place: Vec2,
    /// Its light has fallen by half at this many pixels.
    pub reach: f32,
    /// It takes every slope to be this many times as steep.
    pub relief: f32,
}

pub struct Lamplighter {
    view: Vec2,
    dials: [Dial; 5],
    speed: Dial,
}

impl Lamplighter {
    pub fn new(setup: &Setup) -> Result<Self> {
        let [x, y, wander, reach, relief] =
            [LAMP_X, LAMP_Y, WANDER, REACH, RELIEF].map(|option| setup.dial(&option));
        let dials = [x?, y?, wander?, reach?, relief?];
        Ok(Self { view: setup.view(), dials, speed: setup.dial(&SPEED)? })
    }

    pub fn at(&self, clock: &Clock) -> Lamp {
        let [x, y, wander, reach, relief] = self.dials.map(|dial| dial.at(clock));
        let time = self.speed.integral(clock);
        let stray = STRAY * vec2(wave(time - 0.7, 6.0), wave(time + 2.4, 4.3));
        Lamp { place: vec2(x, y) + stray * self.view * wander, reach, relief }
    }
}
