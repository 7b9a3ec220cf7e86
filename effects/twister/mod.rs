//! A twister: a square column that winds and unwinds like a spring.
//!
//! There is no solid here, only rows. Each row is a square seen from the side, turned a little
//! further than the row above. Its four corners fall at the sines of four angles a quarter turn
//! apart, and a side faces the viewer when its second corner is to the right of its first. So a row
//! is at most two spans, each one line of a texture, lit by the way that it faces.

mod carving;
mod colonnade;

use std::f32::consts::SQRT_2;
use std::num::Wrapping;

use anyhow::Result;
use carving::{FACE, carving};
use colonnade::{Colonnade, Pillar};
use glam::{Vec2, vec2};
use mode13h::draw::{Span, Table};
use mode13h::effect::option::Number;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, lerp, phase, sin, smoothstep, spin};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, Screen};

use crate::effects::shared::dials::Steering;
use crate::effects::shared::options::{ACCENT, FONT, PITCH, SCENERY, SIZE, SPEED, TITLE, X, YAW};
use crate::effects::shared::surface::inlay::{self, PALETTE, PICTURE};
use crate::effects::shared::surface::skin::Skin;
use crate::effects::shared::text::silhouette;

const TWIST: Number = Number::new("twist", 1.0, 0.0..=3.0, "How tightly it winds").movable();

pub const EFFECT: Definition =
    Definition::new::<Twister>("twister", "A carved column that winds like a spring").with_options(
        &[
            &TITLE,
            &FONT,
            &PICTURE,
            &TWIST,
            &PALETTE.with_default("ocean"),
            &ACCENT,
            &SCENERY.with_default("sunset"),
            &SPEED,
            &X,
            &SIZE,
            &YAW,
            &PITCH,
        ],
    );

/// A corner is this many pixels from the axis.
const RADIUS: f32 = 56.0;
/// A lean is a slope, and the focal length is in pixels.
const STEEPEST_LEAN: f32 = 1.2;
const FOCAL_LENGTH: f32 = 180.0;
/// The way to the light, seen from above.
const LAMP: Vec2 = vec2(-0.48, 0.877);

struct Twister {
    skin: Skin,
    /// How much of the texture a side takes across, and in a length as long as it is wide.
    side: Vec2,
    colonnade: Option<Colonnade>,
    x: Dial,
    size: Dial,
    twist: Dial,
    speed: Dial,
    steering: Steering,
}

impl Effect for Twister {
    fn new(setup: &Setup) -> Result<Self> {
        let title = silhouette::title(&*setup.get(&FONT)?, &setup.get(&TITLE)?, vec2(160.0, 34.0));
        let skin = inlay::skin(setup, 128, || carving(&title))?;
        Ok(Self {
            colonnade: Colonnade::new(setup, &skin)?,
            side: setup.get(&PICTURE)?.map_or(vec2(0.5, FACE.x / FACE.y), |_| Vec2::ONE),
            skin,
            x: setup.dial(&X)?,
            size: setup.dial(&SIZE)?,
            twist: setup.dial(&TWIST)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        self.colonnade.as_ref().map_or(self.skin.end(), |it| it.backdrop.shades.end())
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        if let Some(colonnade) = &self.colonnade {
            colonnade.backdrop.draw(screen);
            colonnade
                .pillars(time)
                .for_each(|pillar| self.column(&mut screen.page, &pillar, clock));
        }
        let pillar = Pillar {
            x: self.x.at(clock),
            scale: self.size.at(clock),
            foot: HEIGHT as f32,
            time,
            yaw: self.steering.yaw(clock),
            lean: self.steering.glance(clock, Vec2::splat(STEEPEST_LEAN)).y,
            shades: &self.skin.shades,
        };
        self.column(&mut screen.page, &pillar, clock);
        self.skin.set_colors(&mut screen.palette);
    }
}

impl Twister {
    fn column(&self, page: &mut Page, column: &Pillar, clock: &Clock) {
        let &Pillar { scale, time, foot, yaw, lean, .. } = column;
        let (turn, rise) = (spin(time, 6.5) - yaw, phase(time + 4.0, 9.0));
        let (spring, ripple, sway) = (spin(time, 7.3), spin(time, 3.1), spin(time, 4.7));
        let (bulge, twist) = (spin(clock.beat(), 4.0), self.twist.at(clock));
        // A thin column reads a smaller copy of the texture, so as not to sparkle.
        let texture = &self.skin.texture.levels()[((0.8 / scale) as u32).max(1).ilog2() as usize];
        let texels = self.side * texture.size();
        for y in 0..foot as i32 {
            // The end that leans toward the viewer looks larger.
            let below = (y as f32 - CENTER.y) * PIXEL_ASPECT;
            let scale = scale * (1.0 - lean * below / FOCAL_LENGTH);
            // This is measured in widths of a side, from the middle of the screen.
            let down = below / (RADIUS * SQRT_2 * scale);
            // The winding is a wave that travels along it, so one end lags behind the other.
            let wind = 3.0 * sin(spring + 0.42 * down + 0.6) + 0.3 * sin(ripple - 1.1 * down);
            let angle = turn + twist * wind;
            let middle = column.x + 15.0 * scale * sin(sway + 0.9 * down);
            let radius = RADIUS * scale * (1.0 + 0.035 * sin(bulge + 2.0 * down));
            let line = (down * texels.y + rise * texture.size().y) as isize;
            let line = line.rem_euclid(texture.height() as isize) as usize;
            let line = &texture.pixels()[line * texture.width()..];
            // Seen from above: x is to the right, and y is toward the viewer.
            let mut next = vec2(sin(angle), cos(angle));
            for side in 0..4 {
                let corner = next;
                next = -corner.perp();
                let [left, right] = [corner, next].map(|corner| middle + radius * corner.x);
                // A side that faces away has its corners in the wrong order, and so no span.
                let Some(span) = Span::clipped(y, (left + 1.0) as i32..(right + 1.0) as i32) else {
                    continue;
                };
                let width = texels.x as usize;
                let line = &line[side * width % texture.width()..][..width];
                // Lighting each end as if it leant toward its corner makes the side look rounded.
                let levels = [0.35, 0.65].map(|t| level(corner.lerp(next, t).normalize()));
                fill(page, span, [left, right], line, column.shades, levels);
            }
        }
    }
}

/// The level of light on a surface that faces this way.
fn level(facing: Vec2) -> f32 {
    let toward = facing.dot(LAMP).max(0.0);
    3.5 + 11.5 * toward + 7.0 * smoothstep(0.88, 1.0, toward)
}

/// Stretches a `line` of texels from `left` to `right`, under light that changes evenly.
fn fill(
    page: &mut Page,
    span: Span,
    [left, right]: [f32; 2],
    line: &[u8],
    shades: &Table,
    [from, to]: [f32; 2],
) {
    let pixel = 1.0 / (right - left).max(1.0);
    let start = (span.columns().start as f32 - left) * pixel;
    let fixed = |value: f32| Wrapping((value * 65_536.0) as i32);
    let [mut texel, stride] = [start, pixel].map(|share| fixed(share * (line.len() as f32 - 0.1)));
    let mut level = fixed(lerp(from, to, start) + (span.y() % 2) as f32 * 0.5);
    let change = fixed((to - from) * pixel);
    for pixel in span.pixels(page) {
        let index = line.get((texel.0 >> 16) as usize).copied().unwrap_or_default();
        *pixel = shades.get((level.0 >> 16) as u8, index);
        (texel, level) = (texel + stride, level + change);
    }
}
