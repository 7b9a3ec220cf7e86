//! Rain on a pool.
//!
//! Two buffers hold the water's height now and a tick ago; their difference is its speed. Each cell
//! carries on at that speed, less a little, and is pulled toward its neighbours. That is all it takes
//! for rings to spread, cross and rebound. The heights are never drawn: their slope says how far
//! aside to look for the floor, and how much light the surface catches.

mod mosaic;
mod options;
mod rain;
#[cfg(test)]
mod tests;
mod water;

use std::num::Wrapping;

use anyhow::Result;
use mode13h::draw::Table;
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Setup};
use mode13h::vga::Screen;
use rain::Rain;
use water::{Height, Water};

use crate::shared::surface::relit::Relit;

// All the arithmetic is in whole numbers, where `>> n` divides by 2ⁿ. None of it overflows, but
// saying that it may wrap lets even a debug build work on several cells at once.

/// A cell's neighbours pull it by so many eighths. More makes the rings faster. The pull up and
/// down is weaker, which keeps them round on tall pixels.
const PULL_ACROSS: Height = Wrapping(3);
const PULL_DOWN: Height = Wrapping(2);
const PULL_BITS: usize = 3;
/// A cell loses one part in 2⁶ of its speed in a tick. Fewer bits calm the pool sooner.
const DAMPING_BITS: usize = 6;
/// A slope of 2⁵ moves the floor by a pixel. Fewer bits bend the picture more.
const BEND_BITS: u32 = 5;
/// The `depth` option is counted in sixteenths.
const DEPTH_BITS: u32 = 4;
/// A slope of 2⁴ adds a level of light. Fewer bits make the water glitter more.
const GLINT_BITS: u32 = 4;
/// The light keeps between these levels, so that the floor always shows.
const DARKEST: i16 = 8;
const BRIGHTEST: i16 = 28;

/// A cell's height a tick from now, from its height now, a tick `before`, and its neighbours' now.
#[inline]
fn next_height(here: Height, before: Height, [left, right, above, below]: [Height; 4]) -> Height {
    let speed = here - before;
    let (across, down) = (left + right - here - here, above + below - here - here);
    // next = here + speed * 63/64 + across * 3/8 + down * 2/8
    let pull = (across * PULL_ACROSS + down * PULL_DOWN) >> PULL_BITS;
    here + speed - (speed >> DAMPING_BITS) + pull
}

/// What a pixel sees through water with these slopes: how many pixels to the right and down it
/// finds the floor, and the level of light on that.
#[inline]
fn refract([across, down]: [i16; 2], depth: i16) -> ([i16; 2], u8) {
    let rounded = |value: i16, bits: u32| value.wrapping_add(1 << (bits - 1)) >> bits;
    // aside = slope * depth / 32, where slope = (the next cell - the one before) / 256
    let aside = |slope: i16| rounded(slope.wrapping_mul(depth), BEND_BITS + DEPTH_BITS);
    // level = neutral + (across + down) / 16
    let level = rounded(across.wrapping_add(down), GLINT_BITS).wrapping_add(Table::NEUTRAL.into());
    ([aside(across), aside(down)], level.clamp(DARKEST, BRIGHTEST) as u8)
}

pub const EFFECT: Definition =
    Definition::new::<Ripples>("ripples", "Rain that falls on the beat, on a mosaic pool")
        .with_options(options::ALL);

struct Ripples {
    floor: Relit,
    water: Water,
    rain: Rain,
    rate: Dial,
    depth: Dial,
}

impl Ripples {
    fn advance(&mut self, clock: &Clock, beat: f64) {
        self.rain.fall(beat, self.rate.at(clock), |x, y, push| self.water.lift(x, y, push));
        self.water.step(next_height);
    }
}

impl Effect for Ripples {
    fn new(setup: &Setup) -> Result<Self> {
        let mut pool = Self {
            floor: mosaic::floor(setup)?,
            water: Water::level(),
            rain: Rain::new(setup.random()),
            rate: setup.dial(&options::RAIN)?,
            depth: setup.dial(&options::DEPTH)?,
        };
        rain::head_start().for_each(|beat| pool.advance(setup.clock(), beat));
        Ok(pool)
    }

    fn color_count(&self) -> usize {
        Relit::COLORS
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.advance(clock, clock.beat());
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.clone_from(&self.floor.palette);
        let depth = (self.depth.at(clock) * (1 << DEPTH_BITS) as f32) as i16;
        // pixel = light[level][floor[x + aside across, y + aside down]]
        self.water.draw(page, &self.floor, |slopes| refract(slopes, depth));
    }
}
