//! Metaballs: drops that reach for each other and merge, as in a lava lamp.
//!
//! No drop is ever drawn. Each ball has a pull that falls off with distance, all the pulls are
//! added up, and wherever the sum passes 1 is inside. Between two balls the sum gets there before
//! either does alone, so a neck forms. How far the sum is past 1 gives the rim and the core, how
//! far it falls short gives the halo, and its slope gives the shine.

mod lamp;

use anyhow::Result;
use glam::{Vec2, vec2};
use lamp::Lamp;
use mode13h::effect::option::{AnyOption, Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{lerp, smoothstep, wave};
use mode13h::vga::{PIXEL_ASPECT, Screen};

use crate::shared::dials::{Placement, PlacementDials};
use crate::shared::options::{SCENERY, SIZE, SPEED, X, Y};
use crate::shared::relief::Relief;

/// A ball pulls this hard at its centre, and so by 1 at its radius. More makes the drops fatter.
const PEAK: f32 = 4.0;
/// The sum is worked out once in this many pixels each way. More is quicker, and shows corners.
const CELL: usize = 4;
/// The wax shines most where its height changes this much in a pixel. Less makes it glossier.
const STEEPEST: f32 = 0.024;
/// The iso-level: the edge of the wax is at this height.
const ISO_LEVEL: f32 = height(1.0);

/// The field function: a ball's pull on a point that is `off` from its centre.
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
/// interpolates the pixels between them. `pools` gives the pull that each row starts with.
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

const BALLS: Count = Count::new("balls", 12, 1..=24, "How many balls there are");
const PALETTE: PaletteOption = PaletteOption::new("palette", "fire", "From the rim to the shine");

const OPTIONS: &[&dyn AnyOption] =
    &[&BALLS, &PALETTE, &SCENERY.with_default("violet"), &SPEED, &X, &Y, &SIZE];

pub const EFFECT: Definition =
    Definition::new::<Metaballs>("metaballs", "Glowing drops that merge and part")
        .with_options(OPTIONS);

struct Metaballs {
    motion: Motion,
    surface: Relief<CELL>,
    lamp: Lamp,
}

impl Effect for Metaballs {
    fn new(setup: &Setup) -> Result<Self> {
        let lamp = Lamp::new(setup)?;
        let surface = Relief::new(|height, slope| match height {
            ISO_LEVEL.. => lamp::wax((height - ISO_LEVEL) / (1.0 - ISO_LEVEL), slope),
            _ => lamp.halo(height, ISO_LEVEL),
        });
        Ok(Self { motion: Motion::new(setup)?, surface, lamp })
    }

    fn color_count(&self) -> usize {
        self.lamp.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (balls, size) = self.motion.at(clock);
        shape(&mut self.surface, balls, |y| self.lamp.pools(y, pull));
        self.surface.draw(&mut screen.page, STEEPEST / size);
        self.lamp.light(screen);
    }
}

/// The balls' radii and their reach from the centre are in pixels.
const LARGEST: f32 = 33.0;
const SMALLEST: f32 = 14.0;
const REACH: Vec2 = vec2(132.0, 78.0);

/// A ball as it is in one frame.
struct Ball {
    center: Vec2,
    radius: f32,
}

struct Swing {
    radius: f32,
    /// The seconds that it takes to swing across and back, and up and down.
    periods: [f64; 2],
    head_start: f64,
}

/// Where the balls are. Each swings across and up and down at a pace of its own.
struct Motion {
    swings: Vec<Swing>,
    /// The list is kept so that a frame allocates nothing.
    balls: Vec<Ball>,
    placement: PlacementDials,
    speed: Dial,
}

impl Motion {
    fn new(setup: &Setup) -> Result<Self> {
        let (count, noise) = (setup.get(&BALLS)?, setup.noise());
        let swing = |number: usize| {
            let random = |which| f64::from(noise.cell(number as i32, which));
            Swing {
                radius: lerp(LARGEST, SMALLEST, (number as f32 / count as f32).sqrt()),
                periods: [11.0 + 9.0 * random(0), 7.0 + 6.0 * random(1)],
                head_start: 100.0 * random(2),
            }
        };
        Ok(Self {
            swings: (0..count).map(swing).collect(),
            balls: Vec::with_capacity(count),
            placement: PlacementDials::new(setup)?,
            speed: setup.dial(&SPEED)?,
        })
    }

    /// Returns the balls, and how many times their usual size they are.
    fn at(&mut self, clock: &Clock) -> (&[Ball], f32) {
        let time = self.speed.integral(clock);
        let Placement { center, size } = self.placement.at(clock);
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

/// The quick version is held to the plain one.
#[cfg(test)]
mod tests {
    use mode13h::vga::Page;

    use super::*;

    #[test]
    fn the_cells_give_the_outline_that_a_sum_for_each_pixel_does() {
        let balls =
            [(vec2(120.0, 90.0), 33.0), (vec2(190.0, 105.0), 25.0), (vec2(290.0, 30.0), 14.0)]
                .map(|(center, radius)| Ball { center, radius });
        let plain = Page::from_fn(|x, y| is_wax(&balls, vec2(x as f32, y as f32)).into());
        let (mut surface, mut quick) =
            (Relief::new(|height, _| (height >= ISO_LEVEL).into()), Page::default());
        shape(&mut surface, &balls, |_| 0.0);
        surface.draw(&mut quick, STEEPEST);

        let wax = plain.pixels().iter().filter(|&&index| index == 1).count();
        let wrong = plain.pixels().iter().zip(quick.pixels()).filter(|(a, b)| a != b).count();
        assert!(wax > 4000 && wrong * 100 < wax, "{wrong} of {wax} pixels differ");
    }

    #[test]
    fn a_neck_forms_where_neither_ball_reaches_alone() {
        let balls = [-24.0, 24.0].map(|x| Ball { center: vec2(x, 0.0), radius: 20.0 });
        assert!(is_wax(&balls, Vec2::ZERO) && !is_wax(&balls[..1], Vec2::ZERO));
    }
}
