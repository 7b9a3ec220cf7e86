//! Copper bars: rods of metal that weave through each other.
//!
//! The Amiga's Copper could change a colour between one scanline and the next, so a bar cost no
//! drawing at all: it was a list of colours, one to a row. Here too a bar is one shade for each
//! row, dark at its edges with a thin highlight. Bars ride round a circle seen edge on, and are
//! drawn from far to near, the far ones thinner and dimmer.

mod hall;
mod horizontal;
mod lesson;
mod vertical;

use anyhow::Result;
use horizontal::{Chains, Streak, THINNEST};
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::option::{AnyOption, Choice, Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, sin, smoothstep};
use mode13h::vga::{HEIGHT, Page, Screen, Shades};

use crate::shared::dials::PlacementDials;
use crate::shared::options::{ACCENT, LIGHT, SCENERY, SIZE, SPEED, X, Y};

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
const NEAR_GROWTH: f32 = 0.17;
/// Halfway back it has this much light, and it gains this much at the front.
const MID_LIGHT: f32 = 0.72;
const NEAR_LIGHT: f32 = 0.28;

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
        let radius = (size * THICKNESS * (0.5 + NEAR_GROWTH * nearness)).max(THINNEST);
        Self { y, nearness, radius, light: MID_LIGHT + NEAR_LIGHT * nearness, shades }
    }

    /// Each scanline that it covers, with the one brightness that the whole row has.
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

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Auto,
    Horizontal,
    Vertical,
    Both,
}

const KIND: Choice<Direction> = Choice::new(
    "kind",
    "auto",
    &[
        ("auto", Direction::Auto),
        ("horizontal", Direction::Horizontal),
        ("vertical", Direction::Vertical),
        ("both", Direction::Both),
    ],
    "Which way the bars lie; `auto` is horizontal, joined by vertical when nothing lies beneath",
);
const COUNT: Count = Count::new("count", 5, 1..=12, "How many bars there are of each colour");
const PALETTE: PaletteOption = PaletteOption::new("palette", "copper", "The first set of colours");

const OPTIONS: &[&dyn AnyOption] = &[
    &KIND,
    &COUNT,
    &PALETTE,
    &ACCENT.with_default("ice"),
    &SCENERY,
    &LIGHT,
    &SPEED,
    &X,
    &Y,
    &SIZE,
];

fn kind(setup: &Setup) -> Result<Direction> {
    Ok(match setup.get(&KIND)? {
        Direction::Auto if !setup.is_bottom() => Direction::Horizontal,
        kind => kind,
    })
}

pub const EFFECT: Definition =
    Definition::new::<CopperBars>("copper-bars", "Bars of metal that weave and jump to the beat")
        .with_options(OPTIONS)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct CopperBars {
    chains: Chains,
    gleam: Streak,
    vertical: vertical::VerticalBars,
    hall: hall::Hall,
    placement: PlacementDials,
    speed: Dial,
    stage: Stage,
}

impl Effect for CopperBars {
    fn new(setup: &Setup) -> Result<Self> {
        let (kind, stage) = (kind(setup)?, setup.get(&STAGE)?);
        let (chains, hall) = (Chains::new(setup, kind)?, hall::Hall::new(setup, stage)?);
        let (gleam, vertical) = (Streak::new(), vertical::VerticalBars::new(kind, stage));
        let (placement, speed) = (PlacementDials::new(setup)?, setup.dial(&SPEED)?);
        Ok(Self { chains, gleam, vertical, hall, placement, speed, stage })
    }

    fn color_count(&self) -> usize {
        self.hall.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, placement) = (self.speed.integral(clock), self.placement.at(clock));
        self.hall.draw(screen, time, clock);
        let (page, bars) = (&mut screen.page, self.chains.place(placement, time, clock.beat()));
        if self.stage < Stage::Slices {
            return lesson::draw(page, self.stage, bars);
        }
        // Painter's algorithm: the far bars are drawn first.
        bars.sort_unstable_by(|a, b| a.nearness.total_cmp(&b.nearness));
        // The vertical bars stand in the middle of the circle.
        let (far, near) = bars.split_at(bars.partition_point(|bar| bar.nearness < 0.0));
        far.iter().for_each(|bar| self.gleam.draw(page, bar, time));
        self.vertical.draw(page, placement, time);
        near.iter().for_each(|bar| self.gleam.draw(page, bar, time));
    }
}
