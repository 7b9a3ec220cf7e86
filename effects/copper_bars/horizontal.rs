//! The horizontal bars of the show: where they are, and the streak of light on them.

use std::f32::consts::PI;

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::math::{phase, sin, smoothstep, spin};
use mode13h::vga::{CENTER, Page, WIDTH};

use super::hall::METALS;
use super::{Bar, COUNT, Direction};
use crate::shared::dials::Placement;
use crate::shared::math::Lfo;

/// No bar has a smaller radius than this, so that each covers a row.
pub const THINNEST: f32 = 0.6;
/// The chains go round in this many seconds, and start this many in.
const LAP: f64 = 5.6;
const HEAD_START: f64 = 0.2;
/// A chain takes this share of its half of the circle, less its bunching.
const SPREAD: f32 = 0.5;
const BUNCHING: Lfo = Lfo { amplitude: 0.2, period: 9.0, offset: 2.0 };
/// Every other beat a hop of this many rows runs down each chain, this many beats from bar to bar.
const HOP: f32 = 5.0;
const HOP_LAG: f64 = 0.06;
/// A bar is at the top of its hop after this share of a beat, and down again at the end of it.
const HOP_PEAK: f32 = 0.2;

/// The bars form two chains, on opposite sides of the circle, that bunch up and spread out.
pub struct Chains {
    each: usize,
    bars: Vec<Bar>,
}

impl Chains {
    pub fn new(setup: &Setup, kind: Direction) -> Result<Self> {
        let each = if kind == Direction::Vertical { 0 } else { setup.get(&COUNT)? };
        Ok(Self { each, bars: Vec::with_capacity(METALS.len() * each) })
    }

    /// Gives one chain's bars, and then the other's.
    pub fn place(
        &mut self,
        Placement { center, size }: Placement,
        time: f64,
        beat: f64,
    ) -> &mut [Bar] {
        let gap = (SPREAD - BUNCHING.at(time)) * PI / self.each as f32;
        self.bars.clear();
        for (shades, lead) in METALS.into_iter().zip([0.0, PI]) {
            self.bars.extend((0..self.each).map(|number| {
                let angle = spin(time + HEAD_START, LAP) + lead - gap * number as f32;
                let since = 2.0 * phase(beat - HOP_LAG * number as f64, 2.0);
                let hop = smoothstep(0.0, HOP_PEAK, since) * smoothstep(1.0, HOP_PEAK, since);
                Bar::new(angle, HOP * hop, center.y, size, shades)
            }));
        }
        &mut self.bars
    }
}

/// These shares of a row's light are everywhere, and only in the streak.
const EVERYWHERE: f32 = 0.72;
const IN_STREAK: f32 = 0.28;
/// The streak reaches this many pixels to each side.
const REACH: f32 = 190.0;
/// It slides this many pixels each way, there and back in this many seconds.
const SLIDE: f32 = 120.0;
const SLIDE_SECONDS: f64 = 7.0;
/// It is a radian further on in a bar that is this many rows lower.
const ROWS_PER_RADIAN: f32 = 70.0;
/// Fixed point: light is counted in this many parts of a shade.
const SHADE: u16 = 256;

/// A lookup table for the streak of light that slides along a bar: how much one at the middle adds
/// to each column, in parts of a shade.
pub struct Streak([u8; 2 * WIDTH]);

impl Streak {
    pub fn new() -> Self {
        let light = |x: usize| smoothstep(REACH, 0.0, (x as f32 - WIDTH as f32).abs());
        Self(std::array::from_fn(|x| (f32::from(u8::MAX) * light(x)) as u8))
    }

    pub fn draw(&self, page: &mut Page, bar: &Bar, time: f64) {
        let streak = CENTER.x + SLIDE * sin(spin(time, SLIDE_SECONDS) + bar.y / ROWS_PER_RADIAN);
        let gleam = &self.0[WIDTH - streak as usize..];
        for (y, light) in bar.rows() {
            let shade = light * (bar.shades.count() - 1) as f32;
            let base = u16::from(bar.shades.first()) * SHADE
                + (shade * EVERYWHERE * f32::from(SHADE)) as u16;
            let extra = (shade * IN_STREAK) as u16;
            for (x, (pixel, &gleam)) in page.rows_mut()[y].iter_mut().zip(gleam).enumerate() {
                // Dithering: neighbours round at a quarter and at three quarters, which hides the
                // steps.
                let dither = ((x as u16 ^ y as u16) & 1).wrapping_mul(SHADE / 2) | (SHADE / 4);
                let light = extra.wrapping_mul(gleam.into()).wrapping_add(dither);
                *pixel = (base.wrapping_add(light) / SHADE) as u8;
            }
        }
    }
}

#[test]
fn in_the_streak_it_is_the_plain_bar_but_for_rounding() {
    for angle in [0.0, 1.0, 2.5, 4.0] {
        let bar = Bar::new(angle, 0.0, CENTER.y, 2.0, METALS[1]);
        let [mut plain, mut gleaming] = [(); 2].map(|()| Page::default());
        bar.draw(&mut plain);
        Streak::new().draw(&mut gleaming, &bar, 0.0);
        let brightest = |page: &Page| page.rows().map(|row| row.into_iter().max().unwrap());
        let mut rows = brightest(&plain).into_iter().zip(brightest(&gleaming));
        assert!(rows.all(|(plain, gleaming)| plain.abs_diff(gleaming) <= 1), "at {angle}");
        assert_ne!(plain, Page::default());
    }
}
