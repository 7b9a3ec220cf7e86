//! A logo: the title in bevelled chrome, or a picture, with a glint passing over it.
//!
//! Enlarging a bitmap font by repeating pixels gives blocks. Instead `outline` finds a smooth shape
//! through the pixels, and `chrome` shades it by how far each point is from the edge. All of that is
//! done once. A frame only copies rows, each with its own shift for the wobble, and sends the pixels
//! under the glint through a table that gives every index a brighter one.

mod chrome;
mod matte;
mod outline;
mod scenery;

use anyhow::Result;
use chrome::{GROUND, SKY};
use glam::{IVec2, Vec2, ivec2, vec2};
use mode13h::draw::{Reduction, Sprite, line};
use mode13h::effect::option::{Choice, Number, PaletteOption, PictureOption, SIZE, Switch, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::formats::{Artwork, Fit, Picture};
use mode13h::math::{phase, smoothstep, wave};
use mode13h::vga::{CENTER, Color, Page, Palette, Screen, Shades};

use crate::effects::shared::options::{ACCENT, FONT, SCENERY, TITLE};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::text::block::Block;
use crate::effects::shared::text::silhouette::doubled;

const PICTURE: PictureOption = PictureOption::new("picture", "A logo in place of the title");
const PALETTE: PaletteOption = PaletteOption::new("palette", "chrome", "The metal's upper half");
const WOBBLE: Number = Number::new("wobble", 0.0, 0.0..=40.0, "How far its rows sway, in pixels");
const BOUNCE: Number = Number::new("bounce", 0.0, 0.0..=100.0, "How high it bounces, in pixels");
const GLINT: Switch = Switch::new("glint", true, "Whether a glint passes over it");
const CUTOUT: Switch =
    Switch::new("cutout", false, "Whether the colour of a picture's corner is see-through");
const BORDER: Choice<Option<Color>> = Choice::new(
    "border",
    "none",
    &[("none", None), ("white", Some(Color::WHITE)), ("black", Some(Color::BLACK))],
    "A line around a picture, so that it stands out",
);

pub const EFFECT: Definition = Definition::new::<Logo>("logo", "The title in chrome, or your logo")
    .with_options(&[
        &TITLE,
        &FONT,
        &PICTURE,
        &CUTOUT,
        &BORDER,
        &PALETTE,
        &ACCENT.with_default("copper"),
        &SCENERY.with_default("violet"),
        &WOBBLE,
        &BOUNCE,
        &GLINT,
        &X,
        &Y,
        &SIZE,
    ]);

/// The most that a title takes of the screen, in pixels.
const ROOM: Vec2 = vec2(292.0, 136.0);
/// How much taller than the font's own a title's letters may be drawn.
const TALLEST: f32 = 1.45;
/// A title is broken only if that makes its letters this much larger.
const WORTH_A_BREAK: f32 = 1.9;
const GLINT_SECONDS: f64 = 4.0;
/// How far toward white each column of the glint is, in quarters.
const GLINT_BAND: &[u8] = b"11112222333344444433322110000001233321";

struct Logo {
    sprite: Sprite,
    /// A picture's colours may cycle.
    picture: Option<Artwork>,
    palette: Palette,
    slots: Shades,
    /// For each strength of glint, each index's brighter self.
    brighter: Vec<[u8; 256]>,
    /// Points on its top edge that flash as the glint goes by.
    sparks: Vec<IVec2>,
    backdrop: Option<Backdrop>,
    center: Vec2,
    wobble: f32,
    bounce: f32,
}

impl Effect for Logo {
    fn new(setup: &Setup) -> Result<Self> {
        let (center, size) = (setup.center()?, setup.size()?);
        // Moved toward the top or the bottom, it shrinks to stay on the screen.
        let height = (2.0 * (CENTER.y - (center.y - CENTER.y).abs())).max(48.0);
        let mut palette = Palette::default();
        let border = setup.get(&BORDER)?;
        let for_scenery = if setup.is_bottom() { scenery::FEWEST_COLORS } else { 0 };
        let shades = Shades::new(1, 255 - for_scenery - usize::from(border.is_some()));
        let picture = setup.get(&PICTURE)?.map(|picture| fitted(&picture, height, size, shades));
        let (sprite, end) = match &picture {
            Some(art) => {
                art.set_colors(&mut palette, 0.0);
                let mut sprite = art.sprite().clone();
                if setup.get(&CUTOUT)? {
                    matte::cut_out(&mut sprite, &palette);
                }
                if let Some(color) = border {
                    palette[art.end() as u8] = color;
                    sprite = matte::bordered(&sprite, art.end() as u8);
                }
                (sprite, art.end() + usize::from(border.is_some()))
            }
            None => lettering(setup, ROOM.min(vec2(ROOM.x, height - 24.0)) * size, &mut palette)?,
        };
        let slots = Shades::new(1, end - 1);
        let strengths = if setup.get(&GLINT)? { 0..5 } else { 0..0 };
        let brighter = strengths.map(|quarters| brightened(&palette, slots, quarters)).collect();
        let (wobble, bounce) = (setup.get(&WOBBLE)?, setup.get(&BOUNCE)?);
        let is_sparkling = picture.is_none() && setup.get(&GLINT)? && wobble == 0.0;
        let sparks = if is_sparkling { sparks(&sprite) } else { vec![] };
        let backdrop = scenery::new(setup, slots.then(scenery::COLORS))?;
        Ok(Self {
            sprite,
            picture,
            palette,
            slots,
            brighter,
            sparks,
            backdrop,
            center,
            wobble,
            bounce,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, self.slots)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        screen.palette.clone_from(&self.palette);
        if let Some(backdrop) = &self.backdrop {
            scenery::draw(backdrop, screen, clock.seconds());
        }
        if let Some(art) = &self.picture {
            art.set_colors(&mut screen.palette, clock.seconds());
        }
        self.paint(&mut screen.page, clock);
    }
}

impl Logo {
    fn paint(&self, page: &mut Page, clock: &Clock) {
        let (seconds, size) = (clock.seconds(), self.sprite.size());
        let hop = self.bounce * wave(clock.beat(), 4.0).abs();
        let corner = (self.center - size / 2.0 - Vec2::Y * hop).floor().as_ivec2();
        // The glint crosses in a third of its period, and is out of sight for the rest.
        let glint = (phase(seconds, GLINT_SECONDS) * 3.0 - 0.5) * (size.x + size.y + 40.0) - 40.0;
        for (y, row) in (0..).zip(self.sprite.pixels().chunks(self.sprite.width().max(1))) {
            let sway = self.wobble * wave(seconds + f64::from(y) / 70.0, 1.5);
            let left = corner.x + sway.round() as i32;
            let Some(target) = page.rows_mut().get_mut((corner.y + y) as usize) else { continue };
            let target = target.iter_mut().skip(left.max(0) as usize);
            for (pixel, &index) in target.zip(row.iter().skip((-left).max(0) as usize)) {
                *pixel = if index == 0 { *pixel } else { index };
            }
            for (x, strength) in (glint as i32 - y / 2..).zip(GLINT_BAND) {
                let table = self.brighter.get(usize::from(strength - b'0'));
                if let (Some(table), index @ 1..) = (table, self.sprite.get(x, y)) {
                    page.put(left + x, corner.y + y, table[usize::from(index)]);
                }
            }
        }
        let white = self.palette.nearest(Color::WHITE, self.slots);
        for &spark in &self.sparks {
            let reach = 13.0 * smoothstep(110.0, 0.0, (glint - spark.x as f32).abs());
            star(page, (corner + spark).as_vec2(), reach, white);
        }
    }
}

/// The highest bright pixel in each third of the lettering.
fn sparks(sprite: &Sprite) -> Vec<IVec2> {
    let (width, height) = (sprite.width() as i32, sprite.height() as i32);
    let highest = |third: i32| {
        let columns = width * (3 * third + 1) / 10..width * (3 * third + 3) / 10;
        let mut points = (0..height).flat_map(|y| columns.clone().map(move |x| ivec2(x, y)));
        points.find(|at| sprite.get(at.x, at.y) > SKY.at(0.6))
    };
    (0..3).filter_map(highest).collect()
}

/// Four long points, with four short ones between them.
fn star(page: &mut Page, center: Vec2, reach: f32, color: u8) {
    if reach >= 1.0 {
        for arm in [Vec2::X, Vec2::Y * 0.85, vec2(0.22, 0.22), vec2(0.22, -0.22)] {
            let arm = (arm * reach).round();
            line(page, center - arm, center + arm, color);
        }
    }
}

/// At its own size if that fits, and then scaled by `size`.
fn fitted(picture: &Picture, height: f32, size: f32, shades: Shades) -> Artwork {
    let natural = picture.in_box(vec2(2.0 * CENTER.x, height), Fit::Shrink, shades);
    let wanted = natural.sprite().size() * size;
    if size == 1.0 { natural } else { picture.in_box(wanted, Fit::Stretch, shades) }
}

/// The title as large as fits in `room`, and one past its highest index.
fn lettering(setup: &Setup, room: Vec2, palette: &mut Palette) -> Result<(Sprite, usize)> {
    let font = setup.get(&FONT)?;
    let block = Block::set(&setup.get(&TITLE)?, &font, room, WORTH_A_BREAK);
    let most = room / block.ink.size();
    let scale = vec2(most.min_element(), most.y.min(most.x * TALLEST));
    if font.colors().is_empty() {
        palette.ramp(SKY, &setup.get(&PALETTE)?);
        palette.ramp(GROUND, &setup.get(&ACCENT)?);
        return Ok((chrome::cast(&block, scale), GROUND.end()));
    }
    // A colour font was shaded by its artist, and keeps that.
    let mut reduction = Reduction::default();
    reduction.fit(font.colors(), 128);
    palette.set(1, reduction.colors());
    let large = if scale.x > 1.5 { doubled(&doubled(&block.ink)) } else { block.ink.clone() };
    let size = (block.ink.size() * scale.x).max(Vec2::ONE);
    let sprite = Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
        let at = ((vec2(x as f32, y as f32) + 0.5) / size * large.size()).as_ivec2();
        let index = usize::from(large.get(at.x, at.y));
        reduction.slots().get(index).filter(|_| index != 0).map_or(0, |slot| slot + 1)
    });
    Ok((sprite, 1 + reduction.colors().len()))
}

/// Dark colours catch little of the light, so that borders stay.
fn brightened(palette: &Palette, slots: Shades, quarters: u8) -> [u8; 256] {
    let mut table = [0; 256];
    for index in slots.indices() {
        let share = f32::from(quarters) / 4.0 * (palette[index].brightness() * 3.0).min(0.9);
        table[usize::from(index)] = palette.nearest(palette[index].mix(Color::WHITE, share), slots);
    }
    table
}
