//! A logo: the title in bevelled chrome, or a picture, with a glint passing over it.
//!
//! Enlarging a bitmap font by repeating pixels gives blocks. Instead `outline` finds a smooth shape
//! through the pixels, and `chrome` shades it by how far each point is from the edge. All of that is
//! done once. A frame only copies rows, each with its own shift for the wobble, and sends the pixels
//! under the glint through a table that gives every index a brighter one.

mod chrome;
mod emblem;
mod outline;
mod picture;
mod scenery;
mod sparks;
mod title;

use anyhow::Result;
use emblem::Emblem;
use glam::{IVec2, Vec2, ivec2};
use mode13h::draw::Sprite;
use mode13h::effect::option::{Number, SIZE, Switch, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{phase, wave};
use mode13h::vga::{CENTER, Color, HEIGHT, Page, Palette, Screen, Shades};

use crate::effects::shared::options::{ACCENT, FONT, SCENERY, TITLE};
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
/// However near the top or the bottom it is, a logo may take this many rows.
const FEWEST_ROWS: f32 = 48.0;

/// Gives each index its brighter self.
type Brighter = [u8; 256];

/// Copies row `y` of the sprite to the page, starting at `at`. The glint's band starts at the
/// column `glint` of the top row, and leans left by half a pixel with each row.
fn paint_row(page: &mut Page, sprite: &Sprite, y: i32, at: IVec2, glint: i32, tables: &[Brighter]) {
    let Some(target) = page.rows_mut().get_mut(at.y as usize) else { return };
    let row = &sprite.pixels()[y as usize * sprite.width()..][..sprite.width()];
    let target = target.iter_mut().skip(at.x.max(0) as usize);
    for (pixel, &index) in target.zip(row.iter().skip((-at.x).max(0) as usize)) {
        *pixel = if index == 0 { *pixel } else { index };
    }
    for (x, strength) in (glint - y / 2..).zip(GLINT_BAND) {
        let table = tables.get(usize::from(strength - b'0'));
        if let (Some(table), index @ 1..) = (table, sprite.get(x, y)) {
            page.put(at.x + x, at.y, table[usize::from(index)]);
        }
    }
}

/// Makes the table for one strength of glint. Dark colours catch little of the light, so that
/// borders stay dark.
fn brightened(palette: &Palette, slots: Shades, quarters: u8) -> Brighter {
    let mut table = [0; 256];
    for index in slots.indices() {
        let share = f32::from(quarters) / 4.0 * (palette[index].brightness() * 3.0).min(0.9);
        table[usize::from(index)] = palette.nearest(palette[index].mix(Color::WHITE, share), slots);
    }
    table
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
        &WOBBLE,
        &BOUNCE,
        &GLINT,
        &X,
        &Y,
        &SIZE,
    ]);

struct Logo {
    emblem: Emblem,
    /// There is a table for each strength of glint, or none if the glint is off.
    brighter: Vec<Brighter>,
    sparks: Vec<IVec2>,
    backdrop: Option<Backdrop>,
    center: Vec2,
    wobble: f32,
    bounce: f32,
}

impl Effect for Logo {
    fn new(setup: &Setup) -> Result<Self> {
        let (mut center, size) = (setup.center()?, setup.size()?);
        // Near the top or the bottom the logo shrinks to stay whole. If its size was given, that
        // is kept, and the logo moves in from the edge instead.
        let to_edge = CENTER.y - (center.y - CENTER.y).abs();
        let is_sized = setup.is_given(&SIZE);
        let rows = if is_sized { HEIGHT as f32 } else { (2.0 * to_edge).max(FEWEST_ROWS) };
        let for_scenery = if setup.is_bottom() { scenery::FEWEST_COLORS } else { 0 };
        let emblem = match picture::emblem(setup, rows, size, 255 - for_scenery)? {
            Some(emblem) => emblem,
            None => title::emblem(setup, rows, size)?,
        };
        let reach = emblem.frames[0].size().y / 2.0;
        if is_sized && to_edge > 0.0 && reach <= CENTER.y {
            center.y = center.y.clamp(reach, HEIGHT as f32 - reach);
        }

        let has_glint = setup.get(&GLINT)?;
        let (wobble, bounce) = (setup.get(&WOBBLE)?, setup.get(&BOUNCE)?);
        let table = |quarters| brightened(&emblem.palette, emblem.slots, quarters);
        let brighter = if has_glint { (0..=4).map(table).collect() } else { Vec::new() };
        let is_sparkling = has_glint && emblem.picture.is_none() && wobble == 0.0;
        let sparks = if is_sparkling { sparks::find(&emblem.frames[0]) } else { Vec::new() };
        let backdrop = scenery::new(setup, emblem.slots.then(scenery::COLORS))?;
        Ok(Self { emblem, brighter, sparks, backdrop, center, wobble, bounce })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, self.emblem.slots)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (emblem, seconds) = (&self.emblem, clock.seconds());
        screen.palette.clone_from(&emblem.palette);
        if let Some(backdrop) = &self.backdrop {
            scenery::draw(backdrop, screen, seconds);
        }
        if let Some(art) = &emblem.picture {
            art.set_colors(&mut screen.palette, seconds);
        }

        let sprite = emblem.frame_at(seconds);
        let (page, size) = (&mut screen.page, sprite.size());
        let hop = self.bounce * wave(clock.beat(), 4.0).abs();
        let corner = (self.center - size / 2.0 - Vec2::Y * hop).floor().as_ivec2();
        // The glint crosses in a third of its period, and is out of sight for the rest.
        let crossed = phase(seconds, GLINT_SECONDS) * 3.0 - 0.5;
        let glint = crossed * (size.x + size.y + GLINT_LEAD) - GLINT_LEAD;
        for y in 0..sprite.height() as i32 {
            let sway = self.wobble * wave(seconds + f64::from(y) / SWAY_SPEED, SWAY_SECONDS);
            let at = corner + ivec2(sway.round() as i32, y);
            paint_row(page, sprite, y, at, glint as i32, &self.brighter);
        }
        let white = emblem.palette.nearest(Color::WHITE, emblem.slots);
        sparks::draw(page, &self.sparks, corner, glint, white);
    }
}
