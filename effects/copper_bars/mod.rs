//! Copper bars: rods of metal that weave through each other.
//!
//! The Amiga's Copper could change a colour between one scanline and the next, so a bar cost no
//! drawing at all: it was a list of colours, one to a row. Here too a bar is one shade for each
//! row, dark at its edges with a thin highlight. Bars ride round a circle seen edge on, and are
//! drawn from far to near, the far ones thinner and dimmer.

mod hall;
mod metal;
mod vertical;

use std::f32::consts::PI;

use anyhow::Result;
use metal::{METALS, metal};
use mode13h::effect::option::{Choice, Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, phase, sin, smoothstep, spin, wave};
use mode13h::vga::{CENTER, Color, Page, Ramp, Screen, Shades, WIDTH};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{ACCENT, LIGHT, SCENERY, SIZE, SPEED, X, Y};
use crate::effects::shared::scenery::backdrop::Backdrop;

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

pub const EFFECT: Definition =
    Definition::new::<CopperBars>("copper-bars", "Bars of metal that weave and jump to the beat")
        .with_options(&[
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
        ]);

const HALL: Shades = METALS[1].then(32);
/// A bar's thickness and swing are in pixels, at size 1.
const THICKNESS: f32 = 11.0;
const SWING: f32 = 66.0;

struct CopperBar {
    y: f32,
    /// This runs from -1 at the back to 1 at the front.
    nearness: f32,
    metal: Shades,
}

struct CopperBars {
    kind: Direction,
    each: usize,
    bars: Vec<CopperBar>,
    ramps: [Ramp; 2],
    backdrop: Option<Backdrop>,
    /// How much a streak of light at the middle adds to each column, in 256ths.
    gleam: [u8; 2 * WIDTH],
    mount: Mount,
    light: Dial,
    speed: Dial,
}

impl Effect for CopperBars {
    fn new(setup: &Setup) -> Result<Self> {
        let kind = match setup.get(&KIND)? {
            Direction::Auto if !setup.is_bottom() => Direction::Horizontal,
            kind => kind,
        };
        let each = if kind == Direction::Vertical { 0 } else { setup.get(&COUNT)? };
        Ok(Self {
            kind,
            each,
            bars: Vec::with_capacity(2 * each),
            ramps: [setup.get(&PALETTE)?, setup.get(&ACCENT)?],
            backdrop: Backdrop::new(setup, HALL, hall::light)?,
            gleam: std::array::from_fn(|x| {
                (255.0 * smoothstep(190.0, 0.0, (x as f32 - WIDTH as f32).abs())) as u8
            }),
            mount: Mount::new(setup)?,
            light: setup.dial(&LIGHT)?,
            speed: setup.dial(&SPEED)?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, METALS[1])
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, stance) = (self.speed.integral(clock), self.mount.at(clock));
        if let Some(backdrop) = &self.backdrop {
            hall::draw(backdrop, screen, time);
        }
        for (metal, ramp) in METALS.into_iter().zip(&self.ramps) {
            screen.palette.ramp(metal, ramp);
        }
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));

        self.place_bars(stance, time, clock.beat());
        let (far, near) = self.bars.split_at(self.bars.partition_point(|bar| bar.nearness < 0.0));
        far.iter().for_each(|bar| self.horizontal(&mut screen.page, bar, stance.size, time));
        let since = 20.0 * phase(time + 4.5, 20.0);
        let risen = match self.kind {
            Direction::Horizontal => 0.0,
            Direction::Vertical | Direction::Both => 1.0,
            Direction::Auto => smoothstep(1.5, 4.5, since) * smoothstep(20.0, 17.0, since),
        };
        vertical::draw(&mut screen.page, stance.center.x, stance.size, risen, time);
        near.iter().for_each(|bar| self.horizontal(&mut screen.page, bar, stance.size, time));
    }
}

impl CopperBars {
    /// The bars form two chains, on opposite sides of the circle, that bunch up and spread out.
    fn place_bars(&mut self, Stance { center, size }: Stance, time: f64, beat: f64) {
        let gap = (0.5 - 0.2 * wave(time + 2.0, 9.0)) * PI / self.each as f32;
        self.bars.clear();
        for (metal, lead) in METALS.into_iter().zip([0.0, PI]) {
            self.bars.extend((0..self.each).map(|number| {
                let angle = spin(time + 0.2, 5.6) + lead - gap * number as f32;
                // A hop runs down each chain, every other beat.
                let since = 2.0 * phase(beat - 0.06 * number as f64, 2.0);
                let hop = smoothstep(0.0, 0.2, since) * smoothstep(1.0, 0.2, since);
                let y = center.y + size * (SWING * sin(angle) - 5.0 * hop);
                CopperBar { y, nearness: cos(angle), metal }
            }));
        }
        self.bars.sort_unstable_by(|a, b| a.nearness.total_cmp(&b.nearness));
    }

    fn horizontal(&self, page: &mut Page, bar: &CopperBar, size: f32, time: f64) {
        let radius = (size * THICKNESS * (0.5 + 0.17 * bar.nearness)).max(0.6);
        let light = 0.72 + 0.28 * bar.nearness;
        let streak = CENTER.x + 120.0 * sin(spin(time, 7.0) + bar.y / 70.0);
        let gleam = &self.gleam[WIDTH - streak as usize..];
        let rows = page.rows_mut().iter_mut().enumerate().take((bar.y + radius + 1.0) as usize);
        for (y, row) in rows.skip((bar.y - radius).ceil() as usize) {
            let shade = light * metal((y as f32 - bar.y) / radius) * (bar.metal.count() - 1) as f32;
            // Light is in 256ths of a shade. Most of it is everywhere, and the rest is in the
            // streak.
            let base = u16::from(bar.metal.first()) * 256 + (shade * 0.72 * 256.0) as u16;
            let extra = (shade * 0.28) as u16;
            for (x, (pixel, &gleam)) in row.iter_mut().zip(gleam).enumerate() {
                let dither = ((x as u16 ^ y as u16) & 1) << 7 | 64;
                let light = extra.wrapping_mul(gleam.into()).wrapping_add(dither);
                *pixel = (base.wrapping_add(light) >> 8) as u8;
            }
        }
    }
}
