//! Fire, from nothing but averaging.
//!
//! Every pixel has a heat, and two rows below the screen get random heat in every tick. Each cell
//! above becomes a mean of the cells below it, so the heat climbs, and the palette turns it into
//! colour. That alone is a fog. Three things make it flames: it cools as it climbs; the cooling
//! comes from a map of blotches, which climbs with it and carves it into tongues; and gusts lean
//! the mean to the left or the right.

mod air;
mod lesson;
mod overlay;
mod tuned;

use anyhow::Result;
use glam::{USizeVec2, Vec2, vec2};
use lesson::{STAGE, Stage};
use mode13h::effect::option::{AnyOption, Number, PaletteOption, Switch};
use mode13h::effect::{Clock, Definition, Effect, Input, Random, Setup};
use mode13h::math::{Noise, lerp, smoothstep};
use mode13h::vga::{HEIGHT, Screen, Shades, WIDTH};
use overlay::Overlay;
use rand::RngExt;

use crate::shared::options::{FONT, TITLE};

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

/// Convolution: gives a row the mean of the heat below it, less its cooling:
///
///   heat = SIDES * mix(below left, below right, gust) + BELOW * below
///        + TWO_BELOW * two below - cooling
///
/// Still air is a gust of 0.5. The real ones are a map of smooth noise from 0.2 to 0.8, in patches
/// about 30 cells each way, which climbs a row a tick faster than the heat. Wind adds to them all.
fn rise(row: &mut HeatRow, [below, two_below]: [&HeatRow; 2], air: &air::AirRow) {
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

/// One cell of the cooling map, which is worked out once. The noise repeats after `period`
/// blotches.
///
///   cooling = COOLING + BLOTCH_COOLING * blotch
fn cooling(noise: Noise, at: Vec2) -> f32 {
    let (period, octaves) = (MAP_ROWS as u32 / BLOTCH.y as u32, 3);
    // Noise is from 0 to 1 but keeps near a half, so it is stretched to leave gaps and solid blots.
    let (gap, blot) = (0.2, 0.9);
    COOLING + BLOTCH_COOLING * smoothstep(gap, blot, noise.fractal(at / BLOTCH, period, octaves))
}

const FLAMES: Number = Number::new("height", 1.0, 0.2..=3.0, "How high the flames reach").movable();
const WIND: Number =
    Number::new("wind", 0.0, -1.0..=1.0, "A steady wind, to the left or right").movable();
const LETTERING: Switch = Switch::new("lettering", true, "Whether the title stands in the fire");
const PALETTE: PaletteOption = PaletteOption::new("palette", "fire", "From cold to hot");

const OPTIONS: &[&dyn AnyOption] = &[&TITLE, &LETTERING, &FONT, &FLAMES, &WIND, &PALETTE];

pub const EFFECT: Definition =
    Definition::new::<Fire>("fire", "Tongues of flame, with a title that burns")
        .with_options(OPTIONS)
        .with_step_options(&[&lesson::STAGE])
        .with_steps(lesson::STEPS);

struct Fire {
    heat: Vec<HeatRow>,
    ticks: usize,
    fuel: Fuel,
    air: air::Air,
    overlay: Overlay,
}

impl Fire {
    /// Runs one tick. It goes from the top down, so each row reads what was below it last tick.
    fn burn(&mut self, weather: air::Weather) {
        self.ticks += 1;
        // The last two rows get fresh `fuel`, by the generator from `setup.random()`.
        self.fuel.add_to(&mut self.heat, &self.overlay.title.emitters, self.ticks, weather.surge);
        // The map climbs exactly as fast as the heat, so each flame keeps its shape.
        let climbed = (self.ticks as f64 * f64::from(CLIMB)) as usize;
        // The lesson runs the rule above. The show runs the same in fixed point, which is faster.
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
        let (fuel, air) = (Fuel::new(setup)?, air::Air::new(setup)?);
        let (overlay, calm) = (Overlay::new(setup)?, air.calm(setup.clock()));
        let mut fire = Self { heat: vec![[0; WIDTH + 2]; ROWS], ticks: 0, fuel, air, overlay };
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
                *pixel = self.overlay.index((heat / HEAT_PER_SHADE) as u8);
            }
        }
        // This spreads the ramp of `setup.palette("fire")`, or the user's, over `HEAT`.
        self.overlay.finish(screen, clock);
    }
}

/// A full surge adds this share of the hottest to the bed.
const SURGE: f32 = 0.14;
/// A coal is about this many cells wide, and glows for this many ticks.
const COAL_WIDTH: f32 = 22.0;
const COAL_TICKS: usize = 32;
/// The coals repeat after this many.
const COALS: u32 = 1024;

/// An emitter, a burning cell of the title, has this heat, and this much more in a surge.
const EMITTER: f32 = 36_000.0;
const EMITTER_SURGE: f32 = 9000.0;
/// It burns with this share of that, and up to this much more as it flares.
const EMITTER_LOW: f32 = 0.55;
const EMITTER_FLARE: f32 = 0.7;
/// A flare is about this many cells wide, and is over twice as soon as a coal.
const FLARE_WIDTH: f32 = 9.0;

/// What feeds the fire: a bed of coals below the screen, and emitters along the title.
struct Fuel {
    random: Random,
    noise: Noise,
    stage: Stage,
}

impl Fuel {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { random: setup.random(), noise: setup.noise(), stage: setup.get(&STAGE)? })
    }

    /// The rows from this one down are fuel.
    fn first_row(&self) -> usize {
        if self.stage == Stage::Noise { 0 } else { ROWS - 2 }
    }

    fn add_to(&mut self, heat: &mut [HeatRow], emitters: &[USizeVec2], age: usize, surge: f32) {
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
        for &USizeVec2 { x, y } in emitters {
            let flare = self.noise.smooth(vec2(x as f32 / FLARE_WIDTH, drift * 2.0), COALS);
            heat[y][x + 1] =
                ((EMITTER + EMITTER_SURGE * surge) * (EMITTER_LOW + EMITTER_FLARE * flare)) as u16;
        }
    }
}
