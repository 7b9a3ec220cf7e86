//! Shadebobs: sprites that add to the screen instead of covering it, and are never rubbed out.
//!
//! Wherever a bob passes, the index goes up, so a trail climbs through the palette as it is crossed
//! again and again. Left at that, the screen silts up. Here each pixel also loses a share of its
//! level in every tick, and the levels have 16 bits, so that the loss can be less than one shade.

mod bobs;
mod figures;
mod options;
mod sheen;

use anyhow::Result;
use bobs::{Bobs, TICK};
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Setup};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Screen, WIDTH};
use sheen::Sheen;

/// A bob adds up to this much to a level in a tick. More makes trails heat up sooner.
const STEP: f32 = 3900.0;
/// A bob is a dome that is cut off flat. At 1 it would be a whole dome; more gives harder edges.
const HARDNESS: f32 = 2.0;

/// Each pixel has a level, from 0 to `u16::MAX`, which stands for the whole run of shades.
type Levels = [[u16; WIDTH]];

/// Adds a bob. The nearer a level is to the top, the less it gains, so it never gets there.
fn stamp(levels: &mut Levels, center: Vec2, radius: f32) {
    let radii = vec2(radius, radius / PIXEL_ASPECT);
    let screen = vec2(WIDTH as f32, HEIGHT as f32);
    let [from, to] = [center - radii, center + radii]
        .map(|corner| corner.ceil().clamp(Vec2::ZERO, screen).as_usizevec2());
    for (y, row) in (from.y..).zip(&mut levels[from.y..to.y]) {
        for (x, level) in (from.x..).zip(&mut row[from.x..to.x]) {
            // level += STEP * the dome's height here * the share of room that is left
            let off = (vec2(x as f32, y as f32) - center) / radii;
            let dome = (HARDNESS * (1.0 - off.length_squared())).clamp(0.0, 1.0);
            let room = f32::from(u16::MAX - *level) / f32::from(u16::MAX);
            *level = level.saturating_add((STEP * dome * room) as u16);
        }
    }
}

/// Fades the levels for one tick, at a rate that takes about two thirds away in so many `seconds`.
fn fade(levels: &mut Levels, seconds: f32) {
    // level *= 1 - TICK / seconds, in fixed point, which is quicker than floats
    const ONE: u32 = 1 << 16;
    let kept = (ONE as f32 * (1.0 - TICK as f32 / seconds)) as u32;
    for level in levels.as_flattened_mut() {
        *level = (u32::from(*level) * kept / ONE) as u16;
    }
}

pub const EFFECT: Definition =
    Definition::new::<Shadebobs>("shadebobs", "Bobs whose trails build up through the palette")
        .with_options(options::ALL);

struct Shadebobs {
    levels: Vec<[u16; WIDTH]>,
    bobs: Bobs,
    linger: Dial,
    sheen: Sheen,
}

impl Shadebobs {
    fn advance(&mut self, clock: &Clock, time: f64) {
        fade(&mut self.levels, self.linger.at(clock));
        self.bobs.visit(clock, time, |center, radius| stamp(&mut self.levels, center, radius));
    }
}

impl Effect for Shadebobs {
    fn new(setup: &Setup) -> Result<Self> {
        let mut effect = Self {
            levels: vec![[0; WIDTH]; HEIGHT],
            bobs: Bobs::new(setup)?,
            linger: setup.dial(&options::LINGER)?,
            sheen: Sheen::new(setup)?,
        };
        for time in effect.bobs.head_start(setup.clock()) {
            effect.advance(setup.clock(), time);
        }
        Ok(effect)
    }

    fn color_count(&self) -> usize {
        sheen::SHADES.end()
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.advance(clock, self.bobs.time(clock));
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        // pixel = SHADES.at(level / u16::MAX), and a little more on slopes that face the light
        self.sheen.draw(screen, clock, self.levels.as_flattened());
    }
}
