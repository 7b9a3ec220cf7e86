//! How the plasma moves. No two periods are alike, so it never quite repeats.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{phase, spin};

use super::SCALE;
use super::lesson::Stage;
use crate::shared::options::{SIZE, SPEED};
use crate::shared::sway::Sway;

/// Each of the five sines slides by its wavelength in this many seconds, forward or back.
const DRIFTS: [f64; 5] = [9.1, -11.3, 6.7, -7.9, 13.0];
/// The seed starts the drifts up to this many seconds in.
const LONGEST_HEAD_START: f64 = 1000.0;
/// It starts calm, is stirred into marbling, and settles again.
const STIR: f32 = 0.62;
const CALM: Sway = Sway { reach: 0.26, period: 16.0, lead: 4.0 };
const ZOOM: Sway = Sway { reach: 0.16, period: 21.0, lead: -2.0 };
/// It starts turned by these radians, and goes round in this many seconds.
const TILT: f32 = 0.5;
const SECONDS_PER_TURN: f64 = 70.0;
/// The middle of the rings wanders across and down.
const SOURCE: [Sway; 2] =
    [Sway { reach: 1.5, period: 12.0, lead: 1.0 }, Sway { reach: 1.0, period: 8.6, lead: -1.0 }];
/// Each band flows into the place of the next of its colour in this many seconds.
const SECONDS_PER_FLOW: f64 = 4.6;

/// All that differs from one frame to the next.
pub struct Pose {
    /// This is [`SCALE`] at the user's size.
    pub scale: f32,
    /// Rotating by this takes pixels to the plasma's units.
    pub turn: Vec2,
    pub stir: f32,
    pub coarse_drift: Vec2,
    pub fine_drift: Vec2,
    pub wave_drift: f32,
    pub source: Vec2,
    pub flow: f32,
}

pub struct Motion {
    speed: Dial,
    size: Dial,
    head_start: f64,
    is_stirred: bool,
}

impl Motion {
    pub fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        Ok(Self {
            speed: setup.dial(&SPEED)?,
            size: setup.dial(&SIZE)?,
            head_start: f64::from(setup.noise().cell(0, 0)) * LONGEST_HEAD_START,
            is_stirred: stage >= Stage::Stirred,
        })
    }

    pub fn at(&self, clock: &Clock) -> Pose {
        let (time, scale) = (self.speed.integral(clock), SCALE * self.size.at(clock));
        let drifts = DRIFTS.map(|period| spin(time + self.head_start, period));
        let zoom = (1.0 + ZOOM.at(time)) / scale;
        Pose {
            scale,
            turn: Vec2::from_angle(TILT + spin(time, SECONDS_PER_TURN)) * zoom,
            stir: if self.is_stirred { STIR - CALM.at(time) } else { 0.0 },
            coarse_drift: vec2(drifts[0], drifts[1]),
            fine_drift: vec2(drifts[2], drifts[3]),
            wave_drift: drifts[4],
            source: SOURCE.map(|sway| sway.at(time)).into(),
            flow: phase(time, SECONDS_PER_FLOW),
        }
    }
}
