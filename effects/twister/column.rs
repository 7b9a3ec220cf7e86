//! Draws a column row by row, as it turns, sways, bulges and leans.

use std::f32::consts::SQRT_2;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{phase, sin, spin};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page};

use super::carving::{FACE, carving};
use super::colonnade::Pillar;
use super::lesson::{self, STAGE, Stage};
use super::options::TWIST;
use super::paint::paint;
use super::{RADIUS, sides, winding};
use crate::shared::dials::Steering;
use crate::shared::options::{FONT, SIZE, SPEED, TITLE, X};
use crate::shared::surface::inlay::{self, PICTURE};
use crate::shared::surface::skin::Skin;
use crate::shared::text::silhouette;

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
        let title = silhouette::title(&*setup.get(&FONT)?, &setup.get(&TITLE)?, TITLE_ROOM);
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
        // A thin column reads a smaller copy of the texture, so as not to sparkle.
        let halvings = ((LIFE_SIZE / scale) as u32).max(1).ilog2();
        let texture = &self.skin.texture.levels()[halvings as usize];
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
