//! ANSI art, arriving as it did over a modem.
//!
//! A text screen has 16 colours, and artists made more by printing the shades ░▒▓ in one colour on
//! another. Our cells are half as wide and high as a VGA's, so the palette also holds the mean of
//! every pair of colours, 136 in all, and a half-inked pixel takes the mean of its ink and paper.

mod scroll;

use std::sync::Arc;

use anyhow::Result;
use glam::{IVec2, ivec2};
use mode13h::effect::option::{Count, Switch, TextArtOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::formats::{File, TextArt, load_text_art};
use mode13h::math::phase;
use mode13h::vga::{CENTER, Color, Palette, Screen};
use scroll::{Modem, Scroll};

use crate::effects::shared::options::SPEED;
use crate::effects::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont};

const COLORS: u8 = 16;
const BRIGHT: u8 = 8;
const BLINK_SECONDS: f64 = 0.9;
const CELL: IVec2 = ivec2(CELL_WIDTH as i32, CELL_HEIGHT as i32);

/// The slot of the mean of two colours. Black on black is slot 0.
const fn blend(a: u8, b: u8) -> u8 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    high * (high + 1) / 2 + low
}

const ART: TextArtOption = TextArtOption::new("An ANSI, NFO or DIZ file to show in place of ours");
const BAUD: Count =
    Count::new("baud", 28_800, 0..=1_000_000, "Bits that arrive in a second; 0 is all at once");
const ICE: Switch = Switch::new(
    "ice-colors",
    false,
    "Bright backgrounds for blinking, even if the file doesn't ask",
);

pub const EFFECT: Definition = Definition::new::<Ansi>("ansi", "ANSI art, arriving over a modem")
    .with_options(&[&ART, &BAUD, &ICE, &SPEED]);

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
        let art = match setup.get(&ART)? {
            Some(art) => art,
            None => {
                load_text_art(&File::from_bytes("wyrm.ans", include_bytes!("wyrm.ans")))?.into()
            }
        };
        let (modem, bios) = (Modem::new(setup.get(&BAUD)?), Palette::bios());
        let pairs = (0..COLORS).flat_map(|high| (0..=high).map(move |low| (low, high)));
        Ok(Self {
            font: CellFont::new(setup)?,
            colors: pairs.map(|(low, high)| bios[low].mix(bios[high], 0.5)).collect(),
            has_ice_colors: setup.get(&ICE)?,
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
        for (column, row) in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)))
        {
            let mut cell = self.art.cell(column as usize, row as usize, arrived);
            if cell.blinks && self.has_ice_colors {
                cell.paper |= BRIGHT;
            } else if cell.blinks && is_winking {
                cell.ink = cell.paper;
            }
            let (ink, paper) = (cell.ink, cell.paper);
            let slots = [blend(paper, paper), blend(paper, ink), blend(ink, ink)];
            let corner = origin + ivec2(column, row) * CELL;
            for (y, pixels) in (corner.y..).zip(self.font.shape(cell.character)) {
                for (x, inked) in (corner.x..).zip(pixels) {
                    page.put(x, y, slots[usize::from(inked)]);
                }
            }
        }
    }
}
