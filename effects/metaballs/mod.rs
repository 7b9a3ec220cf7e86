//! Metaballs: drops that reach for each other and merge, as in a lava lamp.
//!
//! No drop is ever drawn. Each ball has a pull that falls off with distance, all the pulls are
//! added up, and wherever the sum passes 1 is inside. Between two balls the sum gets there before
//! either does alone, so a neck forms. How far the sum is past 1 gives the rim and the core, how
//! far it falls short gives the halo, and its slope gives the shine.

mod drift;
mod lamp;
mod options;
#[cfg(test)]
mod tests;

use anyhow::Result;
use drift::{Ball, Drift};
use glam::{Vec2, vec2};
use lamp::Lamp;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::vga::{PIXEL_ASPECT, Screen};

use crate::shared::surface::relief::Relief;

/// A ball pulls this hard at its centre, and so by 1 at its radius. More makes the drops fatter.
const PEAK: f32 = 4.0;
/// The sum is worked out once in this many pixels each way. More is quicker, and shows corners.
const CELL: usize = 4;
/// The wax shines most where its height changes this much in a pixel. Less makes it glossier.
const STEEPEST: f32 = 0.024;
/// The edge of the wax is at this height.
const SHORE: f32 = height(1.0);

/// A ball's pull on a point that is `off` from its centre.
fn pull(radius: f32, off: Vec2) -> f32 {
    // pull = PEAK * (radius² / (radius² + distance²))²
    let near = radius * radius / (radius * radius + off.length_squared());
    PEAK * near * near
}

/// The whole trick for one pixel. It is too slow to play, so only a test runs it.
#[cfg(test)]
fn is_wax(balls: &[Ball], at: Vec2) -> bool {
    let off = |ball: &Ball| (at - ball.center) * vec2(1.0, PIXEL_ASPECT);
    balls.iter().map(|ball| pull(ball.radius, off(ball))).sum::<f32>() >= 1.0
}

/// Squeezes any sum into a height from 0 to 1, so that a table can colour it.
const fn height(sum: f32) -> f32 {
    sum / (sum + 1.0)
}

/// Adds up the same pulls, but a row at a time and only at the corners of cells. The [`Relief`]
/// fills in the pixels between them. `pools` gives the pull that each row starts with.
fn shape(surface: &mut Relief<CELL>, balls: &[Ball], pools: impl Fn(f32) -> f32) {
    surface.shape(|y, columns, row| {
        row.fill(pools(y));
        for &Ball { center, radius } in balls {
            let down = (y - center.y) * PIXEL_ASPECT;
            for (x, sum) in columns.iter().zip(row.iter_mut()) {
                *sum += pull(radius, vec2(x - center.x, down));
            }
        }
        row.iter_mut().for_each(|sum| *sum = height(*sum));
    });
}

pub const EFFECT: Definition =
    Definition::new::<Metaballs>("metaballs", "Glowing drops that merge and part")
        .with_options(options::ALL);

struct Metaballs {
    drift: Drift,
    surface: Relief<CELL>,
    lamp: Lamp,
}

impl Effect for Metaballs {
    fn new(setup: &Setup) -> Result<Self> {
        let lamp = Lamp::new(setup)?;
        let surface = Relief::new(|height, slope| match height {
            SHORE.. => lamp::wax((height - SHORE) / (1.0 - SHORE), slope),
            _ => lamp.halo(height, SHORE),
        });
        Ok(Self { drift: Drift::new(setup)?, surface, lamp })
    }

    fn color_count(&self) -> usize {
        self.lamp.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (balls, size) = self.drift.at(clock);
        shape(&mut self.surface, balls, |y| self.lamp.pools(y, pull));
        self.surface.draw(&mut screen.page, STEEPEST / size);
        self.lamp.light(screen);
    }
}
