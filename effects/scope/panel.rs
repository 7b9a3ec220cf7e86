//! The colours, and all that lies behind the trace: the sea, the meters and their trail.

use anyhow::Result;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::lerp;
use mode13h::vga::{Ramp, Screen, Shades};

use super::beam::BEAM;
use super::meters::Meters;
use super::options::{METERS, PALETTE};
use super::sea;
use super::signal::Feed;
use crate::shared::dials::Stance;
use crate::shared::options::ACCENT;
use crate::shared::scenery::backdrop::Backdrop;

const LAMPS: Shades = BEAM.then(32);
const SEA: Shades = LAMPS.then(64);

pub struct Panel {
    rest: Stance,
    meters: Dial,
    beam: Ramp,
    lamps: Ramp,
    sea: Option<Backdrop>,
}

impl Panel {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            rest: Stance::at_rest(setup)?,
            meters: setup.dial(&METERS)?,
            beam: setup.get(&PALETTE)?,
            lamps: setup.get(&ACCENT)?,
            sea: sea::paint(setup, SEA)?,
        })
    }

    pub fn color_count(&self) -> usize {
        Backdrop::color_count(&self.sea, LAMPS)
    }

    pub fn has_scenery(&self) -> bool {
        self.sea.is_some()
    }

    pub fn draw(&self, screen: &mut Screen, clock: &Clock, signal: &Feed, stance: Stance) {
        screen.palette.fill(BEAM, |t| self.beam.at(lerp(0.15, 1.0, t)));
        screen.palette.ramp(LAMPS, &self.lamps);
        if let Some(sea) = &self.sea {
            sea.draw(screen);
        }
        let height = self.meters.at(clock);
        if height > 0.0 {
            let meters = Meters { signal, stance, rest: self.rest, height, lamps: LAMPS };
            if self.has_scenery() {
                meters.draw_trail(&mut screen.page, clock);
            }
            meters.draw(&mut screen.page, clock);
        }
    }
}
