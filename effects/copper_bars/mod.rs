//! Copper bars: rods of metal that weave through each other.
//!
//! The Amiga's Copper could change a colour between one scanline and the next, so a bar cost no
//! drawing at all: it was a list of colours, one to a row. Here too a bar is one shade for each
//! row, dark at its edges with a thin highlight. Bars ride round a circle seen edge on, and are
//! drawn from far to near, the far ones thinner and dimmer.

mod chains;
mod gleam;
mod hall;
mod lesson;
mod options;
mod vertical;

use anyhow::Result;
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, sin, smoothstep};
use mode13h::vga::{HEIGHT, Page, Screen, Shades};

use crate::shared::dials::Mount;
use crate::shared::options::SPEED;

/// A rod has this much light at its edges, and its roundness adds up to this much more.
const EDGE: f32 = 0.08;
const BODY: f32 = 0.58;
/// The lamp is above, so the top has this much more than that, and the bottom this much less.
const TOP_LIGHT: f32 = 0.2;
/// The highlight has this light, place and half-width. Narrower looks more polished.
const SHINE: f32 = 0.34;
const SHINE_AT: f32 = -0.32;
const SHINE_WIDTH: f32 = 0.42;

/// The brightness across a rod, from -1 at its top edge to 1 at its bottom:
///
///   brightness = EDGE + sqrt(1 - across²) * (BODY - TOP_LIGHT * across) + SHINE * highlight
fn metal(across: f32) -> f32 {
    let round = (1.0 - across * across).max(0.0).sqrt();
    let highlight = smoothstep(SHINE_WIDTH, 0.0, (across - SHINE_AT).abs());
    (EDGE + round * (BODY - TOP_LIGHT * across) + SHINE * highlight).min(1.0)
}

/// The circle has this radius, and a bar this thickness, in rows.
const SWING: f32 = 66.0;
const THICKNESS: f32 = 11.0;
/// At the front a bar gains this share of that on each side. More makes the circle look deeper.
const SWELLING: f32 = 0.17;
/// Halfway back it has this much light, and it gains this much at the front.
const LIGHT: f32 = 0.72;
const BRIGHTENING: f32 = 0.28;

struct Bar {
    y: f32,
    /// This runs from -1 at the back to 1 at the front.
    nearness: f32,
    radius: f32,
    light: f32,
    shades: Shades,
}

impl Bar {
    /// A bar at `angle` on a circle that is seen edge on:
    ///
    ///   y = middle + SWING * sin(angle)        nearness = cos(angle)
    fn new(angle: f32, hop: f32, middle: f32, size: f32, shades: Shades) -> Self {
        let (y, nearness) = (middle + size * (SWING * sin(angle) - hop), cos(angle));
        let radius = (size * THICKNESS * (0.5 + SWELLING * nearness)).max(chains::THINNEST);
        Self { y, nearness, radius, light: LIGHT + BRIGHTENING * nearness, shades }
    }

    /// Each row that it covers, with the one brightness that the whole row has.
    fn rows(&self) -> impl Iterator<Item = (usize, f32)> {
        let (top, end) = ((self.y - self.radius).ceil(), self.y + self.radius + 1.0);
        let rows = top as usize..HEIGHT.min(end as usize);
        rows.map(|y| (y, self.light * metal((y as f32 - self.y) / self.radius)))
    }

    /// This is all that a bar is. The show adds a gleam that slides along it.
    fn draw(&self, page: &mut Page) {
        self.rows().for_each(|(y, light)| page.rows_mut()[y].fill(self.shades.at(light)));
    }
}

pub const EFFECT: Definition =
    Definition::new::<CopperBars>("copper-bars", "Bars of metal that weave and jump to the beat")
        .with_options(options::ALL)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct CopperBars {
    chains: chains::Chains,
    gleam: gleam::Gleam,
    vertical: vertical::Curtain,
    hall: hall::Hall,
    mount: Mount,
    speed: Dial,
    stage: Stage,
}

impl Effect for CopperBars {
    fn new(setup: &Setup) -> Result<Self> {
        let (kind, stage) = (options::kind(setup)?, setup.get(&STAGE)?);
        let (chains, hall) = (chains::Chains::new(setup, kind)?, hall::Hall::new(setup, stage)?);
        let (gleam, vertical) = (gleam::Gleam::new(), vertical::Curtain::new(kind, stage));
        let (mount, speed) = (Mount::new(setup)?, setup.dial(&SPEED)?);
        Ok(Self { chains, gleam, vertical, hall, mount, speed, stage })
    }

    fn color_count(&self) -> usize {
        self.hall.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, stance) = (self.speed.integral(clock), self.mount.at(clock));
        self.hall.draw(screen, time, clock);
        let (page, bars) = (&mut screen.page, self.chains.place(stance, time, clock.beat()));
        if self.stage < Stage::Slices {
            return lesson::draw(page, self.stage, bars);
        }
        bars.sort_unstable_by(|a, b| a.nearness.total_cmp(&b.nearness));
        // The vertical bars stand in the middle of the circle.
        let (far, near) = bars.split_at(bars.partition_point(|bar| bar.nearness < 0.0));
        far.iter().for_each(|bar| self.gleam.draw(page, bar, time));
        self.vertical.draw(page, stance, time);
        near.iter().for_each(|bar| self.gleam.draw(page, bar, time));
    }
}
