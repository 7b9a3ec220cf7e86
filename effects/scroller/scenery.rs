//! What a scroller shows behind its text when nothing lies beneath it.

use std::ops::Range;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::option::Choice;
use mode13h::effect::{Clock, Setup};
use mode13h::math::{Noise, phase, sin, smoothstep, spin, wave};
use mode13h::vga::{CENTER, Color, HEIGHT, Page, Ramp, Screen, Shades, WIDTH};

use super::{Columns, ribbons};
use crate::shared::scenery::backdrop::{Backdrop, glow};
use crate::shared::scenery::floor::check_floor;
use crate::shared::scenery::sky::Sky;

#[derive(Clone, Copy, PartialEq)]
pub enum Locale {
    Rasters,
    Ribbons,
    Floor,
    Lake,
}

pub const BACKDROP: Choice<Locale> = Choice::new(
    "backdrop",
    "rasters",
    &[
        ("rasters", Locale::Rasters),
        ("ribbons", Locale::Ribbons),
        ("floor", Locale::Floor),
        ("lake", Locale::Lake),
    ],
    "What is behind it, when nothing lies beneath",
);

pub struct Scenery {
    kind: Locale,
    backdrop: Backdrop,
    noise: Noise,
    /// The streamers have these colours, to stay behind the banner.
    night: Ramp,
    /// The rows that the text takes up.
    text: Range<f32>,
    horizon: f32,
}

impl Scenery {
    pub fn new(setup: &Setup, shades: Shades, text: Range<f32>) -> Result<Option<Self>> {
        let (kind, noise) = (setup.get(&BACKDROP)?, setup.noise());
        let middle = vec2(CENTER.x, text.start.midpoint(text.end));
        let horizon = if kind == Locale::Floor { text.start - 8.0 } else { text.end - 3.0 };
        let sky = match kind {
            Locale::Floor => {
                Sky::new(noise, horizon, 0.66).with_disc(vec2(160.0, horizon - 16.0), 46.0)
            }
            _ => Sky::new(noise, horizon, 0.55).with_disc(vec2(214.0, horizon - 62.0), 19.0),
        };
        let sky = sky.with_mountains(if kind == Locale::Floor { 34.0 } else { 62.0 });
        let light = |at: Vec2| match kind {
            Locale::Rasters => 0.17 * glow(at.with_x(160.0 + (at.x - 160.0) * 0.4), middle, 130.0),
            Locale::Ribbons => 0.0,
            _ if at.y <= horizon => sky.light(at),
            Locale::Floor => 0.09 + sky.light(at) * 0.36 * smoothstep(90.0, -20.0, at.y - horizon),
            Locale::Lake => 0.04 + sky.light(at) * 0.8,
        };
        let backdrop = Backdrop::new(setup, shades, light)?;
        let night = setup.palette("night")?;
        Ok(backdrop.map(|backdrop| Self { kind, backdrop, noise, night, text, horizon }))
    }

    fn shades(&self) -> Shades {
        self.backdrop.shades
    }

    /// One past the highest index in use.
    pub fn end(&self) -> usize {
        if self.kind == Locale::Ribbons { self.streamers().end() } else { self.shades().end() }
    }

    fn streamers(&self) -> Shades {
        self.shades().then(32)
    }

    /// The row that the text stands on, when it is at rest.
    pub fn ground(&self) -> i32 {
        self.text.end as i32
    }

    /// What a reflection fades into.
    pub fn floor_color(&self) -> Color {
        self.backdrop.ramp.at(0.14)
    }

    pub fn draw(&self, screen: &mut Screen, clock: &Clock) {
        self.backdrop.draw(screen);
        let (page, time) = (&mut screen.page, clock.seconds());
        match self.kind {
            Locale::Rasters => self.draw_rasters(page, clock),
            Locale::Ribbons => {
                screen.palette.ramp(self.streamers(), &self.night);
                self.draw_stars(page, self.streamers(), time);
                ribbons::draw(page, self.streamers(), time);
            }
            Locale::Floor => {
                check_floor(
                    page,
                    self.shades(),
                    self.horizon,
                    vec2(2.0 * phase(time, 2.2), 0.0),
                    0.07,
                );
            }
            Locale::Lake => {
                let rows = page.rows_mut().iter_mut().zip(self.backdrop.page.rows());
                for (y, (row, still)) in rows.enumerate().skip(self.horizon as usize + 1) {
                    let sway = ripple(y as f32 - self.horizon + 6.0, time);
                    let shift = (sway.abs().round() as usize).min(WIDTH);
                    let (from, to) = if sway > 0.0 { (shift, 0) } else { (0, shift) };
                    row[to..][..WIDTH - shift].copy_from_slice(&still[from..][..WIDTH - shift]);
                    // The slopes that face the sky are lighter.
                    let sheen = (sway * 0.9) as u8;
                    row.iter_mut()
                        .for_each(|pixel| *pixel = (*pixel + sheen).min(self.shades().last()));
                }
            }
        }
    }

    /// Stars go by in three speeds.
    fn draw_stars(&self, page: &mut Page, shades: Shades, time: f64) {
        for star in 0..150 {
            let near = (star % 3 + 1) as f32;
            let x = 1.0
                - phase(
                    time * f64::from(near * near) + f64::from(self.noise.cell(star, 0)) * 36.0,
                    36.0,
                );
            let y = self.noise.cell(star, 1) * HEIGHT as f32;
            for tail in 0..near as i32 {
                page.put(
                    (x * WIDTH as f32) as i32 + tail,
                    y as i32,
                    shades.at(0.12 + 0.28 * near - 0.2 * tail as f32),
                );
            }
        }
    }

    /// Bars fan out from the text on the beat.
    fn draw_rasters(&self, page: &mut Page, clock: &Clock) {
        self.draw_stars(page, self.shades(), clock.seconds());
        let shades = self.shades();
        let spread = 13.0 + 4.0 * wave(clock.beat(), 8.0) + 1.5 * clock.pulse(2.0);
        for (y, row) in page.rows_mut().iter_mut().enumerate() {
            let outside = (self.text.start - 8.0 - y as f32).max(y as f32 - self.text.end - 3.0);
            for bar in (0..4).map(|bar| bar as f32) {
                let half_height = 5.5 - bar;
                let across =
                    (outside - 5.0 - bar * spread * (1.0 + 0.05 * bar)).abs() / half_height;
                if across < 1.0 {
                    row.fill(shades.at((1.0 - 0.85 * across) * (0.95 - 0.19 * bar)));
                }
            }
        }
    }

    /// Hangs a banner behind the text, if the backdrop has one.
    pub fn draw_banner(&self, page: &mut Page, columns: &Columns, rows: Range<i32>) {
        if self.kind == Locale::Ribbons {
            ribbons::draw_banner(page, self.shades(), columns, rows);
        }
    }
}

/// How far the water shifts a row, in pixels. Nearer ripples are longer and wider.
pub fn ripple(below_horizon: f32, time: f64) -> f32 {
    let distance = (below_horizon + 4.0).sqrt();
    let swell =
        sin(distance * 9.0 - spin(time, 1.7)) + 0.6 * sin(distance * 15.5 + spin(time, 2.9));
    swell * (0.2 + below_horizon * below_horizon.clamp(0.0, 80.0) * 0.0006 + below_horizon * 0.012)
}
