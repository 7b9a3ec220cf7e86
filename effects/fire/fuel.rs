//! What feeds the fire: a bed of coals below the screen, and wicks along the title.

use anyhow::Result;
use glam::{USizeVec2, vec2};
use mode13h::effect::{Random, Setup};
use mode13h::math::Noise;
use rand::RngExt;

use super::lesson::{STAGE, Stage};
use super::{HeatRow, ROWS, fuel};

/// A full surge adds this share of the hottest to the bed.
const SURGE: f32 = 0.14;
/// A coal is about this many cells wide, and glows for this many ticks.
const COAL_WIDTH: f32 = 22.0;
const COAL_TICKS: usize = 32;
/// The coals repeat after this many.
const COALS: u32 = 1024;

/// A wick has this heat, and this much more in a surge.
const WICK: f32 = 36_000.0;
const WICK_SURGE: f32 = 9000.0;
/// It burns with this share of that, and up to this much more as it flares.
const WICK_LOW: f32 = 0.55;
const WICK_FLARE: f32 = 0.7;
/// A flare is about this many cells wide, and is over twice as soon as a coal.
const FLARE_WIDTH: f32 = 9.0;

pub struct Fuel {
    random: Random,
    noise: Noise,
    pub stage: Stage,
}

impl Fuel {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { random: setup.random(), noise: setup.noise(), stage: setup.get(&STAGE)? })
    }

    /// The rows from this one down are fuel.
    pub fn first_row(&self) -> usize {
        if self.stage == Stage::Noise { 0 } else { ROWS - 2 }
    }

    pub fn stoke(&mut self, heat: &mut [HeatRow], wicks: &[USizeVec2], age: usize, surge: f32) {
        let bed = &mut heat[self.first_row()..];
        if self.stage <= Stage::Fog {
            // With nothing to cool it, fuel as hot as the real bed would leave the screen white.
            bed.as_flattened_mut().fill_with(|| self.random.random());
            return;
        }
        let drift = (age % (COALS as usize * COAL_TICKS)) as f32 / COAL_TICKS as f32;
        bed.fill(std::array::from_fn(|x| {
            let coal = self.noise.smooth(vec2(x as f32 / COAL_WIDTH, drift), COALS);
            fuel(coal, SURGE * surge, &mut self.random)
        }));
        for &USizeVec2 { x, y } in wicks {
            let flare = self.noise.smooth(vec2(x as f32 / FLARE_WIDTH, drift * 2.0), COALS);
            heat[y][x + 1] = ((WICK + WICK_SURGE * surge) * (WICK_LOW + WICK_FLARE * flare)) as u16;
        }
    }
}
