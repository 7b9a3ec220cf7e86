//! A logo: the title in bevelled chrome, or a picture, with a glint passing over it.
//!
//! Enlarging a bitmap font by repeating pixels gives blocks. Instead `outline` finds a smooth shape
//! through the pixels, and `chrome` shades it by how far each point is from the edge. All of that is
//! done once. A frame only copies rows, each with its own shift for the wobble, and sends the pixels
//! under the glint through a table that gives every index a brighter one.

mod cast;
mod chrome;
mod emblem;
mod outline;
mod picture;
mod scenery;
mod sizes;
mod sparks;
mod title;
mod turned;

use anyhow::Result;
use cast::Brighter;
use glam::{IVec2, Vec2, ivec2};
use mode13h::draw::Sprite;
use mode13h::effect::option::{ANGLE, Number, Switch};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{phase, wave};
use mode13h::vga::{Color, Page, Screen, Shades};
use sizes::Sizes;

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{ACCENT, BOX_HEIGHT, FONT, SCENERY, SIZE, TITLE, X, Y};
use crate::effects::shared::scenery::backdrop::Backdrop;

/// A row sways there and back in this long.
const SWAY_SECONDS: f64 = 1.5;
/// The sway runs up the logo at this many rows a second.
const SWAY_SPEED: f64 = 70.0;
/// The glint comes round once in this long.
const GLINT_SECONDS: f64 = 4.0;
/// Each digit says how far toward white that column of the glint is, in quarters.
const GLINT_BAND: &[u8] = b"11112222333344444433322110000001233321";
/// The glint starts this many pixels to the left of the logo, so that all its band is outside.
const GLINT_LEAD: f32 = 40.0;

/// Copies row `y` of the sprite to the page, starting at `at`. The glint's band starts at the
/// column `glint` of the top row, and leans left by half a pixel with each row.
fn paint_row(page: &mut Page, sprite: &Sprite, y: i32, at: IVec2, glint: i32, tables: &[Brighter]) {
    let Some(target) = page.rows_mut().get_mut(at.y as usize) else { return };
    let row = &sprite.pixels()[y as usize * sprite.width()..][..sprite.width()];
    let target = target.iter_mut().skip(at.x.max(0) as usize);
    for (pixel, &index) in target.zip(row.iter().skip((-at.x).max(0) as usize)) {
        *pixel = if index == 0 { *pixel } else { index };
    }
    for x in (glint - y / 2..).take(GLINT_BAND.len()) {
        if let index @ 1.. = glinting(sprite, x, y, glint, tables) {
            page.put(at.x + x, at.y, index);
        }
    }
}

/// A pixel of the sprite, brightened if the glint is on it.
fn glinting(sprite: &Sprite, x: i32, y: i32, glint: i32, tables: &[Brighter]) -> u8 {
    let (index, strength) = (sprite.get(x, y), GLINT_BAND.get((x - glint + y / 2) as usize));
    let table = strength.and_then(|strength| tables.get(usize::from(strength - b'0')));
    table.map_or(index, |table| table[usize::from(index)])
}

const WOBBLE: Number = Number::new("wobble", 0.0, 0.0..=40.0, "How far its rows sway, in pixels");
const BOUNCE: Number = Number::new("bounce", 0.0, 0.0..=100.0, "How high it bounces, in pixels");
const GLINT: Switch = Switch::new("glint", true, "Whether a glint passes over it");

pub const EFFECT: Definition = Definition::new::<Logo>("logo", "The title in chrome, or your logo")
    .with_options(&[
        &TITLE,
        &FONT,
        &picture::PICTURE,
        &picture::CUTOUT,
        &picture::KEEP_INSIDE,
        &picture::BORDER,
        &title::PALETTE,
        &ACCENT.with_default("copper"),
        &SCENERY.with_default("violet"),
        &WOBBLE.movable(),
        &BOUNCE.movable(),
        &GLINT,
        &BOX_HEIGHT,
        &X,
        &Y,
        &SIZE,
        &ANGLE,
    ]);

struct Logo {
    sizes: Sizes,
    slots: Shades,
    backdrop: Option<Backdrop>,
    mount: Mount,
    angle: Dial,
    wobble: Dial,
    bounce: Dial,
}

impl Effect for Logo {
    fn new(setup: &Setup) -> Result<Self> {
        let sizes = Sizes::new(setup, setup.get(&GLINT)?)?;
        let slots = Shades::new(1, sizes.colors());
        Ok(Self {
            sizes,
            slots,
            backdrop: scenery::new(setup, slots.then(scenery::COLORS))?,
            mount: Mount::new(setup)?,
            angle: setup.dial(&ANGLE)?,
            wobble: setup.dial(&WOBBLE)?,
            bounce: setup.dial(&BOUNCE)?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, self.slots)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let Stance { center, size: wanted } = self.mount.at(clock);
        let (cast, seconds) = (self.sizes.nearest(wanted), clock.seconds());
        screen.palette.clone_from(&cast.emblem.palette);
        if let Some(backdrop) = &self.backdrop {
            scenery::draw(backdrop, screen, seconds);
        }
        if let Some(art) = &cast.emblem.picture {
            art.set_colors(&mut screen.palette, seconds);
        }

        let sprite = cast.emblem.frame_at(seconds);
        let (page, size, wobble) = (&mut screen.page, sprite.size(), self.wobble.at(clock));
        let hop = self.bounce.at(clock) * wave(clock.beat(), 4.0).abs();
        let center = center + Vec2::Y * self.sizes.nudge;
        let corner = (center - size / 2.0 - Vec2::Y * hop).floor();
        // The glint crosses in a third of its period, and is out of sight for the rest.
        let crossed = phase(seconds, GLINT_SECONDS) * 3.0 - 0.5;
        let glint = crossed * (size.x + size.y + GLINT_LEAD) - GLINT_LEAD;
        let sway = |y: i32| {
            let at = seconds + f64::from(y) / SWAY_SPEED;
            if wobble == 0.0 { 0 } else { (wobble * wave(at, SWAY_SECONDS)).round() as i32 }
        };
        let (zoom, angle) = (wanted / cast.size, self.angle.at(clock));
        let pose = turned::pose(size, corner + size / 2.0, zoom, angle);
        if zoom == 1.0 && angle == 0.0 {
            for y in 0..sprite.height() as i32 {
                let at = corner.as_ivec2() + ivec2(sway(y), y);
                paint_row(page, sprite, y, at, glint as i32, &cast.brighter);
            }
        } else {
            let index_at = |x, y| glinting(sprite, x - sway(y), y, glint as i32, &cast.brighter);
            turned::paint(page, size, wobble, pose, index_at);
        }
        if wobble == 0.0 {
            let white = cast.emblem.palette.nearest(Color::WHITE, cast.emblem.slots);
            sparks::draw(page, &cast.sparks, pose, glint, white);
        }
    }
}
