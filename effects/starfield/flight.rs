//! How fast we fly, and which way we look.

use anyhow::Result;
use glam::{EulerRot, Quat, vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{phase, smoothstep, spin};

use super::options::{ROLL, WARP};
use super::view::View;
use crate::shared::dials::{Mount, Steering};
use crate::shared::options::SPEED;
use crate::shared::sway::Sway;

/// The camera flies this many world units a second, and a surge adds this many times as much.
const CRUISE: f32 = 170.0;
const BOOST: f32 = 9.0;
/// A surge comes once in this many beats. It builds between the first two shares of them, and dies
/// away from the third.
const PHRASE: f64 = 16.0;
const SURGE: [f32; 3] = [0.42, 0.7, 0.86];
/// The camera drifts across and up, in world units.
const DRIFT: [Sway; 2] =
    [Sway { reach: 60.0, period: 11.0, lead: 0.0 }, Sway { reach: 60.0, period: 17.0, lead: 0.0 }];

pub struct Flight {
    speed: Dial,
    warp: Dial,
    roll: Dial,
    mount: Mount,
    steering: Steering,
}

impl Flight {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            speed: setup.dial(&SPEED)?,
            warp: setup.dial(&WARP)?,
            roll: setup.dial(&ROLL)?,
            mount: Mount::new(setup)?,
            steering: Steering::new(setup)?,
        })
    }

    /// The velocity is in world units a second.
    pub fn velocity(&self, clock: &Clock) -> f32 {
        CRUISE * self.speed.at(clock) * (1.0 + BOOST * self.warp.at(clock) * surge(clock))
    }

    /// How much the surge lights up the nebula, from 0 to 1.
    pub fn glow(&self, clock: &Clock) -> f32 {
        (surge(clock) * self.warp.at(clock)).min(1.0)
    }

    pub fn view(&self, clock: &Clock) -> View {
        let [across, up] = DRIFT.map(|sway| sway.at(clock.seconds()));
        let roll = Quat::from_rotation_z(spin(self.roll.integral(clock), 360.0));
        let (yaw, pitch) = (self.steering.yaw(clock), self.steering.pitch(clock));
        let look = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        View::new(vec3(across, up, 0.0), roll, look, self.mount.at(clock))
    }
}

/// The surge goes from 0 to 1 and back.
fn surge(clock: &Clock) -> f32 {
    let (phrase, [starts, peaks, wanes]) = (phase(clock.beat(), PHRASE), SURGE);
    smoothstep(starts, peaks, phrase) * smoothstep(1.0, wanes, phrase)
}
