//! Four ways to put a texture on the screen, in one room.
//!
//! The walls are opaque. The fan is a square whose texture is masked: index 0 isn't drawn. The pane
//! is translucent, by a table that holds the nearest slot to each of its colours over each other.
//! And the fan's shadow is a light map: a texture not of colours but of levels of light, which picks
//! a row of the shade table for whatever is below. The back wall has a light map too, as a second
//! texture on the same face, so its bricks can repeat while its pool of light doesn't.

mod art;
mod blend;
mod colors;
mod mipmapped;
mod options;
mod pane;
mod room;

use anyhow::Result;
use blend::Blend;
use colors::Colors;
use mode13h::draw::{Paint, Table};
use mode13h::effect::{Clock, Definition, Effect, Input, Setup};
use mode13h::vga::{Color, Palette, Screen, Shades};
use options::Switches;
use pane::Pane;
use room::Room;

use crate::shared::text::subtitle::Subtitle;

/// The glass's tint takes this share of what is seen through it. At 1 it would hide all colour.
const OPACITY: f32 = 0.62;
/// Over black the tint is this bright. At 0 the glass would vanish in the dark.
const GLOW: f32 = 0.7;

/// The four ways, each with its rule for a pixel that has the index `below` it on the page.
fn paint<'a>(blend: Blend, pane: &'a Pane, tables: &'a Tables, has_mipmaps: bool) -> Paint<'a> {
    let texture = Paint::texture(pane.texture.pick(has_mipmaps));
    match blend {
        // pixel = shades[light][texel]
        Blend::Opaque => texture.lit(&pane.shades),
        // pixel = if texel == 0 { below } else { shades[light][texel] }
        Blend::Masked => texture.lit(&pane.shades).masked(),
        // pixel = glass[texel][below]
        Blend::Translucent => texture.blended(&tables.glass),
        // pixel = relight[level][below], where the texture holds levels of light
        Blend::LightMap => Paint::texture(&pane.levels).blended(&tables.relight),
    }
}

/// The colour of `below`, seen through glass of some `tint`.
fn through(tint: Color, below: Color) -> Color {
    below.mix(tint.scaled(GLOW + below.brightness()), OPACITY)
}

/// Indices can't be mixed, so each mix is worked out beforehand and given the nearest slot.
struct Tables {
    glass: Table,
    relight: Table,
}

impl Tables {
    fn new(tints: &[Color], palette: &Palette, slots: Shades) -> Self {
        let glass = Table::blending(tints, palette, slots, through);
        let relight = Table::shading(palette.colors(), palette, slots);
        // In a stack, index 0 may be below. Glass takes it for black, and light leaves it clear.
        Self {
            glass: Table::from_fn(|tint, below| match tint {
                0 => below,
                _ => glass.get(tint, below.max(slots.first())),
            }),
            relight: Table::from_fn(|level, below| match (level, below) {
                (Table::NEUTRAL, _) | (_, 0) => below,
                _ => relight.get(level, below),
            }),
        }
    }
}

pub const EFFECT: Definition =
    Definition::new::<Blends>("blends", "A fan before a lit wall, behind tinted glass")
        .with_options(options::ALL)
        .with_keys(options::KEYS);

struct Blends {
    colors: Colors,
    tables: Tables,
    pane: Pane,
    room: Room,
    switches: Switches,
    caption: Subtitle,
}

impl Effect for Blends {
    fn new(setup: &Setup) -> Result<Self> {
        let (picture, tints) = pane::picture(setup)?;
        let colors = Colors::new(setup, &tints, through)?;
        Ok(Self {
            tables: Tables::new(&tints, &colors.palette, colors.slots),
            pane: Pane::new(picture, &tints, &colors),
            room: Room::new(setup, &colors)?,
            switches: Switches::new(setup)?,
            caption: Subtitle::new(setup)?,
            colors,
        })
    }

    fn color_count(&self) -> usize {
        self.colors.slots.end()
    }

    fn tick(&mut self, clock: &Clock, input: &Input) {
        self.switches.press(input.keys(), clock);
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (blend, has_mipmaps) = (self.switches.blend(clock), self.switches.has_mipmaps);
        screen.palette.clone_from(&self.colors.palette);
        let pane = paint(blend, &self.pane, &self.tables, has_mipmaps);
        self.room.draw(&mut screen.page, clock, &self.tables.relight, has_mipmaps, pane);
        self.caption.draw(screen, blend.name(), if has_mipmaps { "" } else { "without mipmaps" });
    }
}
