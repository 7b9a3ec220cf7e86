//! Pixels are numbers.
//!
//! In mode 13h the screen is 64,000 bytes, one for each pixel, row after row. A byte is an index,
//! and the palette says what colour it stands for. All that any effect does is choose the bytes.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Font};
use mode13h::effect::option::{Number, Switch};
use mode13h::effect::{Clock, Definition, Dial, Effect, LessonStep, Setup};
use mode13h::vga::{HEIGHT, Page, Screen, WIDTH};

use super::bay::{self, MAST_HEIGHT, MOORING, PANEL, WHITE};

/// Where a pixel is among the screen's bytes.
fn address(x: usize, y: usize) -> usize {
    y * WIDTH + x
}

/// A picture can come from nothing but each pixel's place.
fn pattern(x: usize, y: usize) -> u8 {
    16 + ((x ^ y) % 64) as u8
}

const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "The screen of mode 13h is 320 pixels across and 200 down. Close up, any picture on it \
         is a grid of little blocks.",
        "zoom='2: 1, 7: 24 in'",
    ),
    LessonStep::new(
        "Each pixel is one byte: a number from 0 to 255, called its index. Pixels with the same \
         index always have the same colour.",
        "zoom=24 numbers=on",
    ),
    LessonStep::new(
        "The bytes lie in one long run, row after row, so a pixel is byte number y * 320 + x. \
         Here they are written in that order, slowly.",
        "written='0: 0.1, end: 0.8'",
    ),
    LessonStep::new(
        "To draw is only to write bytes. Work each one out from its own x and y, and there is a \
         picture. This one is x xor y.",
        "pattern=on",
    ),
];

const ZOOM: Number = Number::new("zoom", 1.0, 1.0..=40.0, "How wide a pixel is shown").movable();
const NUMBERS: Switch = Switch::new("numbers", false, "Whether wide pixels show their indices");
const WRITTEN: Number =
    Number::new("written", 1.0, 0.0..=1.0, "How much of the screen has been written").movable();
const PATTERN: Switch = Switch::new("pattern", false, "Whether the picture is x xor y");

pub const EFFECT: Definition = Definition::new::<Pixels>("pixels", "A screen is 64,000 numbers")
    .with_step_options(&[&ZOOM, &NUMBERS, &WRITTEN, &PATTERN])
    .with_steps(STEPS);

/// The zoom closes in on the flag.
const FOCUS: Vec2 = vec2(MOORING.x + 4.0, MOORING.y - MAST_HEIGHT + 3.0);
/// Pixels of this width have room for a line between them, and of this for two digits.
const RULED_WIDTH: f32 = 7.0;
const NUMBERED_WIDTH: f32 = 18.0;

struct Pixels {
    picture: Page,
    zoom: Dial,
    written: Dial,
    has_numbers: bool,
    font: Arc<Font>,
}

impl Effect for Pixels {
    fn new(setup: &Setup) -> Result<Self> {
        let mut bay = bay::scenery();
        bay::boat(&mut bay, MOORING);
        Ok(Self {
            picture: if setup.get(&PATTERN)? { Page::from_fn(pattern) } else { bay },
            zoom: setup.dial(&ZOOM)?,
            written: setup.dial(&WRITTEN)?,
            has_numbers: setup.get(&NUMBERS)?,
            font: setup.font("small")?,
        })
    }

    fn color_count(&self) -> usize {
        bay::COLORS
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        bay::set_colors(palette);
        self.magnify(page, self.zoom.at(clock));
        let written = (self.written.at(clock) * (WIDTH * HEIGHT) as f32) as usize;
        let (x, y) = (written % WIDTH, written / WIDTH);
        if y < HEIGHT {
            page.pixels_mut()[address(x, y)..].fill(0);
            draw::fill_rectangle(page, vec2(x as f32, y as f32) - 1.0, Vec2::splat(3.0), WHITE);
            let sum = format!("{y:3} * {WIDTH} + {x:3} = {:5}", address(x, y));
            bay::label(page, &self.font, &sum, vec2(160.0, 6.0));
        }
    }
}

impl Pixels {
    /// Shows each pixel of the picture as a block.
    fn magnify(&self, page: &mut Page, zoom: f32) {
        let source = |at: Vec2| (FOCUS + (at - FOCUS) / zoom + 0.001).floor();
        for (y, row) in page.rows_mut().iter_mut().enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let at = vec2(x as f32, y as f32);
                let is_edge = zoom >= RULED_WIDTH && source(at) != source(at + 1.0);
                *pixel = if is_edge { PANEL } else { self.index_at(source(at)) };
            }
        }
        if self.has_numbers && zoom >= NUMBERED_WIDTH {
            let (first, last) = (source(Vec2::ZERO), source(vec2(WIDTH as f32, HEIGHT as f32)));
            for y in first.y as i32..=last.y as i32 {
                for x in first.x as i32..=last.x as i32 {
                    let pixel = vec2(x as f32, y as f32);
                    self.number(page, pixel, FOCUS + (pixel + 0.5 - FOCUS) * zoom);
                }
            }
        }
    }

    fn number(&self, page: &mut Page, pixel: Vec2, center: Vec2) {
        let digits = self.index_at(pixel).to_string();
        let size = vec2(self.font.width(&digits) as f32, self.font.height() as f32);
        draw::outlined_text(page, &self.font, &digits, center - size / 2.0, (WHITE, PANEL));
    }

    fn index_at(&self, pixel: Vec2) -> u8 {
        self.picture.get(pixel.x as i32, pixel.y as i32).unwrap_or(0)
    }
}
