//! How far the roll has risen, and where it is on the screen.

use anyhow::Result;
use mode13h::effect::{Clock, Setup};
use mode13h::vga::CENTER;

use super::options::PASSES;
use super::roll::Roll;
use crate::shared::dials::{Mount, Stance, Throttle};

/// The lines rise this many rows a second at speed 1, which is even at both 60 and 30 frames.
const PACE: f64 = 30.0;
/// The row of the first line at the start, and of the last one at the end of a fitted part.
const REST: f32 = 70.0;
/// Frames fall on whole and half rows. Rounding between those keeps every step the same.
const ROUNDING: f64 = 0.25;

/// The roll's place in one frame.
pub struct Place {
    /// The screen starts this many rows down the stretched roll.
    pub top: f64,
    /// The lines are centred on this column.
    pub middle: f32,
    /// The roll is drawn this many times as large as it was laid out.
    pub stretch: f32,
    /// The whole effect is this many rows below its usual place.
    pub drop: f32,
}

pub struct Winder {
    pace: f64,
    throttle: Throttle,
    mount: Mount,
    /// The roll is laid out for the usual size, and any other is a stretch of that.
    usual_size: f32,
}

impl Winder {
    pub fn new(setup: &Setup, roll: &Roll) -> Result<Self> {
        let passes = setup.get(&PASSES)?;
        let throttle = Throttle::new(setup, passes > 0)?;
        let pace = match passes {
            0 => PACE * throttle.usual,
            _ => roll.distance(passes) / setup.part_seconds(),
        };
        Ok(Self { pace, throttle, mount: Mount::new(setup)?, usual_size: setup.size()? })
    }

    pub fn at(&self, clock: &Clock) -> Place {
        let Stance { center, size } = self.mount.at(clock);
        let (drop, stretch) = (center.y - CENTER.y, size / self.usual_size);
        let risen = self.throttle.seconds(clock) * self.pace * f64::from(stretch);
        let start = CENTER.y + (REST - CENTER.y) * stretch + drop;
        let top = (risen + ROUNDING).floor() - f64::from(start.round());
        Place { top, middle: center.x, stretch, drop }
    }
}
