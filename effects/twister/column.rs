//! Draws a column scanline by scanline, as it turns, sways, bulges and leans, with a line of texels
//! stretched over each side.

use std::f32::consts::SQRT_2;
use std::num::Wrapping;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{Sprite, Table};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{lerp, phase, sin, smoothstep, spin, wave};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page};

use super::colonnade::Pillar;
use super::lesson::{STAGE, Stage};
use super::{RADIUS, Side, TWIST, lesson, level, sides, winding};
use crate::shared::dials::Steering;
use crate::shared::inlay::{PICTURE, Texel};
use crate::shared::options::{FONT, SIZE, SPEED, TITLE, X};
use crate::shared::shading::Skin;
use crate::shared::{inlay, title};

/// The title must fit in this many texels, and a user's picture gets this many a side.
const TITLE_ROOM: Vec2 = vec2(160.0, 34.0);
const PICTURE_SIDE: usize = 128;
/// A lean is a slope, and the focal length is in pixels.
const STEEPEST_LEAN: f32 = 1.2;
const FOCAL_LENGTH: f32 = 180.0;
/// Each of these motions comes round in this many seconds.
const TURN_SECONDS: f64 = 6.5;
const SPRING_SECONDS: f64 = 7.3;
const RIPPLE_SECONDS: f64 = 3.1;
const SWAY_SECONDS: f64 = 4.7;
const RISE_SECONDS: f64 = 9.0;
/// The texture has risen for this many seconds at the start, which brings the title into view.
const RISEN: f64 = 4.0;
const BULGE_BEATS: f64 = 4.0;
/// It sways by these pixels, and bulges by this share. Each lags by some radians in a side's width.
const SWAY: f32 = 15.0;
const SWAY_LAG: f32 = 0.9;
const BULGE: f32 = 0.035;
const BULGE_LAG: f32 = 2.0;
/// At this scale a texel is about a pixel.
const LIFE_SIZE: f32 = 0.8;

pub struct Column {
    pub skin: Skin,
    /// How much of the texture a side takes across, and in a length as long as it is wide.
    side: Vec2,
    x: Dial,
    size: Dial,
    twist: Dial,
    speed: Dial,
    steering: Steering,
    stage: Stage,
}

impl Column {
    pub fn new(setup: &Setup) -> Result<Self> {
        let title = title::silhouette(&*setup.get(&FONT)?, &setup.get(&TITLE)?, TITLE_ROOM);
        Ok(Self {
            skin: inlay::skin(setup, PICTURE_SIDE, || carving(&title))?,
            side: setup.get(&PICTURE)?.map_or(vec2(0.5, FACE.x / FACE.y), |_| Vec2::ONE),
            x: setup.dial(&X)?,
            size: setup.dial(&SIZE)?,
            twist: setup.dial(&TWIST)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            stage: setup.get(&STAGE)?,
        })
    }

    /// The one that the options place.
    pub fn nearest(&self, clock: &Clock) -> Pillar<'_> {
        Pillar {
            x: self.x.at(clock),
            scale: self.size.at(clock),
            foot: HEIGHT as f32,
            time: self.speed.integral(clock),
            yaw: self.steering.yaw(clock),
            lean: self.steering.glance(clock, Vec2::splat(STEEPEST_LEAN)).y,
            shades: &self.skin.shades,
        }
    }

    pub fn draw(&self, page: &mut Page, pillar: &Pillar, clock: &Clock) {
        let &Pillar { scale, time, foot, yaw, lean, shades, .. } = pillar;
        let (turn, rise) = (spin(time, TURN_SECONDS) - yaw, phase(time + RISEN, RISE_SECONDS));
        if self.stage == Stage::Square {
            return lesson::draw_square(page, turn);
        }
        let [spring, ripple, sway] =
            [SPRING_SECONDS, RIPPLE_SECONDS, SWAY_SECONDS].map(|period| spin(time, period));
        let (bulge, twist) = (spin(clock.beat(), BULGE_BEATS), self.twist.at(clock));
        // Mipmapping: a thin column reads a smaller copy of the texture, so as not to sparkle.
        let mip_level = ((LIFE_SIZE / scale) as u32).max(1).ilog2();
        let texture = &self.skin.texture.levels()[mip_level as usize];
        let texels = self.side * texture.size();
        for y in 0..foot as i32 {
            // The end that leans toward the viewer looks larger.
            let below = (y as f32 - CENTER.y) * PIXEL_ASPECT;
            let scale = scale * (1.0 - lean * below / FOCAL_LENGTH);
            // This is measured in widths of a side, from the middle of the screen.
            let down = below / (RADIUS * SQRT_2 * scale);
            let angle = turn + twist * winding(down, spring, ripple);
            let line = (down * texels.y + rise * texture.size().y) as isize;
            let line = line.rem_euclid(texture.height() as isize) as usize;
            let (line, width) = (&texture.pixels()[line * texture.width()..], texels.x as usize);
            let line_of = |side: usize| &line[side * width % texture.width()..][..width];
            if self.stage < Stage::Whole {
                sides(y, pillar.x, RADIUS * scale, angle, |side| {
                    lesson::paint(page, self.stage, &side, line_of(side.number), shades);
                });
                continue;
            }
            let middle = pillar.x + SWAY * scale * sin(sway + SWAY_LAG * down);
            let radius = RADIUS * scale * (1.0 + BULGE * sin(bulge + BULGE_LAG * down));
            sides(y, middle, radius, angle, |side| {
                paint(page, &side, line_of(side.number), shades)
            });
        }
    }
}

/// Gouraud shading: lighting each end as if it leant toward its corner makes the side look rounded.
/// At 0.5 both would be flat.
const ROUNDING: [f32; 2] = [0.35, 0.65];

fn levels(side: &Side) -> [f32; 2] {
    ROUNDING.map(|t| level(side.corners[0].lerp(side.corners[1], t).normalize()))
}

/// A textured span: how far across the side a pixel is picks both its texel and its light.
pub fn paint_plainly(page: &mut Page, side: &Side, line: &[u8], shades: &Table) {
    let ([left, right], [from, to]) = (side.ends, levels(side));
    for (x, pixel) in side.span.columns().zip(side.span.pixels(page)) {
        let across = (x as f32 - left) / (right - left).max(1.0);
        let texel = line[((across * line.len() as f32) as usize).min(line.len() - 1)];
        *pixel = shades.get(lerp(from, to, across) as u8, texel);
    }
}

/// The same by even steps in fixed point, and dithered: every other row is half a level brighter.
#[inline]
pub fn paint(page: &mut Page, side: &Side, line: &[u8], shades: &Table) {
    const FRACTION_BITS: usize = 16;
    /// Stopping this far short keeps the last pixel on the line.
    const SHORT: f32 = 0.1;
    let (span, [left, right], [from, to]) = (side.span, side.ends, levels(side));
    let pixel = 1.0 / (right - left).max(1.0);
    let start = (span.columns().start as f32 - left) * pixel;
    let fixed = |value: f32| Wrapping((value * (1 << FRACTION_BITS) as f32) as i32);
    let [mut texel, stride] =
        [start, pixel].map(|share| fixed(share * (line.len() as f32 - SHORT)));
    let mut level = fixed(lerp(from, to, start) + (span.y() % 2) as f32 * 0.5);
    let change = fixed((to - from) * pixel);
    for pixel in span.pixels(page) {
        let index = line.get((texel.0 >> FRACTION_BITS) as usize).copied().unwrap_or_default();
        *pixel = shades.get((level.0 >> FRACTION_BITS) as u8, index);
        (texel, level) = (texel + stride, level + change);
    }
}

/// One side of the carving is this many texels. There are two, side by side.
const FACE: Vec2 = vec2(64.0, 256.0);

/// The texture when there is no picture. Of its two framed sides, one has the title running down
/// it, and the other a chain of jewels.
fn carving(title: &Sprite) -> Sprite {
    inlay::carve(2 * FACE.x as usize, FACE.y as usize, |at| {
        let across = at.x.abs() - FACE.x / 2.0;
        let frame = across.abs() - 28.0;
        let ink = inlay::inked(title, vec2(at.y, across));
        let jewel = across.abs() + (at.y.rem_euclid(64.0) - 32.0).abs() * 0.7;
        if frame > -4.0 {
            Texel::trim(0.66, 0.3 - 0.018 * frame * frame)
        } else if at.x < 0.0 && ink > 0.4 {
            Texel::trim(0.8 - across / 120.0, 0.3 * ink)
        } else if at.x < 0.0 {
            Texel::ground(0.12 + 0.2 * smoothstep(-4.0, -16.0, frame), 0.1 * ink)
        } else if jewel < 15.0 {
            Texel::ground(0.62, 0.09 * (15.0 - jewel).min(10.0))
        } else if jewel < 22.0 {
            Texel::trim(0.7, 0.3 - 0.024 * (jewel - 18.5).powi(2))
        } else {
            Texel::ground(0.4, 0.07 * wave(jewel.into(), 7.0))
        }
    })
}

#[test]
fn even_steps_find_the_same_texels_and_levels_but_for_rounding() {
    let line: Vec<u8> = (1..=64).collect();
    for shades in [Table::from_fn(|level, _| level), Table::from_fn(|_, texel| texel)] {
        let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
        for y in 0..200 {
            super::sides(y, 160.3, 56.0, y as f32 / 30.0, |side| {
                paint_plainly(&mut plain, &side, &line, &shades);
                paint(&mut tuned, &side, &line, &shades);
            });
        }
        assert!(plain.pixels().iter().zip(tuned.pixels()).all(|(a, &b)| a.abs_diff(b) <= 1));
        assert_ne!(plain, Page::default());
    }
}
