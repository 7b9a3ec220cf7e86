//! Plasma: a sum of sines, shown through colours that repeat.
//!
//! Adding a wave across to a wave down gives an egg box, and the eye finds its grid at once. So
//! here two rounds of sines first push each point aside, and only then is the height taken: sines
//! fed into sines. Adding the time to every height makes the bands flow, as palette cycling did.
//! The result is so smooth that one point in 64 is enough, and `Relief` fills in the rest.

mod bands;

use anyhow::Result;
use bands::{NARROW, WIDE, band};
use glam::{Vec2, vec2};
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{phase, sin, spin, wave};
use mode13h::vga::{CENTER, PIXEL_ASPECT, Ramp, Screen};

use crate::effects::shared::options::{ACCENT, LIGHT, SIZE, SPEED};
use crate::effects::shared::surface::relief::Relief;

/// Pushes a point aside twice by `stir`, and then adds rings around `source` to a plain wave.
/// Each sine has its own angle in `drift`, which moves it along.
#[inline]
fn height_at(mut at: Vec2, stir: f32, drift: &[f32; 5], source: Vec2) -> f32 {
    at += stir * vec2(sin(1.1 * at.y + drift[0]), sin(0.9 * at.x + drift[1]));
    at += 0.5 * stir * vec2(sin(2.1 * at.y + drift[2]), sin(1.9 * at.x + drift[3]));
    let rings = (at.distance_squared(source) + 0.3).sqrt();
    0.5 * rings + 0.36 * sin(1.2 * at.x + drift[4])
}

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The wide bands' colours");

pub const EFFECT: Definition =
    Definition::new::<Plasma>("plasma", "Sines fed into sines, flowing like wet paint")
        .with_options(&[&PALETTE, &ACCENT.with_default("ice"), &LIGHT, &SPEED, &SIZE]);

/// The waves turn by a radian in this many pixels.
const SCALE: f32 = 62.0;

struct Plasma {
    surface: Relief<8>,
    wide: Ramp,
    narrow: Ramp,
    light: Dial,
    speed: Dial,
    size: Dial,
    /// Where the seed puts it in its endless motion, in seconds.
    head_start: f64,
}

impl Effect for Plasma {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            surface: Relief::new(band),
            wide: setup.get(&PALETTE)?,
            narrow: setup.get(&ACCENT)?,
            light: setup.dial(&LIGHT)?,
            speed: setup.dial(&SPEED)?,
            size: setup.dial(&SIZE)?,
            head_start: f64::from(setup.noise().cell(0, 0)) * 1000.0,
        })
    }

    fn color_count(&self) -> usize {
        NARROW.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, scale) = (self.speed.integral(clock), SCALE * self.size.at(clock));
        let drift =
            [9.1, -11.3, 6.7, -7.9, 13.0].map(|period| spin(time + self.head_start, period));
        // It starts calm, is stirred into marbling, and settles again.
        let stir = 0.62 - 0.26 * wave(time + 4.0, 16.0);
        let zoom = (1.0 + 0.16 * wave(time - 2.0, 21.0)) / scale;
        let turn = Vec2::from_angle(0.5 + spin(time, 70.0)) * zoom;
        let source = vec2(1.5 * wave(time + 1.0, 12.0), wave(time - 1.0, 8.6));
        let flow = phase(time, 4.6);
        self.surface.shape(|y, columns, heights| {
            for (&x, height) in columns.iter().zip(heights) {
                let pixel = vec2(x, y) - CENTER;
                let at = turn.rotate(pixel * vec2(1.0, PIXEL_ASPECT));
                *height = height_at(at, stir, &drift, source) - flow;
            }
        });
        self.surface.draw(&mut screen.page, 0.75 / scale);

        let swell = 0.95 + 0.05 * clock.pulse(2.0);
        // Half of the dimming is a step down the ramp, as a dimmed orange would be brown.
        let dim = self.light.at(clock).sqrt();
        screen.palette.fill(WIDE, |t| self.wide.at(t * swell * dim).scaled(dim));
        screen.palette.fill(NARROW, |t| self.narrow.at(t * swell * dim).scaled(dim));
    }
}
