//! The fog, and the ring of light that comes up through it once a bar.

use anyhow::Result;
use mode13h::draw::Table;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{phase, smoothstep};
use mode13h::vga::{Color, Palette, Shades};

use super::lesson::Stage;
use super::{CLEAR, DARK, clearness};
use crate::shared::options::LIGHT;

/// The level of light at each depth, with this many entries to a radius.
pub type Levels = [u8; 256];
pub const ENTRIES_PER_RADIUS: f32 = 32.0;

/// In clear air the wall has this much light, where 1 is white, and the ring adds this much.
const DAYLIGHT: f32 = 0.6;
const RING_LIGHT: f32 = 0.3;
/// The ring lights the wall for this many radii to each side.
const RING_REACH: f32 = 0.7;
const BEATS_PER_RING: f64 = 4.0;
const LEVELS: Shades = Shades::new(0, Table::LEVELS as usize);

pub struct Light {
    dimmer: Dial,
    stage: Stage,
}

impl Light {
    pub fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        Ok(Self { dimmer: setup.dial(&LIGHT)?, stage })
    }

    pub fn levels(&self, clock: &Clock) -> Levels {
        if self.stage < Stage::Fogged {
            return [Table::NEUTRAL; _];
        }
        // The ring sets out in the middle of each bar.
        let come = phase(clock.beat() + BEATS_PER_RING / 2.0, BEATS_PER_RING);
        let ring = DARK - (DARK - CLEAR) * come;
        std::array::from_fn(|entry| {
            let depth = entry as f32 / ENTRIES_PER_RADIUS;
            let clear = clearness(depth);
            let in_ring = smoothstep(RING_REACH, 0.0, (depth - ring).abs());
            LEVELS.at(DAYLIGHT * clear * clear + RING_LIGHT * in_ring * clear)
        })
    }

    pub fn dim(&self, palette: &mut Palette, clock: &Clock) {
        palette.fade(Color::BLACK, 1.0 - self.dimmer.at(clock));
    }
}
