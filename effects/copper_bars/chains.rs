//! The bars form two chains, on opposite sides of the circle, that bunch up and spread out.

use std::f32::consts::PI;

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::math::{phase, smoothstep, spin};

use super::Bar;
use super::hall::METALS;
use super::options::{COUNT, Direction};
use crate::shared::dials::Stance;
use crate::shared::sway::Sway;

/// No bar has a smaller radius than this, so that each covers a row.
pub const THINNEST: f32 = 0.6;
/// The chains go round in this many seconds, and start this many in.
const LAP: f64 = 5.6;
const HEAD_START: f64 = 0.2;
/// A chain takes this share of its half of the circle, less its bunching.
const SPREAD: f32 = 0.5;
const BUNCHING: Sway = Sway { reach: 0.2, period: 9.0, lead: 2.0 };
/// Every other beat a hop of this many rows runs down each chain, this many beats from bar to bar.
const HOP: f32 = 5.0;
const HOP_LAG: f64 = 0.06;
/// A bar is at the top of its hop after this share of a beat, and down again at the end of it.
const HOP_PEAK: f32 = 0.2;

pub struct Chains {
    each: usize,
    bars: Vec<Bar>,
}

impl Chains {
    pub fn new(setup: &Setup, kind: Direction) -> Result<Self> {
        let each = if kind == Direction::Vertical { 0 } else { setup.get(&COUNT)? };
        Ok(Self { each, bars: Vec::with_capacity(METALS.len() * each) })
    }

    /// Gives one chain's bars, and then the other's.
    pub fn place(&mut self, Stance { center, size }: Stance, time: f64, beat: f64) -> &mut [Bar] {
        let gap = (SPREAD - BUNCHING.at(time)) * PI / self.each as f32;
        self.bars.clear();
        for (shades, lead) in METALS.into_iter().zip([0.0, PI]) {
            self.bars.extend((0..self.each).map(|number| {
                let angle = spin(time + HEAD_START, LAP) + lead - gap * number as f32;
                let since = 2.0 * phase(beat - HOP_LAG * number as f64, 2.0);
                let hop = smoothstep(0.0, HOP_PEAK, since) * smoothstep(1.0, HOP_PEAK, since);
                Bar::new(angle, HOP * hop, center.y, size, shades)
            }));
        }
        &mut self.bars
    }
}
