//! A logo: the title in bevelled chrome, or a picture, with a glint passing over it.
//!
//! Enlarging a bitmap font by repeating pixels gives blocks. Instead `outline` finds a smooth shape
//! through the pixels, and `chrome` shades it by how far each point is from the edge. All of that is
//! done once. A frame only copies rows, each with its own shift for the wobble, and sends the pixels
//! under the glint through a table that gives every index a brighter one.

mod cast;
mod chrome;
mod emblem;
mod options;
mod outline;
mod picture;
mod rig;
mod scenery;
mod sizes;
mod sparks;
mod straight;
#[cfg(test)]
mod tests;
mod title;
mod turned;

use anyhow::Result;
use cast::Brighter;
use glam::{Vec2, ivec2};
use mode13h::draw::Sprite;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{phase, wave};
use mode13h::vga::Screen;
use rig::{Rig, Showing};

use crate::shared::scenery::backdrop::Backdrop;

/// A row sways there and back in this many seconds.
const SWAY_SECONDS: f64 = 1.5;
/// The sway runs up the logo at this many rows a second. Slower makes tighter waves.
const SWAY_SPEED: f64 = 70.0;
/// The glint comes round once in this many seconds, which is time for so many crossings.
const GLINT_SECONDS: f64 = 4.0;
const CROSSINGS: f32 = 3.0;
/// Each digit says how far toward white that column of the glint is, in quarters.
const GLINT_BAND: &[u8] = b"11112222333344444433322110000001233321";
/// The glint starts this many pixels to the left of the logo, so that all its band is outside.
const GLINT_LEAD: f32 = GLINT_BAND.len() as f32 + 2.0;
/// The glint leans left by a pixel in this many rows. More makes it more upright.
const LEAN: i32 = 2;

/// How many pixels row `y` is shifted to the right.
fn sway(y: i32, seconds: f64, wobble: f32) -> i32 {
    // shift = wobble * sin(time + y / SWAY_SPEED)
    let time = seconds + f64::from(y) / SWAY_SPEED;
    if wobble == 0.0 { 0 } else { (wobble * wave(time, SWAY_SECONDS)).round() as i32 }
}

/// The column at which the glint starts in the top row. It waits for half a crossing, then crosses.
fn glint_column(seconds: f64, size: Vec2) -> f32 {
    let crossed = phase(seconds, GLINT_SECONDS) * CROSSINGS - 0.5;
    crossed * (size.x + size.y + GLINT_LEAD) - GLINT_LEAD
}

/// A pixel of the sprite, brightened if the glint is on it.
fn glinting(sprite: &Sprite, x: i32, y: i32, glint: i32, brighter: &[Brighter]) -> u8 {
    // pixel = brighter[the band's digit for this column][index]
    let (index, digit) = (sprite.get(x, y), GLINT_BAND.get((x - glint + y / LEAN) as usize));
    let table = digit.and_then(|digit| brighter.get(usize::from(digit - b'0')));
    table.map_or(index, |table| table[usize::from(index)])
}

pub const EFFECT: Definition =
    Definition::new::<Logo>("logo", "The title in chrome, or your logo").with_options(options::ALL);

struct Logo {
    rig: Rig,
    backdrop: Option<Backdrop>,
}

impl Effect for Logo {
    fn new(setup: &Setup) -> Result<Self> {
        let rig = Rig::new(setup)?;
        Ok(Self { backdrop: scenery::new(setup, rig.slots.then(scenery::COLORS))?, rig })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, self.rig.slots)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (Showing { cast, sprite, pose, corner, wobble }, seconds) =
            (self.rig.at(clock), clock.seconds());
        cast.emblem.set_colors(&mut screen.palette, seconds);
        if let Some(backdrop) = &self.backdrop {
            scenery::draw(backdrop, screen, seconds);
        }
        let (page, glint) = (&mut screen.page, glint_column(seconds, sprite.size()));
        let sway = |y| sway(y, seconds, wobble);
        let lit = |x, y| glinting(sprite, x, y, glint as i32, &cast.brighter);
        match corner {
            // The plain way works at any size and angle: each pixel asks what lies under it.
            None => turned::paint(page, sprite.size(), wobble, pose, |x, y| lit(x - sway(y), y)),
            // It is quicker to copy a whole row, and then go over only the band of the glint.
            Some(corner) => (0..sprite.height() as i32).for_each(|y| {
                let band = (glint as i32 - y / LEAN..).take(GLINT_BAND.len());
                straight::paint_row(page, sprite, y, corner + ivec2(sway(y), y), band, lit);
            }),
        }
        if wobble == 0.0 {
            sparks::draw(page, &cast.sparks, pose, glint, cast.emblem.white());
        }
    }
}
