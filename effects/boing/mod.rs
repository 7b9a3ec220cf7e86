//! Checked balls that bounce, after the Amiga's first demo.
//!
//! A ball that spins about its own axis keeps its outline and its light, and every pixel keeps its
//! latitude. Only the longitude changes, and by the same amount everywhere. So all of that is worked
//! out once, and a frame of spin is one addition a pixel. The Amiga didn't even add: it gave each
//! strip of longitude a palette slot, and cycled the colours.

mod ball;
mod globe;
mod hall;
mod options;
mod paint;

use std::f32::consts::TAU;

use anyhow::Result;
use ball::Juggler;
use glam::{Vec2, Vec3, vec2};
use globe::Globe;
use hall::Hall;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{atan2, cos, sin};
use mode13h::vga::{Ramp, Screen};

/// This many pairs of checks go round a ball. More make the checks smaller.
const PAIRS: f32 = 8.0;
/// The ball's axis leans this many radians to the side.
const TILT: f32 = 0.3;

/// What spinning doesn't change about a point of the ball's picture.
#[derive(Clone, Copy)]
struct Facing {
    longitude: u8,
    /// This is positive in one band of checks and negative in the next.
    band: i8,
    light: u8,
}

/// Counts 256 to a pair of checks, so that a byte wraps round just as the pattern does.
fn longitude(radians: f32) -> u8 {
    (radians / TAU * PAIRS * 256.0) as i32 as u8
}

/// Works out the point at which the ball's surface faces along `normal`. `tip` is the cosine and
/// the sine of the angle by which the ball's top leans toward the viewer.
fn facing(normal: Vec3, tip: Vec2) -> Facing {
    // Undoing the tilt and the tip stands the ball upright, like a globe.
    let upright = vec2(cos(TILT), -sin(TILT)).rotate(normal.truncate());
    let [down, toward] = tip.rotate(vec2(upright.y, normal.z)).to_array();
    let latitude = atan2(down, vec2(upright.x, toward).length());
    Facing {
        longitude: longitude(atan2(upright.x, toward)),
        band: paint::band(sin(latitude * PAIRS)),
        light: paint::light(normal),
    }
}

/// Which strip of checks a point is in when the ball has spun by `turn`. It is positive in one
/// strip and negative in the next. A check is white where its strip and its band have one sign.
#[inline]
fn strip(facing: Facing, turn: u8) -> i32 {
    const HALF_A_CHECK: i32 = 256 / 4;
    // strip = |longitude + turn| - half a check, with the sum wrapped to lie from -128 to 127
    i32::from(facing.longitude.wrapping_add(turn) as i8).abs() - HALF_A_CHECK
}

pub const EFFECT: Definition =
    Definition::new::<Boing>("boing", "Checked balls that land on the beat")
        .with_options(options::ALL);

struct Boing {
    facings: Globe<Facing>,
    /// The facings have been worked out for this pitch.
    pitch: f32,
    juggler: Juggler,
    ramp: Ramp,
    hall: Option<Hall>,
}

impl Effect for Boing {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            facings: Globe::new(|normal| facing(normal, Vec2::X)),
            pitch: 0.0,
            juggler: Juggler::new(setup, setup.get(&options::BALLS)?)?,
            ramp: setup.get(&options::PALETTE)?,
            hall: Hall::new(setup, paint::SKIN)?,
        })
    }

    fn color_count(&self) -> usize {
        self.hall.as_ref().map_or(paint::SKIN, Hall::shades).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        paint::set_colors(&mut screen.palette, &self.ramp);
        let ring = self.juggler.at(clock);
        // Tipping a ball changes its latitudes, so that does take a new table.
        if std::mem::replace(&mut self.pitch, ring.pitch) != ring.pitch {
            let tip = Vec2::from_angle(ring.pitch);
            self.facings.refill(|normal| facing(normal, tip));
        }
        if let Some(hall) = &self.hall {
            hall.draw(screen, ring.time, &ring.balls, ring.shift);
        }
        for ball in &ring.balls {
            let (center, radii) = hall::outline(ball);
            let turn = ball.turn.wrapping_add(longitude(ring.yaw));
            let finish = paint::Finish::new(radii.x, ball.ground.z);
            // Each pixel of the ball's ellipse looks up its facing in the table.
            self.facings.draw(&mut screen.page, center + ring.shift, radii, |facing| {
                finish.index(strip(facing, turn), facing.band, facing.light)
            });
        }
    }
}
