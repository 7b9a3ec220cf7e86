//! How we fly, roll and look about.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::phase;
use mode13h::vga::PIXEL_ASPECT;

use super::lesson::Stage;
use super::{FOCAL_LENGTH, MARGIN};
use crate::shared::dials::Steering;
use crate::shared::options::SPEED;
use crate::shared::sway::Sway;

/// We fly past a tile in this many seconds, and run ahead of that pace and behind it by these.
const SECONDS_PER_TILE: f64 = 0.9;
const HASTE: f64 = 0.7;
const HASTE_SWAY: Sway = Sway { reach: 1.0, period: 12.0, lead: -4.0 };
/// We roll by a tile in this many seconds, and rock by these tiles on top.
const SECONDS_PER_ROLL: f64 = 9.0;
const ROCK: Sway = Sway { reach: 1.3, period: 14.0, lead: 0.0 };
/// The view wanders over all of the margin, across and down.
const WANDER: [Sway; 2] =
    [Sway { reach: 1.0, period: 9.0, lead: 0.7 }, Sway { reach: 1.0, period: 6.4, lead: -0.4 }];

pub struct Pose {
    /// The screen's top left is here in the tables.
    pub corner: Vec2,
    /// These two are in tiles.
    pub roll: f32,
    pub flown: f32,
}

pub struct Flight {
    speed: Dial,
    steering: Steering,
    stage: Stage,
}

impl Flight {
    pub fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        Ok(Self { speed: setup.dial(&SPEED)?, steering: Steering::new(setup)?, stage })
    }

    pub fn at(&self, clock: &Clock) -> Pose {
        if self.stage < Stage::Flying {
            return Pose { corner: MARGIN, roll: 0.0, flown: 0.0 };
        }
        let time = self.speed.integral(clock);
        // The more of the margin that a glance takes, the less is left to wander over.
        let widest = MARGIN * vec2(1.0, PIXEL_ASPECT) / FOCAL_LENGTH;
        let glance = self.steering.glance(clock, widest) / widest * vec2(1.0, -1.0);
        let wander = Vec2::from(WANDER.map(|sway| sway.at(time))) * (1.0 - glance.abs());
        let looks_about = self.stage == Stage::Whole;
        Pose {
            corner: if looks_about { MARGIN * (1.0 + glance + wander) } else { MARGIN },
            roll: phase(time, SECONDS_PER_ROLL) + ROCK.at(time),
            flown: phase(time + HASTE * f64::from(HASTE_SWAY.at(time)), SECONDS_PER_TILE),
        }
    }
}
