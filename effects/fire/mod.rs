//! Fire, from nothing but averaging.
//!
//! The rows below the screen get random heat. Every tick, each cell becomes the mean of the cells
//! below it, less some cooling, and the palette turns heat into colour. Done plainly that is an
//! even orange fog. Three things make it flames: heat has sixteen bits, so it can cool slowly;
//! the cooling comes from a map of blotches that rises with the fire and carves it into tongues;
//! and gusts lean the mean to the left or the right.

mod heat;
mod sparks;
mod title;

use anyhow::Result;
use glam::{USizeVec2, Vec2, vec2};
use heat::HEAT;
use mode13h::effect::option::{Number, PaletteOption, Switch};
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Random, Setup};
use mode13h::math::{Noise, smoothstep, wave};
use mode13h::vga::{HEIGHT, Ramp, Screen, WIDTH};
use rand::RngExt;
use title::BurningTitle;

use crate::effects::shared::options::{FONT, TITLE};

/// A row of heat, with a cell beyond each edge.
type HeatRow = [u16; WIDTH + 2];
type MapRow = [u16; WIDTH];

/// The two cells below and to the sides share this much of the mean: 3/8, as a 16-bit fraction.
const SIDES: u16 = 24_576;

/// Gives a row the mean of the heat below it, less its cooling:
///
/// heat = 3/8 of below left and right + 1/8 of below + 1/2 of two below - cooling
///
/// The gusts and `lean` say how much of the 3/8 comes from the right, which blows the flames left.
fn rise(
    row: &mut HeatRow,
    [below, further]: [&HeatRow; 2],
    cooling: &MapRow,
    gusts: &MapRow,
    lean: i16,
) {
    let part = |heat: u16, weight: u16| ((u32::from(heat) * u32::from(weight)) >> 16) as u16;
    for x in 0..WIDTH {
        let left = gusts[x].saturating_add_signed(lean).min(SIDES);
        let sides = part(below[x], SIDES - left).wrapping_add(part(below[x + 2], left));
        let mean = sides.wrapping_add(below[x + 1] / 8).wrapping_add(further[x + 1] / 2);
        row[x + 1] = mean.saturating_sub(cooling[x]);
    }
    (row[0], row[WIDTH + 1]) = (row[1], row[WIDTH]);
}

const FLAMES: Number = Number::new("height", 1.0, 0.2..=3.0, "How high the flames reach").movable();
const WIND: Number =
    Number::new("wind", 0.0, -1.0..=1.0, "A steady wind, to the left or right").movable();
const LETTERING: Switch = Switch::new("lettering", true, "Whether the title stands in the fire");
const PALETTE: PaletteOption = PaletteOption::new("palette", "fire", "From cold to hot");

pub const EFFECT: Definition =
    Definition::new::<Fire>("fire", "Tongues of flame, with a title that burns")
        .with_options(&[&TITLE, &LETTERING, &FONT, &FLAMES, &WIND, &PALETTE]);

/// Rows of raw fuel below the screen, which would show as static.
const HIDDEN_ROWS: usize = 6;
/// The cooling and gust maps repeat after this many rows.
const MAP_ROWS: usize = 512;
const STRONGEST_GUST: u16 = 16_000;
/// With this lean, an average gust takes equally from both sides.
const STILL_AIR: f32 = ((SIDES - STRONGEST_GUST) / 2) as f32;

struct Fire {
    heat: Vec<HeatRow>,
    /// Each cell loses this much heat in a tick.
    cooling: Vec<MapRow>,
    /// Each cell leans this far to the left.
    gusts: Vec<MapRow>,
    age: usize,
    random: Random,
    noise: Noise,
    wind: Dial,
    height: Dial,
    /// The cooling map is for flames of this height.
    usual_height: f32,
    title: BurningTitle,
    ramp: Ramp,
    /// Cooler than this is see-through, so that stacked flames have no dark fringe.
    faintest: u8,
}

impl Effect for Fire {
    fn new(setup: &Setup) -> Result<Self> {
        let (noise, height) = (setup.noise(), setup.get(&FLAMES)?);
        let map_row = |y: usize| {
            let at = |x: usize, size: Vec2| vec2(x as f32, y as f32) / size;
            let blotch = |x| smoothstep(0.2, 0.9, noise.fractal(at(x, vec2(19.0, 32.0)), 16, 3));
            let cooling = std::array::from_fn(|x| ((470.0 + 1250.0 * blotch(x)) / height) as u16);
            let gusts = std::array::from_fn(|x| {
                (noise.smooth(at(x, vec2(30.0, 32.0)) + 5.0, 16) * f32::from(STRONGEST_GUST)) as u16
            });
            (cooling, gusts)
        };
        let (cooling, gusts) = (0..MAP_ROWS).map(map_row).unzip();
        let title = if setup.get(&LETTERING)? { setup.get(&TITLE)? } else { "".into() };
        let mut fire = Self {
            heat: vec![[0; WIDTH + 2]; HEIGHT + HIDDEN_ROWS],
            cooling,
            gusts,
            age: 0,
            random: setup.random(),
            noise,
            wind: setup.dial(&WIND)?,
            height: setup.dial(&FLAMES)?,
            usual_height: height,
            title: BurningTitle::new(&*setup.get(&FONT)?, &title, setup.view(), noise),
            ramp: setup.get(&PALETTE)?,
            faintest: if setup.is_bottom() { 0 } else { 12 },
        };
        for _ in 0..HEIGHT {
            fire.burn(setup.clock(), 0.0, 0.0);
        }
        Ok(fire)
    }

    fn color_count(&self) -> usize {
        HEAT.end()
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.burn(
            clock,
            0.5 + 0.5 * wave(clock.beat(), 4.0),
            0.45 * wave(clock.seconds(), 9.0) * wave(clock.seconds(), 3.7),
        );
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.ramp(HEAT, &self.ramp);
        for (row, heat) in page.rows_mut().iter_mut().zip(&self.heat) {
            for (pixel, &heat) in row.iter_mut().zip(&heat[1..]) {
                let shade = (heat >> 10) as u8;
                *pixel = if shade < self.faintest { 0 } else { shade };
            }
        }
        self.title.draw(page);
        sparks::draw(page, self.noise, self.wind.at(clock), clock.seconds());
    }
}

impl Fire {
    /// Runs one tick. `surge`, from 0 to 1, throws on more fuel.
    fn burn(&mut self, clock: &Clock, surge: f32, breeze: f32) {
        self.age += 1;
        let drift = (self.age % (MAP_ROWS * 64)) as f32 / 32.0;
        let fuel: HeatRow = std::array::from_fn(|x| {
            let bed = self.noise.smooth(vec2(x as f32 / 22.0, drift), 1024);
            ((0.76 + 0.3 * bed + 0.14 * surge + self.random.random_range(-0.1..0.1)) * 65_535.0)
                as u16
        });
        self.heat[HEIGHT + HIDDEN_ROWS - 2..].fill(fuel);
        let flicker = |x| self.noise.smooth(vec2(x as f32 / 9.0, drift * 2.0), 1024);
        for &USizeVec2 { x, y } in &self.title.wicks {
            self.heat[y][x + 1] = ((36_000.0 + 9000.0 * surge) * (0.55 + 0.7 * flicker(x))) as u16;
        }

        let lean = (STILL_AIR - (self.wind.at(clock) + breeze) * 9000.0) as i16;
        let chill = self.usual_height / self.height.at(clock);
        for y in 0..HEIGHT + HIDDEN_ROWS - 2 {
            let Ok([row, below, further]) = self.heat.get_disjoint_mut([y, y + 1, y + 2]) else {
                break;
            };
            // The blotches rise exactly as fast as the heat, so each flame keeps its shape.
            let cooling = &self.cooling[(y + self.age * 3 / 2) % MAP_ROWS];
            let cooling = if chill == 1.0 { cooling } else { &chilled(cooling, chill) };
            let gusts = &self.gusts[(y + self.age * 5 / 2) % MAP_ROWS];
            rise(row, [below, further], cooling, gusts, lean);
        }
    }
}

/// Flames that cool `chill` times as fast are as many times lower. `chill` is under 16.
fn chilled(cooling: &MapRow, chill: f32) -> MapRow {
    const FRACTION_BITS: u32 = 12;
    let chill = u32::from((chill * (1 << FRACTION_BITS) as f32) as u16);
    cooling.map(|loss| ((u32::from(loss) * chill) >> FRACTION_BITS) as u16)
}
