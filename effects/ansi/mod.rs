//! ANSI art, arriving as it did over a modem.
//!
//! A text screen has 16 colours, and artists made more by printing the shades ░▒▓ in one colour on
//! another. Our cells are half as wide and high as a VGA's, so the palette also holds the mean of
//! every pair of colours, 136 in all, and a half-inked pixel takes the mean of its ink and paper.
//! Art in 256 or true colours gets a palette that is fitted to it instead.

mod font;
mod inks;
mod options;
mod scroll;

use std::sync::Arc;

use anyhow::Result;
use font::ArtFont;
use glam::{IVec2, ivec2};
use inks::{COLORS, Inks};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::formats::{TextArt, TextCell};
use mode13h::math::phase;
use mode13h::vga::{CENTER, Page, Screen};
use scroll::{Modem, Scroll};

use crate::shared::options::SPEED;

/// The second half of the colours are the first half, but bright.
const BRIGHT: u8 = COLORS / 2;
/// Blinking text goes and comes back once in this many seconds.
const BLINK_SECONDS: f64 = 0.9;

/// One bit of a cell means "blink" or "bright paper", as the VGA has been told.
fn shown(mut cell: TextCell, has_ice_colors: bool, is_winking: bool) -> TextCell {
    if cell.blinks && has_ice_colors {
        cell.paper |= BRIGHT;
    } else if cell.blinks && is_winking {
        cell.character = ' ';
    }
    cell
}

fn draw_cell(page: &mut Page, corner: IVec2, cell: TextCell, font: &ArtFont, inks: &mut Inks) {
    // A pixel of the font is 0 for paper, 1 for half and half, and 2 for ink.
    let slots = inks.slots(cell);
    for (y, pixels) in (corner.y..corner.y + font.cell.y).zip(font.shape(cell.character)) {
        for (x, inked) in (corner.x..).zip(pixels) {
            page.put(x, y, slots[usize::from(inked)]);
        }
    }
}

pub const EFFECT: Definition =
    Definition::new::<Ansi>("ansi", "ANSI art, arriving over a modem").with_options(options::ALL);

struct Ansi {
    art: Arc<TextArt>,
    font: ArtFont,
    inks: Inks,
    has_ice_colors: bool,
    modem: Modem,
    scroll: Scroll,
    speed: Dial,
    view: IVec2,
}

impl Effect for Ansi {
    fn new(setup: &Setup) -> Result<Self> {
        let (art, modem) = (options::art(setup)?, Modem::new(setup.get(&options::BAUD)?));
        let (font, has_ice_colors) = (ArtFont::new(setup, art.font())?, setup.get(&options::ICE)?);
        let phases = |cell| [false, true].map(|is_winking| shown(cell, has_ice_colors, is_winking));
        Ok(Self {
            inks: Inks::new(&art, art.cells().flat_map(phases), &font),
            scroll: Scroll::new(&art, font.cell, modem, setup.view()),
            font,
            has_ice_colors,
            speed: setup.dial(&SPEED)?,
            view: setup.view().as_ivec2(),
            art,
            modem,
        })
    }

    fn color_count(&self) -> usize {
        self.inks.colors.len()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.set(0, &self.inks.colors);
        let seconds = self.speed.integral(clock);
        let arrived = self.modem.arrived(seconds);
        let scrolled = self.scroll.at(seconds, self.art.rows_after(arrived));
        let origin = CENTER.as_ivec2() - self.view / 2 - scrolled;
        let is_winking = phase(clock.seconds(), BLINK_SECONDS) >= 0.5;
        let size = self.font.cell;
        let (first, last) = ((scrolled / size).max(IVec2::ZERO), (scrolled + self.view) / size);
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                // The art can say what any cell held when only so many bytes had arrived.
                let cell = self.art.cell(column as usize, row as usize, arrived);
                let cell = shown(cell, self.has_ice_colors, is_winking);
                draw_cell(
                    page,
                    origin + ivec2(column, row) * size,
                    cell,
                    &self.font,
                    &mut self.inks,
                );
            }
        }
    }
}
