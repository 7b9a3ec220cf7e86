//! A twister: a square column that winds and unwinds like a spring.
//!
//! There is no solid here, only rows. Each row is a square seen from the side, turned a little
//! further than the row above. Its four corners fall at the sines of four angles a quarter turn
//! apart, and a side faces the viewer when its second corner is to the right of its first. So a row
//! is at most two spans, each one line of a texture, lit by the way that it faces.

mod colonnade;
mod column;
mod lesson;

use anyhow::Result;
use colonnade::Colonnade;
use column::Column;
use glam::{Vec2, vec2};
use lesson::{STAGE, STEPS};
use mode13h::draw::Span;
use mode13h::effect::option::{AnyOption, Number};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{cos, sin, smoothstep};
use mode13h::vga::Screen;

use crate::shared::inlay::{PALETTE, PICTURE};
use crate::shared::options::{ACCENT, FONT, PITCH, SCENERY, SIZE, SPEED, TITLE, X, YAW};

/// A corner is this many pixels from the axis.
const RADIUS: f32 = 56.0;
/// Two waves travel along the column. Each turns it by up to this many radians, so more is tighter.
const SPRING: f32 = 3.0;
const RIPPLE: f32 = 0.3;
/// Each wave is this many radians further on, one width of a side lower. At 0 nothing would twist.
const SPRING_LAG: f32 = 0.42;
const RIPPLE_LAG: f32 = -1.1;
/// The spring starts this many radians in, so that the first frame is already wound.
const SPRING_PHASE: f32 = 0.6;

/// How far a row is turned, `down` widths below the middle. The waves' angles grow with the time:
///
///   winding = SPRING * sin(spring + SPRING_LAG * down) + RIPPLE * sin(ripple + RIPPLE_LAG * down)
fn winding(down: f32, spring: f32, ripple: f32) -> f32 {
    SPRING * sin(spring + SPRING_LAG * down + SPRING_PHASE)
        + RIPPLE * sin(ripple + RIPPLE_LAG * down)
}

/// As much of one side as one row shows.
struct Side {
    number: usize,
    span: Span,
    /// The span's two ends, before they were rounded to pixels.
    ends: [f32; 2],
    /// Its two corners as seen from above: x is to the right, and y is toward the viewer.
    corners: [Vec2; 2],
}

/// Calls `paint` with each side that shows in row `y`, where the square is turned by `angle`:
///
///   x of corner n = middle + radius * sin(angle + n quarter turns)
#[inline]
fn sides(y: i32, middle: f32, radius: f32, angle: f32, mut paint: impl FnMut(Side)) {
    let mut corner = vec2(sin(angle), cos(angle));
    for number in 0..4 {
        // A quarter turn only swaps x and y, and negates one.
        let corners = [corner, vec2(corner.y, -corner.x)];
        let ends @ [left, right] = corners.map(|corner| middle + radius * corner.x);
        // Back-face culling: a side that faces away has its ends in the wrong order, and so no
        // span.
        if let Some(span) = Span::clipped(y, (left + 1.0) as i32..(right + 1.0) as i32) {
            paint(Side { number, span, ends, corners });
        }
        corner = corners[1];
    }
}

/// This is the way to the lamp, seen from above.
const LAMP: Vec2 = vec2(-0.48, 0.877);
/// These are levels of a shade table: 0 is black, 15 is a texel's own colour, and 31 is white.
const AMBIENT: f32 = 3.5;
const DIFFUSE: f32 = 11.5;
const SPECULAR: f32 = 7.0;
/// The highlight begins where a side faces the lamp this squarely. Nearer to 1 looks more polished.
const SPECULAR_FROM: f32 = 0.88;

/// Lambert shading with a specular highlight, for a surface with this normal:
///
///   level = AMBIENT + DIFFUSE * cos(its angle to the lamp) + SPECULAR * highlight
fn level(facing: Vec2) -> f32 {
    let toward = facing.dot(LAMP).max(0.0);
    AMBIENT + DIFFUSE * toward + SPECULAR * smoothstep(SPECULAR_FROM, 1.0, toward)
}

const TWIST: Number = Number::new("twist", 1.0, 0.0..=3.0, "How tightly it winds").movable();

const OPTIONS: &[&dyn AnyOption] = &[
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
];

pub const EFFECT: Definition =
    Definition::new::<Twister>("twister", "A carved column that winds like a spring")
        .with_options(OPTIONS)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Twister {
    column: Column,
    colonnade: Option<Colonnade>,
}

impl Effect for Twister {
    fn new(setup: &Setup) -> Result<Self> {
        let column = Column::new(setup)?;
        Ok(Self { colonnade: Colonnade::new(setup, &column.skin)?, column })
    }

    fn color_count(&self) -> usize {
        self.colonnade.as_ref().map_or(self.column.skin.end(), |it| it.backdrop.shades.end())
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let nearest = self.column.nearest(clock);
        if let Some(colonnade) = &self.colonnade {
            colonnade.backdrop.draw(screen);
            for pillar in colonnade.pillars(nearest.time) {
                self.column.draw(&mut screen.page, &pillar, clock);
            }
        }
        // For each row, this takes the `winding`, and stretches a line of texels over its `sides`.
        self.column.draw(&mut screen.page, &nearest, clock);
        self.column.skin.set_colors(&mut screen.palette);
    }
}
