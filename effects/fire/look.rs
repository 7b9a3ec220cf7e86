//! What is added to the heat to finish the picture: its colours, the title and the sparks.

use anyhow::Result;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::Noise;
use mode13h::vga::{Ramp, Screen};

use super::lesson::{STAGE, Stage};
use super::options::{PALETTE, WIND};
use super::title::BurningTitle;
use super::{HEAT, sparks};

/// Stacked on another effect, the fire shows no shade below this, so it has no dark fringe.
const FAINTEST: u8 = 12;

pub struct Look {
    pub title: BurningTitle,
    ramp: Ramp,
    faintest: u8,
    sparks: Option<Noise>,
    wind: Dial,
}

impl Look {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            title: BurningTitle::new(setup)?,
            ramp: setup.get(&PALETTE)?,
            faintest: if setup.is_bottom() { 0 } else { FAINTEST },
            sparks: (setup.get(&STAGE)? == Stage::Whole).then(|| setup.noise()),
            wind: setup.dial(&WIND)?,
        })
    }

    /// Gives the palette index of a shade, which is the shade itself unless it is see-through.
    #[inline]
    pub fn index(&self, shade: u8) -> u8 {
        if shade < self.faintest { 0 } else { shade }
    }

    pub fn finish(&self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.ramp(HEAT, &self.ramp);
        self.title.draw(page);
        if let Some(noise) = self.sparks {
            sparks::draw(page, noise, self.wind.at(clock), clock.seconds());
        }
    }
}
