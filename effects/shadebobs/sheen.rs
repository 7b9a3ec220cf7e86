//! Turns the levels into shades, with a light from the upper left that makes the trails look round.

use anyhow::Result;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::vga::{Color, Ramp, Screen, Shades, WIDTH};

use super::figures;
use super::options::PALETTE;
use crate::shared::options::{ACCENT, LIGHT};

pub const SHADES: Shades = Shades::new(1, 127);
/// The slope of the levels counts this much toward a shade. At 0 the trails would look flat.
const SHEEN: f32 = 1.7;
/// Over another effect, a level below this is see-through.
const FAINTEST: u16 = u16::MAX / 20;

pub struct Sheen {
    ramp: Ramp,
    light: Dial,
    is_bottom: bool,
}

impl Sheen {
    pub fn new(setup: &Setup) -> Result<Self> {
        let ramp = figures::colors(&setup.get(&PALETTE)?, &setup.get(&ACCENT)?);
        Ok(Self { ramp, light: setup.dial(&LIGHT)?, is_bottom: setup.is_bottom() })
    }

    pub fn draw(&self, screen: &mut Screen, clock: &Clock, levels: &[u16]) {
        screen.palette.ramp(SHADES, &self.ramp);
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
        let faintest = if self.is_bottom { 0 } else { FAINTEST };
        // Each neighbour is a row up and a pixel to the left. The top row stands in for its own.
        let neighbours = levels[..=WIDTH].iter().chain(levels);
        let pixels = screen.page.pixels_mut().iter_mut();
        for (pixel, (&level, &neighbour)) in pixels.zip(levels.iter().zip(neighbours)) {
            let lit = f32::from(level) + SHEEN * (f32::from(level) - f32::from(neighbour));
            *pixel = u8::from(level >= faintest) * SHADES.at(lit / f32::from(u16::MAX));
        }
    }
}
