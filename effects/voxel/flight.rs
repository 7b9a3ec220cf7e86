//! The flight: it follows the river, leans into its bends, and now and then soars.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{ease, lerp, phase};
use mode13h::vga::{CENTER, PIXEL_ASPECT};

use super::FOCAL_LENGTH;
use super::land::{SIDE, river};
use super::options::{BANK, CLIMB};
use crate::shared::dials::Steering;
use crate::shared::options::SPEED;

/// The camera flies this many cells a second.
const CRUISE: f64 = 40.0;
/// Sliding the columns passes for turning only up to these slopes.
const WIDEST_GLANCE: Vec2 = vec2(0.7, 0.35);
/// It soars once in this many seconds. The climb is a triangle of this peak and slope, cut off at 0
/// and 1, so that it rests at both.
const SOAR_SECONDS: f64 = 16.0;
const SOAR_PEAK: f32 = 1.1;
const SOAR_SLOPE: f32 = 2.3;
/// The eye's height in cells, and the horizon's row: when skimming, and when soaring.
const HEIGHTS: (f32, f32) = (12.0, 70.0);
const LEVELS: (f32, f32) = (112.0, 72.0);
/// It heads the way that the river runs between these cells behind and ahead. Dividing by more than
/// they span makes it turn less than the river does.
const BEHIND: f32 = 10.0;
const AHEAD: f32 = 70.0;
const SLUGGISHNESS: f32 = 110.0;
/// It leans by how much the river bends over this many cells up to that point, divided by this.
const BEND: f32 = 110.0;
const STIFFNESS: f32 = 330.0;

/// The camera. Its place and height are in cells of the map, whose rows count along z.
#[derive(Clone, Copy)]
pub struct Eye {
    pub x: f32,
    pub z: f32,
    pub height: f32,
    /// It looks this many cells to the right for each that it looks ahead.
    pub heading: f32,
    /// The horizon is at this row in the middle, and rises by this much with each column.
    pub level: f32,
    pub lean: f32,
}

impl Eye {
    pub fn horizon(&self, x: usize) -> f32 {
        self.level - self.lean * (x as f32 - CENTER.x)
    }

    /// The column of the sky that a screen column sees.
    pub fn bearing(&self, x: usize) -> i32 {
        (x as f32 - CENTER.x + self.heading * FOCAL_LENGTH).floor() as i32
    }
}

pub struct Flight {
    speed: Dial,
    steering: Steering,
    climb: Dial,
    bank: Dial,
}

impl Flight {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            climb: setup.dial(&CLIMB)?,
            bank: setup.dial(&BANK)?,
        })
    }

    pub fn eye(&self, clock: &Clock) -> Eye {
        let time = self.speed.integral(clock);
        let z = phase(time * CRUISE, SIDE as f64) * SIDE as f32;
        let from_peak = (phase(time, SOAR_SECONDS) - 0.5).abs();
        let soar = self.climb.at(clock) * ease(SOAR_PEAK - SOAR_SLOPE * from_peak);
        let glance = self.steering.glance(clock, WIDEST_GLANCE);
        let [far, halfway, near] = [0.0, 0.5, 1.0].map(|back| river(z + (AHEAD - back * BEND)));
        Eye {
            x: river(z),
            z,
            height: lerp(HEIGHTS.0, HEIGHTS.1, soar),
            heading: glance.x + (far - river(z - BEHIND)) / SLUGGISHNESS,
            level: lerp(LEVELS.0, LEVELS.1, soar) + glance.y * FOCAL_LENGTH / PIXEL_ASPECT,
            lean: self.bank.at(clock) * (far - 2.0 * halfway + near) / STIFFNESS,
        }
    }
}
