//! The air that the fire burns in: its maps of cooling and of gusts, and its weather.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{smoothstep, wave};
use mode13h::vga::WIDTH;

use super::lesson::{STAGE, Stage};
use super::tuned::weight;
use super::{COOLING, FLAMES, MAP_ROWS, SIDES, WIND, cooling};
use crate::shared::math::Lfo;

type MapRow = [u16; WIDTH];

/// Gusts and leans are weights, and the two sides have this much between them.
const BOTH_SIDES: u16 = weight(SIDES);
/// A stronger gust makes the flames writhe more.
const STRONGEST_GUST: u16 = 16_000;
/// With this lean, an average gust takes equally from both sides.
const STILL_AIR: f32 = ((BOTH_SIDES - STRONGEST_GUST) / 2) as f32;
/// A full wind moves this much weight from one side to the other.
const FULL_WIND: f32 = 9000.0;
/// A gust is about this many cells wide and high.
const GUST: Vec2 = vec2(30.0, 32.0);
/// The gusts come from this far along the noise, so as not to line up with the blotches.
const ELSEWHERE: f32 = 5.0;
/// In the step that brings them in, noise that is this far from a half is already a full gust.
const OVERDONE: f32 = 0.1;
/// The breeze is these two multiplied, so it has lulls.
const BREEZE: Lfo = Lfo { amplitude: 0.45, period: 9.0, offset: 0.0 };
const PUFFS: Lfo = Lfo { amplitude: 1.0, period: 3.7, offset: 0.0 };
const BEATS_PER_SURGE: f64 = 4.0;

/// What is the same all over the fire, for one tick.
#[derive(Clone, Copy)]
pub struct Weather {
    /// This throws on more fuel, from 0 to 1.
    pub surge: f32,
    lean: i16,
    /// A factor on the cooling: flames that cool this many times as fast are as many times lower.
    /// It is under 16.
    cooling_scale: f32,
}

/// The air along one row.
pub struct AirRow<'a> {
    pub losses: &'a MapRow,
    pub gusts: &'a MapRow,
    /// This is added to every gust.
    pub lean: i16,
}

impl AirRow<'_> {
    pub fn cooling(&self, x: usize) -> f32 {
        self.losses[x].into()
    }

    /// How much of the sides' share comes from the right, which blows the flames to the left.
    pub fn gust(&self, x: usize) -> f32 {
        f32::from(self.right_weight(x)) / f32::from(BOTH_SIDES)
    }

    /// The same, as a weight.
    #[inline]
    pub fn right_weight(&self, x: usize) -> u16 {
        self.gusts[x].saturating_add_signed(self.lean).min(BOTH_SIDES)
    }
}

pub struct Air {
    losses: Vec<MapRow>,
    gusts: Vec<MapRow>,
    /// This is scratch space for a row of scaled losses.
    scaled_losses: MapRow,
    wind: Dial,
    height: Dial,
    /// The losses are for flames of this height.
    usual_height: f32,
    is_gusty: bool,
}

impl Air {
    pub fn new(setup: &Setup) -> Result<Self> {
        let stage = setup.get(&STAGE)?;
        let (noise, height, is_gusty) = (setup.noise(), setup.get(&FLAMES)?, stage >= Stage::Blown);
        let loss = |at| match stage {
            Stage::Noise | Stage::Fog => 0.0,
            Stage::Cooled => COOLING,
            _ => cooling(noise, at),
        };
        let period = MAP_ROWS as u32 / GUST.y as u32;
        let gust = |at| match (stage, noise.smooth(at / GUST + ELSEWHERE, period)) {
            (Stage::Blown, gust) => smoothstep(0.5 - OVERDONE, 0.5 + OVERDONE, gust),
            (_, gust) if is_gusty => gust,
            _ => 0.5,
        };
        Ok(Self {
            losses: map(|at| loss(at) / height),
            gusts: map(|at| gust(at) * f32::from(STRONGEST_GUST)),
            scaled_losses: [0; WIDTH],
            wind: setup.dial(&WIND)?,
            height: setup.dial(&FLAMES)?,
            usual_height: height,
            is_gusty,
        })
    }

    pub fn calm(&self, clock: &Clock) -> Weather {
        self.with(clock, 0.0, 0.0)
    }

    pub fn weather(&self, clock: &Clock) -> Weather {
        let surge = 0.5 + 0.5 * wave(clock.beat(), BEATS_PER_SURGE);
        let breeze = BREEZE.at(clock.seconds()) * PUFFS.at(clock.seconds());
        self.with(clock, surge, if self.is_gusty { breeze } else { 0.0 })
    }

    fn with(&self, clock: &Clock, surge: f32, breeze: f32) -> Weather {
        let lean = (STILL_AIR - (self.wind.at(clock) + breeze) * FULL_WIND) as i16;
        Weather { surge, lean, cooling_scale: self.usual_height / self.height.at(clock) }
    }

    /// The air at row `y` of the map. The gusts overtake it by a row in every tick of the fire's
    /// `age`, so a flame is bent first one way and then the other.
    pub fn row(
        &mut self,
        y: usize,
        age: usize,
        Weather { lean, cooling_scale, .. }: Weather,
    ) -> AirRow<'_> {
        let mut losses = &self.losses[y];
        if cooling_scale != 1.0 {
            const FRACTION_BITS: u32 = 12;
            let cooling_scale = u32::from((cooling_scale * (1 << FRACTION_BITS) as f32) as u16);
            for (scaled_losses, &loss) in self.scaled_losses.iter_mut().zip(losses) {
                *scaled_losses = ((u32::from(loss) * cooling_scale) >> FRACTION_BITS) as u16;
            }
            losses = &self.scaled_losses;
        }
        AirRow { losses, gusts: &self.gusts[(y + age) % MAP_ROWS], lean }
    }
}

fn map(cell: impl Fn(Vec2) -> f32) -> Vec<MapRow> {
    let row = |y| std::array::from_fn(|x| cell(vec2(x as f32, y as f32)) as u16);
    (0..MAP_ROWS).map(row).collect()
}
