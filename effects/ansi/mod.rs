//! ANSI art, arriving as it did over a modem.
//!
//! A text screen has 16 colours, and artists made more by printing the shades ░▒▓ in one colour on
//! another. Our cells are half as wide and high as a VGA's, so the palette also holds the mean of
//! every pair of colours, 136 in all, and a half-inked pixel takes the mean of its ink and paper.

mod options;
mod scroll;

use std::sync::Arc;

use anyhow::Result;
use glam::{IVec2, ivec2};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::formats::{TextArt, TextCell};
use mode13h::math::phase;
use mode13h::vga::{CENTER, Color, Page, Palette, Screen};
use scroll::{Modem, Scroll};

use crate::shared::options::SPEED;
use crate::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont};

/// A text screen has this many colours. Those of the second half are the first half, but bright.
const COLORS: u8 = 16;
const BRIGHT: u8 = COLORS / 2;
/// Blinking text goes and comes back once in this many seconds.
const BLINK_SECONDS: f64 = 0.9;
const CELL: IVec2 = ivec2(CELL_WIDTH as i32, CELL_HEIGHT as i32);

/// The palette is the mean of each pair of colours, in the order 0+0, 0+1, 1+1, 0+2, 1+2, 2+2...
fn means() -> Vec<Color> {
    let bios = Palette::bios();
    let pairs = (0..COLORS).flat_map(|high| (0..=high).map(move |low| (low, high)));
    pairs.map(|(low, high)| bios[low].mix(bios[high], 0.5)).collect()
}

/// The slot of the mean of two colours. Black on black is slot 0.
fn mean(a: u8, b: u8) -> u8 {
    let (low, high) = (a.min(b), a.max(b));
    // slot = (1 + 2 + ... + high) + low, since that many pairs come first
    high * (high + 1) / 2 + low
}

fn draw_cell(page: &mut Page, corner: IVec2, cell: TextCell, font: &CellFont) {
    let TextCell { character, ink, paper, .. } = cell;
    // A pixel of the font is 0 for paper, 1 for half and half, and 2 for ink.
    let slots = [mean(paper, paper), mean(paper, ink), mean(ink, ink)];
    for (y, pixels) in (corner.y..).zip(font.shape(character)) {
        for (x, inked) in (corner.x..).zip(pixels) {
            page.put(x, y, slots[usize::from(inked)]);
        }
    }
}

pub const EFFECT: Definition =
    Definition::new::<Ansi>("ansi", "ANSI art, arriving over a modem").with_options(options::ALL);

struct Ansi {
    art: Arc<TextArt>,
    font: CellFont,
    colors: Vec<Color>,
    has_ice_colors: bool,
    modem: Modem,
    scroll: Scroll,
    speed: Dial,
    view: IVec2,
}

impl Effect for Ansi {
    fn new(setup: &Setup) -> Result<Self> {
        let (art, modem) = (options::art(setup)?, Modem::new(setup.get(&options::BAUD)?));
        Ok(Self {
            font: CellFont::new(setup)?,
            colors: means(),
            has_ice_colors: setup.get(&options::ICE)?,
            scroll: Scroll::new(&art, modem, setup.view()),
            speed: setup.dial(&SPEED)?,
            view: setup.view().as_ivec2(),
            art,
            modem,
        })
    }

    fn color_count(&self) -> usize {
        self.colors.len()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.set(0, &self.colors);
        let seconds = self.speed.integral(clock);
        let arrived = self.modem.arrived(seconds);
        let scrolled = self.scroll.at(seconds, self.art.rows_after(arrived));
        let origin = CENTER.as_ivec2() - self.view / 2 - scrolled;
        let is_winking = phase(clock.seconds(), BLINK_SECONDS) >= 0.5;
        let (first, last) = ((scrolled / CELL).max(IVec2::ZERO), (scrolled + self.view) / CELL);
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                // The art can say what any cell held when only so many bytes had arrived.
                let mut cell = self.art.cell(column as usize, row as usize, arrived);
                // One bit of a cell means "blink" or "bright paper", as the VGA has been told.
                if cell.blinks && self.has_ice_colors {
                    cell.paper |= BRIGHT;
                } else if cell.blinks && is_winking {
                    cell.ink = cell.paper;
                }
                draw_cell(page, origin + ivec2(column, row) * CELL, cell, &self.font);
            }
        }
    }
}
