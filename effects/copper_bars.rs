//! Copper bars: rods of metal that weave through each other.
//!
//! The Amiga's Copper could change a colour between one scanline and the next, so a bar cost no
//! drawing at all: it was a list of colours, one to a row. Here too a bar is one shade for each
//! row, dark at its edges with a thin highlight. Bars ride round a circle seen edge on, and are
//! drawn from far to near, the far ones thinner and dimmer.
//!
//! The vertical kind come from a screen that is one scanline tall. Before each row is shown, one
//! slice of bar is added to that line, and nothing is erased, so every slice trails to the bottom.

use std::f32::consts::PI;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::option::{Choice, Count, PaletteOption, SIZE, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{cos, phase, sin, smoothstep, spin, wave};
use mode13h::vga::{CENTER, Color, HEIGHT, Page, Ramp, Screen, Shades, WIDTH};

use super::shared::backdrop::{Backdrop, glow};
use super::shared::floor::check_floor;
use super::shared::options::{ACCENT, LIGHT, SCENERY, SPEED};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Auto,
    Horizontal,
    Vertical,
    Both,
}

const KIND: Choice<Kind> = Choice::new(
    "kind",
    "auto",
    &[
        ("auto", Kind::Auto),
        ("horizontal", Kind::Horizontal),
        ("vertical", Kind::Vertical),
        ("both", Kind::Both),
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

const METALS: [Shades; 2] = [Shades::new(1, 32), Shades::new(33, 32)];
const HALL: Shades = METALS[1].then(32);
/// In pixels, at size 1.
const THICKNESS: f32 = 11.0;
const SWING: f32 = 66.0;
const SLICE: f32 = 15.0;

struct Bar {
    y: f32,
    /// From -1 at the back to 1 at the front.
    nearness: f32,
    metal: Shades,
}

struct CopperBars {
    kind: Kind,
    each: usize,
    bars: Vec<Bar>,
    ramps: [Ramp; 2],
    backdrop: Option<Backdrop>,
    /// How much a streak of light at the middle adds to each column, in 256ths.
    gleam: [u8; 2 * WIDTH],
    center: Vec2,
    size: f32,
    light: f32,
    speed: f64,
}

impl Effect for CopperBars {
    fn new(setup: &Setup) -> Result<Self> {
        let kind = match setup.get(&KIND)? {
            Kind::Auto if !setup.is_bottom() => Kind::Horizontal,
            kind => kind,
        };
        let each = if kind == Kind::Vertical { 0 } else { setup.get(&COUNT)? };
        let hall = |at: Vec2| {
            let out = smoothstep(-10.0, 120.0, (at.y - CENTER.y).abs());
            0.04 + out * (0.14 + 0.3 * glow(at, at.with_x(CENTER.x), 230.0))
        };
        Ok(Self {
            kind,
            each,
            bars: Vec::with_capacity(2 * each),
            ramps: [setup.get(&PALETTE)?, setup.get(&ACCENT)?],
            backdrop: Backdrop::new(setup, HALL, hall)?,
            gleam: std::array::from_fn(|x| {
                (255.0 * smoothstep(190.0, 0.0, (x as f32 - WIDTH as f32).abs())) as u8
            }),
            center: setup.center()?,
            size: setup.size()?,
            light: setup.get(&LIGHT)?,
            speed: setup.get(&SPEED)?.into(),
        })
    }

    fn colors(&self) -> usize {
        Backdrop::colors(&self.backdrop, METALS[1])
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = clock.seconds() * self.speed;
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
            let travel = vec2(1.5 * wave(time, 11.0), 2.0 * phase(time, 1.8));
            check_floor(&mut screen.page, HALL, CENTER.y, travel, 0.09);
            let (ceiling, floor) = screen.page.rows_mut().split_at_mut(HEIGHT / 2);
            ceiling.iter_mut().zip(floor.iter().rev()).for_each(|(above, below)| *above = *below);
        }
        for (metal, ramp) in METALS.into_iter().zip(&self.ramps) {
            screen.palette.ramp(metal, ramp);
        }
        screen.palette.fade(Color::BLACK, 1.0 - self.light);

        self.place_bars(time, clock.beat());
        let (far, near) = self.bars.split_at(self.bars.partition_point(|bar| bar.nearness < 0.0));
        far.iter().for_each(|bar| self.horizontal(&mut screen.page, bar, time));
        match self.kind {
            Kind::Horizontal => {}
            Kind::Vertical | Kind::Both => self.vertical(&mut screen.page, time, 1.0),
            Kind::Auto => {
                let since = 20.0 * phase(time, 20.0);
                let risen = smoothstep(1.5, 4.5, since) * smoothstep(20.0, 17.0, since);
                self.vertical(&mut screen.page, time, risen);
            }
        }
        near.iter().for_each(|bar| self.horizontal(&mut screen.page, bar, time));
    }
}

impl CopperBars {
    /// Two chains, on opposite sides of the circle, that bunch up and spread out.
    fn place_bars(&mut self, time: f64, beat: f64) {
        let gap = (0.5 - 0.2 * wave(time + 2.0, 9.0)) * PI / self.each as f32;
        self.bars.clear();
        for (metal, lead) in METALS.into_iter().zip([0.0, PI]) {
            self.bars.extend((0..self.each).map(|number| {
                let angle = spin(time + 0.9, 5.6) + lead - gap * number as f32;
                // A hop runs down each chain, every other beat.
                let hop = smoothstep(
                    0.5,
                    0.0,
                    (phase(beat - 0.06 * number as f64, 2.0) * 2.0 - 0.5).abs(),
                );
                let y = self.center.y + self.size * (SWING * sin(angle) - 5.0 * hop);
                Bar { y, nearness: cos(angle), metal }
            }));
        }
        self.bars.sort_unstable_by(|a, b| a.nearness.total_cmp(&b.nearness));
    }

    fn horizontal(&self, page: &mut Page, bar: &Bar, time: f64) {
        let radius = (self.size * THICKNESS * (0.5 + 0.17 * bar.nearness)).max(0.6);
        let light = 0.72 + 0.28 * bar.nearness;
        let streak = CENTER.x + 120.0 * sin(spin(time, 7.0) + bar.y / 70.0);
        let gleam = &self.gleam[WIDTH - streak as usize..];
        let rows = page.rows_mut().iter_mut().enumerate().take((bar.y + radius + 1.0) as usize);
        for (y, row) in rows.skip((bar.y - radius).ceil() as usize) {
            let shade = light * metal((y as f32 - bar.y) / radius) * (bar.metal.count() - 1) as f32;
            // In 256ths of a shade: most of it is everywhere, and the rest is in the streak.
            let (base, extra) = ((shade * 0.72 * 256.0) as u16, (shade * 0.28) as u16);
            let rounding = [[32, 160], [224, 96]][y % 2].map(|bias| base + bias);
            for (pixels, gleam) in
                row.as_chunks_mut::<2>().0.iter_mut().zip(gleam.as_chunks::<2>().0)
            {
                *pixels = [0, 1].map(|i| {
                    bar.metal.first() + ((rounding[i] + extra * u16::from(gleam[i])) >> 8) as u8
                });
            }
        }
    }

    /// `risen` is how much of the screen's height they take, from 0 to 1.
    fn vertical(&self, page: &mut Page, time: f64, risen: f32) {
        let width = ((SLICE * self.size) as usize).max(2);
        let mut slice = [0.0; 64];
        for (x, shade) in slice.iter_mut().enumerate().take(width) {
            *shade = metal((2 * x + 1) as f32 / width as f32 - 1.0);
        }
        let top = (1.0 - risen) * HEIGHT as f32;
        let mut line = [0; WIDTH];
        for (y, row) in page.rows_mut().iter_mut().enumerate().skip(top.ceil() as usize) {
            let down = (y as f32 - top) / HEIGHT as f32;
            let bend = |turns: f32, period| sin(down * turns * 2.0 * PI + spin(time, period));
            let sway = (76.0 * bend(1.9, -4.3) + 40.0 * bend(4.3, 3.1)) * (0.5 + 0.8 * down);
            let left = (self.center.x + self.size * sway) as i32 - width as i32 / 2;
            let metal = METALS[usize::from(bend(1.5, -3.7) > 0.0)];
            for (x, shade) in (left..).zip(&slice[..width]) {
                if let Some(pixel) = line.get_mut(x as usize) {
                    *pixel = metal.at(shade * (0.62 + 0.38 * down));
                }
            }
            for (pixel, &index) in row.iter_mut().zip(&line) {
                *pixel = if index == 0 { *pixel } else { index };
            }
        }
    }
}

/// The brightness across a rod, from -1 at one edge to 1 at the other.
fn metal(across: f32) -> f32 {
    let round = (1.0 - across * across).max(0.0).sqrt();
    let highlight = smoothstep(0.42, 0.0, (across + 0.32).abs());
    (0.08 + round * (0.58 - 0.2 * across) + 0.34 * highlight).min(1.0)
}
