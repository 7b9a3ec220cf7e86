//! Shadebobs: sprites that add to the screen instead of covering it, and are never rubbed out.
//!
//! Wherever a bob passes, the index goes up, so a trail climbs through the palette as it is crossed
//! again and again. Left at that, the screen silts up. Here each pixel also loses a share of its
//! level in every tick, and the levels have 16 bits, so that the loss can be less than one shade.

mod figures;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::option::{Count, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Setup};
use mode13h::math::TICKS_PER_SECOND;
use mode13h::vga::{Color, HEIGHT, PIXEL_ASPECT, Ramp, Screen, Shades, WIDTH};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{ACCENT, LIGHT, SIZE, SPEED, X, Y};

const SHADES: Shades = Shades::new(1, 127);
/// A bob adds this much to the level under its middle in a tick.
const STEP: f32 = 3900.0;
/// The slope of the levels counts this much toward a shade.
const SHEEN: f32 = 1.7;
/// The trails of this many ticks are laid before the first frame.
const WARM_UP: u32 = 280;
const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

type Levels = [[u16; WIDTH]];

/// Adds a dome. The nearer a level is to the top, the less it gains, so it never gets there.
fn stamp(levels: &mut Levels, center: Vec2, radius: f32, step: f32) {
    let radii = vec2(radius, radius / PIXEL_ASPECT);
    let screen = vec2(WIDTH as f32, HEIGHT as f32);
    let [from, to] = [center - radii, center + radii]
        .map(|corner| corner.ceil().clamp(Vec2::ZERO, screen).as_usizevec2());
    for (y, row) in (from.y..).zip(&mut levels[from.y..to.y]) {
        for (x, level) in (from.x..).zip(&mut row[from.x..to.x]) {
            let off = (vec2(x as f32, y as f32) - center) / radii;
            let dome = (2.0 * (1.0 - off.length_squared())).clamp(0.0, 1.0);
            let room = f32::from(u16::MAX - *level) / f32::from(u16::MAX);
            *level = level.saturating_add((step * dome * room) as u16);
        }
    }
}

/// Takes away about two thirds of each level in so many seconds.
fn fade(levels: &mut Levels, seconds: f32) {
    let kept = (65536.0 * (1.0 - TICK as f32 / seconds)) as u32;
    for level in levels.as_flattened_mut() {
        *level = ((u32::from(*level) * kept) >> 16) as u16;
    }
}

const BOBS: Count = Count::new("bobs", 6, 1..=12, "How many bobs there are");
const GIRTH: Number = Number::new("girth", 10.0, 2.0..=40.0, "A bob's radius in pixels").movable();
const LINGER: Number =
    Number::new("linger", 3.0, 0.1..=10.0, "The seconds in which a trail fades").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The colours of faint trails");

pub const EFFECT: Definition =
    Definition::new::<Shadebobs>("shadebobs", "Bobs whose trails build up through the palette")
        .with_options(&[
            &BOBS,
            &GIRTH,
            &LINGER,
            &PALETTE,
            &ACCENT.with_default("fire"),
            &LIGHT,
            &SPEED,
            &X,
            &Y,
            &SIZE,
        ]);

struct Shadebobs {
    levels: Vec<[u16; WIDTH]>,
    bobs: usize,
    girth: Dial,
    linger: Dial,
    light: Dial,
    speed: Dial,
    mount: Mount,
    ramp: Ramp,
    is_bottom: bool,
}

impl Shadebobs {
    fn advance(&mut self, clock: &Clock, time: f64) {
        let (Stance { center, size }, speed) = (self.mount.at(clock), self.speed.at(clock));
        let radius = self.girth.at(clock) * size.sqrt() * (1.0 + 0.3 * clock.pulse(1.0));
        fade(&mut self.levels, self.linger.at(clock));
        // A fast bob is stamped several times, or its trail would be a string of beads.
        for part in 0..(speed.ceil() as u32).max(1) {
            let time = time - TICK * f64::from(speed * part as f32 / speed.ceil().max(1.0));
            for place in figures::places(time, self.bobs) {
                stamp(&mut self.levels, center + place * size, radius, STEP);
            }
        }
    }
}

impl Effect for Shadebobs {
    fn new(setup: &Setup) -> Result<Self> {
        let mut effect = Self {
            levels: vec![[0; WIDTH]; HEIGHT],
            bobs: setup.get(&BOBS)?,
            girth: setup.dial(&GIRTH)?,
            linger: setup.dial(&LINGER)?,
            light: setup.dial(&LIGHT)?,
            speed: setup.dial(&SPEED)?,
            mount: Mount::new(setup)?,
            ramp: figures::colors(&setup.get(&PALETTE)?, &setup.get(&ACCENT)?),
            is_bottom: setup.is_bottom(),
        };
        let pace = TICK * f64::from(effect.speed.at(setup.clock()));
        (0..WARM_UP).rev().for_each(|ago| effect.advance(setup.clock(), -pace * f64::from(ago)));
        Ok(effect)
    }

    fn color_count(&self) -> usize {
        SHADES.end()
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.advance(clock, self.speed.integral(clock));
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        screen.palette.ramp(SHADES, &self.ramp);
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
        let faintest = if self.is_bottom { 0 } else { u16::MAX / 20 };
        // A level that is above the one to its upper left shows brighter, so trails look round.
        let levels = self.levels.as_flattened();
        let neighbours = levels[..=WIDTH].iter().chain(levels);
        let pixels = screen.page.pixels_mut().iter_mut();
        for (pixel, (&level, &neighbour)) in pixels.zip(levels.iter().zip(neighbours)) {
            let lit = f32::from(level) + SHEEN * (f32::from(level) - f32::from(neighbour));
            *pixel = u8::from(level >= faintest) * SHADES.at(lit / f32::from(u16::MAX));
        }
    }
}
