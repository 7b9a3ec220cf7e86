//! Plasma: a sum of sines, shown through colours that repeat.
//!
//! Adding a wave across to a wave down gives an egg box, and the eye finds its grid at once. So
//! here two rounds of sines first push each point aside, and only then is the height taken: sines
//! fed into sines. Adding the time to every height makes the bands flow, as palette cycling did.
//! The result is so smooth that one point in 64 is enough, and the rest are filled in between.

mod bands;
mod lesson;

use anyhow::Result;
use glam::{Vec2, vec2};
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{phase, sin, spin};
use mode13h::vga::{CENTER, PIXEL_ASPECT, Screen};

use crate::shared::math::Lfo;
use crate::shared::options::{ACCENT, LIGHT, SIZE, SPEED};
use crate::shared::relief::Relief;

/// A unit of the plasma is this many pixels. More makes everything larger.
const SCALE: f32 = 62.0;
/// Each round of stirring has sines of these radians to a unit. They are unequal, so no grid shows.
const COARSE: Vec2 = vec2(1.1, 0.9);
const FINE: Vec2 = vec2(2.1, 1.9);
/// The fine round is this strong beside the coarse one. More frays the bands.
const FRAYING: f32 = 0.5;

/// Domain warping: pushes a point aside by about `stir` units. Moving a sine's angle, `drift`,
/// slides it along.
///
///   x += stir * sin(frequency * y + drift)        y += stir * sin(frequency * x + drift)
#[inline]
fn warp(at: Vec2, stir: f32, frequency: Vec2, drift: Vec2) -> Vec2 {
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
    motion: Motion,
    colors: bands::Colors,
    stage: Stage,
}

impl Effect for Plasma {
    fn new(setup: &Setup) -> Result<Self> {
        let stage = setup.get(&STAGE)?;
        let (motion, colors) = (Motion::new(setup, stage)?, bands::Colors::new(setup)?);
        Ok(Self { surface: bands::surface(stage), motion, colors, stage })
    }

    fn color_count(&self) -> usize {
        bands::NARROW.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let now = self.motion.at(clock);
        self.surface.shape(|y, columns, heights| {
            let place = |x| now.turn.rotate((vec2(x, y) - CENTER) * vec2(1.0, PIXEL_ASPECT));
            for (&x, level) in columns.iter().zip(&mut *heights) {
                let at = warp(place(x), now.stir, COARSE, now.coarse_drift);
                let at = warp(at, FRAYING * now.stir, FINE, now.fine_drift);
                *level = height(at, now.source, now.wave_drift) - now.flow;
            }
            lesson::egg_box(self.stage, &now, y, columns, heights);
        });
        self.surface.draw(&mut screen.page, bands::STEEPEST / now.scale);
        self.colors.set_colors(&mut screen.palette, clock);
    }
}

/// Each of the five sines slides by its wavelength in this many seconds, forward or back.
const DRIFTS: [f64; 5] = [9.1, -11.3, 6.7, -7.9, 13.0];
/// The seed starts the drifts up to this many seconds in.
const LONGEST_HEAD_START: f64 = 1000.0;
/// It starts calm, is stirred into marbling, and settles again.
const STIR: f32 = 0.62;
const CALM: Lfo = Lfo { amplitude: 0.26, period: 16.0, offset: 4.0 };
const ZOOM: Lfo = Lfo { amplitude: 0.16, period: 21.0, offset: -2.0 };
/// It starts turned by these radians, and goes round in this many seconds.
const TILT: f32 = 0.5;
const SECONDS_PER_TURN: f64 = 70.0;
/// The middle of the rings wanders across and down.
const SOURCE: [Lfo; 2] = [
    Lfo { amplitude: 1.5, period: 12.0, offset: 1.0 },
    Lfo { amplitude: 1.0, period: 8.6, offset: -1.0 },
];
/// Each band flows into the place of the next of its colour in this many seconds.
const SECONDS_PER_FLOW: f64 = 4.6;

/// All that differs from one frame to the next.
struct Pose {
    /// This is [`SCALE`] at the user's size.
    scale: f32,
    /// Rotating by this takes pixels to the plasma's units.
    turn: Vec2,
    stir: f32,
    coarse_drift: Vec2,
    fine_drift: Vec2,
    wave_drift: f32,
    source: Vec2,
    flow: f32,
}

/// How the plasma moves. No two periods are alike, so it never quite repeats.
struct Motion {
    speed: Dial,
    size: Dial,
    head_start: f64,
    is_warped: bool,
}

impl Motion {
    fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        Ok(Self {
            speed: setup.dial(&SPEED)?,
            size: setup.dial(&SIZE)?,
            head_start: f64::from(setup.noise().cell(0, 0)) * LONGEST_HEAD_START,
            is_warped: stage >= Stage::Stirred,
        })
    }

    fn at(&self, clock: &Clock) -> Pose {
        let (time, scale) = (self.speed.integral(clock), SCALE * self.size.at(clock));
        let drifts = DRIFTS.map(|period| spin(time + self.head_start, period));
        let zoom = (1.0 + ZOOM.at(time)) / scale;
        Pose {
            scale,
            turn: Vec2::from_angle(TILT + spin(time, SECONDS_PER_TURN)) * zoom,
            stir: if self.is_warped { STIR - CALM.at(time) } else { 0.0 },
            coarse_drift: vec2(drifts[0], drifts[1]),
            fine_drift: vec2(drifts[2], drifts[3]),
            wave_drift: drifts[4],
            source: SOURCE.map(|sway| sway.at(time)).into(),
            flow: phase(time, SECONDS_PER_FLOW),
        }
    }
}
