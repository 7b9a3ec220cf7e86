//! Makes the logo out of the title.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{Reduction, Sprite};
use mode13h::effect::Setup;
use mode13h::effect::option::PaletteOption;
use mode13h::vga::{CENTER, Palette, Shades};

use super::chrome::{self, GROUND, SKY};
use super::emblem::Emblem;
use crate::shared::options::{ACCENT, FONT, TITLE};
use crate::shared::text::block::Block;
use crate::shared::text::silhouette::doubled;

pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "chrome", "The metal's upper half");

/// The most that a title takes of the screen, in pixels.
const ROOM: Vec2 = vec2(292.0, 136.0);
/// How much taller than the font's own a title's letters may be drawn.
const TALLEST: f32 = 1.45;
/// A title is broken only if that makes its letters this much larger.
const WORTH_A_BREAK: f32 = 1.9;
/// This many rows are left free, above and below together, for the letters' borders and sides.
const SPARE_ROWS: f32 = 24.0;
/// A colour font is reduced to this many colours.
const FONT_COLORS: usize = 128;

/// Sets the title as large as fits in `rows`, and then scales it by `size`. It is made `step` times
/// as large again, in the same lines.
pub fn emblem(setup: &Setup, rows: f32, size: f32, step: f32) -> Result<Emblem> {
    let in_view = setup.view() / (2.0 * CENTER);
    let room =
        (ROOM * in_view).min(vec2(ROOM.x, (rows - SPARE_ROWS * in_view.y).max(rows / 2.0))) * size;
    let font = setup.get(&FONT)?;
    let block = Block::set(&setup.get(&TITLE)?, &font, room, WORTH_A_BREAK);
    let most = step * room / block.ink.size();
    let scale = vec2(most.min_element(), most.y.min(most.x * TALLEST));
    let mut palette = Palette::default();
    let (sprite, colors) = if font.colors().is_empty() {
        palette.ramp(SKY, &setup.get(&PALETTE)?);
        palette.ramp(GROUND, &setup.get(&ACCENT)?);
        (chrome::cast(&block, scale), SKY.count() + GROUND.count())
    } else {
        // A colour font was shaded by its artist, and keeps that.
        let mut reduction = Reduction::default();
        reduction.fit(font.colors(), FONT_COLORS);
        palette.set(1, reduction.colors());
        (enlarged(&block.ink, scale.x, reduction.slots()), reduction.colors().len())
    };
    Ok(Emblem { frames: vec![sprite], palette, slots: Shades::new(1, colors), picture: None })
}

/// Scales a colour font's ink, and moves each of its indices to one above its place in `slots`.
fn enlarged(ink: &Sprite, scale: f32, slots: &[u8]) -> Sprite {
    let large = if scale > 1.5 { doubled(&doubled(ink)) } else { ink.clone() };
    let size = (ink.size() * scale).max(Vec2::ONE);
    Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
        let at = ((vec2(x as f32, y as f32) + 0.5) / size * large.size()).as_ivec2();
        let index = usize::from(large.get(at.x, at.y));
        slots.get(index).filter(|_| index != 0).map_or(0, |slot| slot + 1)
    })
}
