//! The lamp, which the options move about.

use anyhow::Result;
use glam::{EulerRot, Quat, Vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::scene::Light;

use super::options::{AMBIENT, AZIMUTH, ELEVATION, STRENGTH};

pub struct Lamp {
    azimuth: Dial,
    elevation: Dial,
    ambient: Dial,
    strength: Dial,
}

impl Lamp {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            azimuth: setup.dial(&AZIMUTH)?,
            elevation: setup.dial(&ELEVATION)?,
            ambient: setup.dial(&AMBIENT)?,
            strength: setup.dial(&STRENGTH)?,
        })
    }

    pub fn light(&self, clock: &Clock) -> Light {
        let [azimuth, elevation] =
            [self.azimuth, self.elevation].map(|dial| dial.at(clock).to_radians());
        let toward = Quat::from_euler(EulerRot::YXZ, -azimuth, elevation, 0.0) * Vec3::NEG_Z;
        Light::new(toward, self.ambient.at(clock), self.strength.at(clock))
    }
}
