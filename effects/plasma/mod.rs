//! Plasma: a sum of sines, shown through colours that repeat.
//!
//! Adding a wave across to a wave down gives an egg box, and the eye finds its grid at once. So
//! here two rounds of sines first push each point aside, and only then is the height taken: sines
//! fed into sines. Adding the time to every height makes the bands flow, as palette cycling did.
//! The result is so smooth that one point in 64 is enough, and the rest are filled in between.

mod bands;
mod lesson;
mod motion;

use anyhow::Result;
use glam::{Vec2, vec2};
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::sin;
use mode13h::vga::{CENTER, PIXEL_ASPECT, Screen};

use crate::shared::options::{ACCENT, LIGHT, SIZE, SPEED};
use crate::shared::surface::relief::Relief;

/// A unit of the plasma is this many pixels. More makes everything larger.
const SCALE: f32 = 62.0;
/// Each round of stirring has sines of these radians to a unit. They are unlike, so no grid shows.
const COARSE: Vec2 = vec2(1.1, 0.9);
const FINE: Vec2 = vec2(2.1, 1.9);
/// The fine round is this strong beside the coarse one. More frays the bands.
const FRAYING: f32 = 0.5;

/// Pushes a point aside by about `stir` units. Moving a sine's angle, `drift`, slides it along.
///
///   x += stir * sin(frequency * y + drift)        y += stir * sin(frequency * x + drift)
#[inline]
fn stirred(at: Vec2, stir: f32, frequency: Vec2, drift: Vec2) -> Vec2 {
    at + stir * vec2(sin(frequency.x * at.y + drift.x), sin(frequency.y * at.x + drift.y))
}

/// The colours repeat once in each 1 of height, so more of this packs the rings closer.
const RINGS: f32 = 0.5;
/// This rounds off the tip of the cone, which would show as a point.
const BLUNTNESS: f32 = 0.3;
/// The wave across has this height, and these radians to a unit. It pulls the rings out of round.
const WAVE: f32 = 0.36;
const WAVE_FREQUENCY: f32 = 1.2;

/// A cone around `source`, whose contours are rings, with a wave added:
///
///   height = RINGS * distance from source + WAVE * sin(WAVE_FREQUENCY * x + drift)
#[inline]
fn height(at: Vec2, source: Vec2, drift: f32) -> f32 {
    let distance = (at.distance_squared(source) + BLUNTNESS).sqrt();
    RINGS * distance + WAVE * sin(WAVE_FREQUENCY * at.x + drift)
}

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The wide bands' colours");

pub const EFFECT: Definition =
    Definition::new::<Plasma>("plasma", "Sines fed into sines, flowing like wet paint")
        .with_options(&[&PALETTE, &ACCENT.with_default("ice"), &LIGHT, &SPEED, &SIZE])
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Plasma {
    /// This takes a height every eight pixels each way, and colours each pixel by its fraction.
    surface: Relief<8>,
    motion: motion::Motion,
    paints: bands::Paints,
    stage: Stage,
}

impl Effect for Plasma {
    fn new(setup: &Setup) -> Result<Self> {
        let stage = setup.get(&STAGE)?;
        let (motion, paints) = (motion::Motion::new(setup, stage)?, bands::Paints::new(setup)?);
        Ok(Self { surface: bands::surface(stage), motion, paints, stage })
    }

    fn color_count(&self) -> usize {
        bands::NARROW.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let now = self.motion.at(clock);
        self.surface.shape(|y, columns, heights| {
            let place = |x| now.turn.rotate((vec2(x, y) - CENTER) * vec2(1.0, PIXEL_ASPECT));
            for (&x, level) in columns.iter().zip(&mut *heights) {
                let at = stirred(place(x), now.stir, COARSE, now.coarse_drift);
                let at = stirred(at, FRAYING * now.stir, FINE, now.fine_drift);
                *level = height(at, now.source, now.wave_drift) - now.flow;
            }
            lesson::egg_box(self.stage, &now, y, columns, heights);
        });
        self.surface.draw(&mut screen.page, bands::STEEPEST / now.scale);
        self.paints.set_colors(&mut screen.palette, clock);
    }
}
