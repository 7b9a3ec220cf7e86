//! Rain on a pool.
//!
//! Two buffers hold the water's height now and a tick ago; their difference is its speed. Each cell
//! carries on at that speed, less a little, and is pulled toward its neighbours. That is all it takes
//! for rings to spread, cross and rebound. The heights are never drawn: their slope says how far
//! aside to look for the floor, and how much light the surface catches.

mod mosaic;
mod rain;

use std::num::Wrapping;

use anyhow::Result;
use mode13h::draw::Table;
use mode13h::effect::option::{Number, PaletteOption, PictureOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Setup};
use mode13h::vga::{HEIGHT, Screen, WIDTH};
use rain::Rain;

use crate::effects::shared::options::ACCENT;
use crate::effects::shared::surface::relit::Relit;

/// A row of heights has a border that stays level. They stay far from overflow; saying that they
/// may wrap lets even a debug build work on several at once.
type WaterRow = [Wrapping<i32>; WIDTH + 2];

/// Turns a row as it was a tick ago into the row as it will be a tick from now.
fn spread(next: &mut WaterRow, [above, row, below]: [&WaterRow; 3]) {
    for x in 1..WIDTH + 1 {
        let (here, speed) = (row[x], row[x] - next[x]);
        let across = row[x - 1] + row[x + 1] - here - here;
        let down = above[x] + below[x] - here - here;
        // A weaker pull up and down keeps the rings round on tall pixels.
        let pull = (across + across + across + down + down) >> 3;
        next[x] = here + speed - (speed >> 6) + pull;
    }
}

const PICTURE: PictureOption = PictureOption::new("picture", "What lies under the water");
const RAIN: Number =
    Number::new("rain", 1.5, 0.0..=20.0, "Small drops a second, besides the one on each beat")
        .movable();
const DEPTH: Number =
    Number::new("depth", 1.0, 0.0..=3.0, "How far the ripples bend the picture").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The tiles around the sun");

pub const EFFECT: Definition =
    Definition::new::<Ripples>("ripples", "Rain that falls on the beat, on a mosaic pool")
        .with_options(&[&PICTURE, &RAIN, &DEPTH, &PALETTE, &ACCENT.with_default("copper")]);

struct Ripples {
    art: Relit,
    now: Vec<WaterRow>,
    before: Vec<WaterRow>,
    rain: Rain,
    rate: Dial,
    depth: Dial,
}

impl Effect for Ripples {
    fn new(setup: &Setup) -> Result<Self> {
        let level = vec![[Wrapping(0); WIDTH + 2]; HEIGHT + 2];
        let mut pool = Self {
            art: match setup.get(&PICTURE)? {
                Some(picture) => Relit::of(&picture),
                None => mosaic::lay(setup.noise(), &setup.get(&PALETTE)?, &setup.get(&ACCENT)?),
            },
            now: level.clone(),
            before: level,
            rain: Rain::new(setup.random()),
            rate: setup.dial(&RAIN)?,
            depth: setup.dial(&DEPTH)?,
        };
        (-90..0).for_each(|tick| pool.advance(setup.clock(), f64::from(tick) / 35.0));
        Ok(pool)
    }

    fn color_count(&self) -> usize {
        Relit::COLORS
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.advance(clock, clock.beat());
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.clone_from(&self.art.palette);
        let (floor, light) = (self.art.page.pixels(), &self.art.light);
        let depth = (self.depth.at(clock) * 16.0) as i16;
        for ((y, row), near) in (0i16..).zip(page.rows_mut()).zip(self.now.windows(3)) {
            let across = slopes(&near[1], &near[1][2..]);
            let down = slopes(&near[0][1..], &near[2][1..]);
            // The arithmetic is kept apart from the look-ups, which can't be done several at once.
            let (mut sources, mut levels) = ([0u16; WIDTH], [0u8; WIDTH]);
            for x in 0..WIDTH {
                let (across, down) = (across[x].clamp(-500, 500), down[x].clamp(-500, 500));
                let bent = |at: i16, slope: i16, limit: usize| {
                    let by = slope.wrapping_mul(depth).wrapping_add(256) >> 9;
                    at.wrapping_add(by).clamp(0, limit as i16 - 1) as u16
                };
                let above = bent(y, down, HEIGHT).wrapping_mul(WIDTH as u16);
                sources[x] = above.wrapping_add(bent(x as i16, across, WIDTH));
                let glint = across.wrapping_add(down).wrapping_add(8) >> 4;
                levels[x] = glint.wrapping_add(Table::NEUTRAL.into()).clamp(8, 28) as u8;
            }
            for ((pixel, &source), &level) in row.iter_mut().zip(&sources).zip(&levels) {
                *pixel = light.get(level, floor[usize::from(source)]);
            }
        }
    }
}

impl Ripples {
    fn advance(&mut self, clock: &Clock, beat: f64) {
        self.rain.fall(beat, self.rate.at(clock), |x, y, push| self.now[y][x] += push);
        for (next, near) in self.before[1..].iter_mut().zip(self.now.windows(3)) {
            spread(next, [&near[0], &near[1], &near[2]]);
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }
}

fn slopes(from: &[Wrapping<i32>], to: &[Wrapping<i32>]) -> [i16; WIDTH] {
    let mut slopes = [0; WIDTH];
    for ((slope, from), to) in slopes.iter_mut().zip(from).zip(to) {
        *slope = ((to - from).0 >> 8) as i16;
    }
    slopes
}
