//! Where the balls are. Each swings across and up and down at a pace of its own.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{lerp, smoothstep, wave};

use super::options::BALLS;
use crate::shared::dials::{Mount, Stance};
use crate::shared::options::SPEED;

/// The balls' radii and their reach from the centre are in pixels.
const LARGEST: f32 = 33.0;
const SMALLEST: f32 = 14.0;
const REACH: Vec2 = vec2(132.0, 78.0);

/// A ball as it is in one frame.
pub struct Ball {
    pub center: Vec2,
    pub radius: f32,
}

struct Swing {
    radius: f32,
    /// The seconds that it takes to swing across and back, and up and down.
    periods: [f64; 2],
    head_start: f64,
}

pub struct Drift {
    swings: Vec<Swing>,
    /// The list is kept so that a frame allocates nothing.
    balls: Vec<Ball>,
    mount: Mount,
    speed: Dial,
}

impl Drift {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (count, noise) = (setup.get(&BALLS)?, setup.noise());
        let swing = |number: usize| {
            let luck = |which| f64::from(noise.cell(number as i32, which));
            Swing {
                radius: lerp(LARGEST, SMALLEST, (number as f32 / count as f32).sqrt()),
                periods: [11.0 + 9.0 * luck(0), 7.0 + 6.0 * luck(1)],
                head_start: 100.0 * luck(2),
            }
        };
        Ok(Self {
            swings: (0..count).map(swing).collect(),
            balls: Vec::with_capacity(count),
            mount: Mount::new(setup)?,
            speed: setup.dial(&SPEED)?,
        })
    }

    /// Returns the balls, and how many times their usual size they are.
    pub fn at(&mut self, clock: &Clock) -> (&[Ball], f32) {
        let time = self.speed.integral(clock);
        let Stance { center, size } = self.mount.at(clock);
        // They huddle into one mass now and then, and swell a little to the beat.
        let huddle = smoothstep(0.3, 1.0, wave(time - 3.0, 13.0));
        let reach = REACH * size * (1.0 - 0.5 * huddle);
        let swell = 1.0 + 0.025 * wave(clock.beat(), 2.0);
        self.balls.clear();
        self.balls.extend(self.swings.iter().map(|swing| {
            let out = Vec2::from(swing.periods.map(|period| wave(time + swing.head_start, period)));
            Ball { center: center + reach * out, radius: size * swing.radius * swell }
        }));
        (&self.balls, size)
    }
}
