//! Fire, from nothing but averaging.
//!
//! Every pixel has a heat, and two rows below the screen get random heat in every tick. Each cell
//! above becomes a mean of the cells below it, so the heat climbs, and the palette turns it into
//! colour. That alone is a fog. Three things make it flames: it cools as it climbs; the cooling
//! comes from a map of blotches, which climbs with it and carves it into tongues; and gusts lean
//! the mean to the left or the right.

mod air;
mod fuel;
mod lesson;
mod look;
mod options;
mod sparks;
mod title;
mod tuned;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Definition, Effect, Input, Random, Setup};
use mode13h::math::{Noise, lerp, smoothstep};
use mode13h::vga::{HEIGHT, Screen, Shades, WIDTH};
use rand::RngExt;

/// A row has a cell beyond each edge. Heat runs to 65,535: a byte couldn't cool slowly enough.
type HeatRow = [u16; WIDTH + 2];
/// Six rows lie below the screen, since heat that is fresh from the fuel looks like static.
const ROWS: usize = HEIGHT + 6;
/// Heat is shown in these palette slots. They start at 0 on purpose: cold is see-through.
const HEAT: Shades = Shades::new(0, 64);
const HEAT_PER_SHADE: u16 = u16::MAX / HEAT.count() as u16 + 1;

/// These are shares of the hottest. Less fuel makes the flames lower, and their base less white.
const BED: f32 = 0.76;
const COAL: f32 = 0.3;
const FLICKER: f32 = 0.1;

/// The heat of one cell of fuel. `coal` is smooth noise from 0 to 1, in patches about 22 cells wide
/// that change twice a second. `surge` is a little extra on the beat, and may be 0.
fn fuel(coal: f32, surge: f32, random: &mut Random) -> u16 {
    let flicker = random.random_range(-FLICKER..FLICKER);
    ((BED + COAL * coal + surge + flicker) * f32::from(u16::MAX)) as u16
}

/// The shares of the mean add up to 1. More from the sides blurs the flames.
const SIDES: f32 = 3.0 / 8.0;
const BELOW: f32 = 1.0 / 8.0;
const TWO_BELOW: f32 = 1.0 - SIDES - BELOW;
/// So heat climbs this many rows in a tick: one and a half.
const CLIMB: f32 = SIDES + BELOW + 2.0 * TWO_BELOW;

/// Gives a row the mean of the heat below it, less its cooling:
///
///   heat = SIDES * mix(below left, below right, gust) + BELOW * below
///        + TWO_BELOW * two below - cooling
///
/// Still air is a gust of 0.5. The real ones are a map of smooth noise from 0.2 to 0.8, in patches
/// about 30 cells each way, which climbs a row a tick faster than the heat. Wind adds to them all.
fn rise(row: &mut HeatRow, [below, two_below]: [&HeatRow; 2], air: &air::Draught) {
    for x in 0..WIDTH {
        let [left, middle, right] = [below[x], below[x + 1], below[x + 2]].map(f32::from);
        let sides = lerp(left, right, air.gust(x));
        let mean = SIDES * sides + BELOW * middle + TWO_BELOW * f32::from(two_below[x + 1]);
        row[x + 1] = (mean - air.cooling(x)).max(0.0) as u16;
    }
    (row[0], row[WIDTH + 1]) = (row[1], row[WIDTH]);
}

/// Every cell loses this much heat in a tick. More makes the flames lower.
const COOLING: f32 = 470.0;
/// A blotch loses this much on top. More cuts deeper between the tongues.
const BLOTCH_COOLING: f32 = 1250.0;
/// A blotch is about this many cells wide and high, and so is a tongue.
const BLOTCH: Vec2 = vec2(19.0, 32.0);
/// The map of cooling repeats after this many rows.
const MAP_ROWS: usize = 512;

/// One cell of the map, which is worked out once. The noise repeats after `period` blotches.
///
///   cooling = COOLING + BLOTCH_COOLING * blotch
fn cooling(noise: Noise, at: Vec2) -> f32 {
    let (period, octaves) = (MAP_ROWS as u32 / BLOTCH.y as u32, 3);
    // Noise is from 0 to 1 but keeps near a half, so it is stretched to leave gaps and solid blots.
    let (gap, blot) = (0.2, 0.9);
    COOLING + BLOTCH_COOLING * smoothstep(gap, blot, noise.fractal(at / BLOTCH, period, octaves))
}

pub const EFFECT: Definition =
    Definition::new::<Fire>("fire", "Tongues of flame, with a title that burns")
        .with_options(options::ALL)
        .with_step_options(&[&lesson::STAGE])
        .with_steps(lesson::STEPS);

struct Fire {
    heat: Vec<HeatRow>,
    ticks: usize,
    fuel: fuel::Fuel,
    air: air::Air,
    look: look::Look,
}

impl Fire {
    /// Runs one tick. It goes from the top down, so each row reads what was below it last tick.
    fn burn(&mut self, weather: air::Weather) {
        self.ticks += 1;
        // The last two rows get fresh `fuel`, by the generator from `setup.random()`.
        self.fuel.stoke(&mut self.heat, &self.look.title.wicks, self.ticks, weather.surge);
        // The map climbs exactly as fast as the heat, so each flame keeps its shape.
        let climbed = (self.ticks as f64 * f64::from(CLIMB)) as usize;
        // The lesson runs the rule above. The show runs the same in whole numbers, which is faster.
        let rise = if self.fuel.stage < lesson::Stage::Whole { rise } else { tuned::rise };
        for y in 0..self.fuel.first_row() {
            let [row, below, two_below, ..] = &mut self.heat[y..] else { break };
            let air = self.air.row((y + climbed) % MAP_ROWS, self.ticks, weather);
            rise(row, [below, two_below], &air);
        }
    }
}

impl Effect for Fire {
    fn new(setup: &Setup) -> Result<Self> {
        let (fuel, air) = (fuel::Fuel::new(setup)?, air::Air::new(setup)?);
        let (look, calm) = (look::Look::new(setup)?, air.calm(setup.clock()));
        let mut fire = Self { heat: vec![[0; WIDTH + 2]; ROWS], ticks: 0, fuel, air, look };
        // It is lit beforehand, so that the first frame has flames.
        (0..HEIGHT).for_each(|_| fire.burn(calm));
        Ok(fire)
    }

    fn color_count(&self) -> usize {
        HEAT.end()
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.burn(self.air.weather(clock));
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        for (row, heat) in screen.page.rows_mut().iter_mut().zip(&self.heat) {
            for (pixel, heat) in row.iter_mut().zip(&heat[1..]) {
                *pixel = self.look.index((heat / HEAT_PER_SHADE) as u8);
            }
        }
        // This spreads the ramp of `setup.palette("fire")`, or the user's, over `HEAT`.
        self.look.finish(screen, clock);
    }
}
