//! The colours, and the hall behind the bars: a checked floor, and the same upside down above.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{phase, smoothstep};
use mode13h::vga::{CENTER, Color, HEIGHT, Ramp, Screen, Shades};

use super::PALETTE;
use super::lesson::Stage;
use crate::shared::math::Lfo;
use crate::shared::options::{ACCENT, LIGHT};
use crate::shared::scenery::{Backdrop, checkerboard_floor, glow};

pub const METALS: [Shades; 2] = [Shades::new(1, 32), Shades::new(33, 32)];
const HALL: Shades = METALS[1].then(32);

/// The floor slides from side to side, in tiles, and comes on by a pair in this many seconds.
const SIDESTEP: Lfo = Lfo { amplitude: 1.5, period: 11.0, offset: 0.0 };
const SECONDS_PER_PAIR: f64 = 1.8;
const CONTRAST: f32 = 0.09;

pub struct Hall {
    backdrop: Option<Backdrop>,
    metals: [Ramp; 2],
    light: Dial,
}

impl Hall {
    pub fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        Ok(Self {
            metals: [setup.get(&PALETTE)?, setup.get(&ACCENT)?],
            backdrop: Backdrop::new(setup, HALL, light)?.filter(|_| stage == Stage::Whole),
            light: setup.dial(&LIGHT)?,
        })
    }

    pub fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, METALS[1])
    }

    pub fn draw(&self, screen: &mut Screen, time: f64, clock: &Clock) {
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
            let travel = vec2(SIDESTEP.at(time), 2.0 * phase(time, SECONDS_PER_PAIR));
            checkerboard_floor(&mut screen.page, backdrop.shades, CENTER.y, travel, CONTRAST);
            let (ceiling, floor) = screen.page.rows_mut().split_at_mut(HEIGHT / 2);
            ceiling.iter_mut().zip(floor.iter().rev()).for_each(|(above, below)| *above = *below);
        }
        for (metal, ramp) in METALS.into_iter().zip(&self.metals) {
            screen.palette.ramp(metal, ramp);
        }
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}

/// The hall is dark at the horizon, and brightest down the middle of the near floor.
fn light(at: Vec2) -> f32 {
    let out = smoothstep(-10.0, 120.0, (at.y - CENTER.y).abs());
    0.04 + out * (0.14 + 0.3 * glow(at, at.with_x(CENTER.x), 230.0))
}
