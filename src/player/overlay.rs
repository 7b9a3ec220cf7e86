//! Words over the show: hints, notices and help.
//!
//! They are one more layer with a few colours of its own, so they stay legible through any fade.

use std::sync::Arc;

use glam::{Vec2, vec2};

use crate::draw::{self, Font};
use crate::reel::{Mixer, Sheet};
use crate::vga::{CENTER, Color, HEIGHT, Page, Screen};

/// The overlay's colours.
#[derive(Clone, Copy)]
pub enum Ink {
    Panel = 1,
    Edge,
    Plain,
    Bright,
    Alarm,
}

const INKS: [Color; 5] = [
    Color::new(1, 2, 8),
    Color::new(14, 20, 36),
    Color::new(46, 50, 56),
    Color::new(63, 52, 18),
    Color::new(63, 22, 20),
];

/// Pixels from one line of text to the next.
pub const LINE: f32 = 10.0;
/// Characters that fit across a panel.
pub const COLUMNS: usize = 38;

pub struct Overlay {
    font: Arc<Font>,
    /// The show's frame, and the words.
    sheets: [Sheet; 2],
    mixer: Mixer,
    merged: Sheet,
}

impl Overlay {
    pub fn new(font: Arc<Font>) -> Self {
        let mut words = Sheet { colors: 1 + INKS.len(), ..Sheet::default() };
        words.screen.palette.set(1, &INKS);
        Self {
            font,
            sheets: [Sheet::default(), words],
            mixer: Mixer::default(),
            merged: Sheet::default(),
        }
    }

    pub fn begin(&mut self, frame: &Sheet) {
        self.sheets[0].screen.copy_from(&frame.screen);
        self.sheets[0].colors = frame.colors;
        self.words().clear(0);
    }

    pub fn finish(&mut self) -> &Screen {
        self.mixer.stack(&self.sheets, &mut self.merged);
        &self.merged.screen
    }

    /// A line of text with a dark border.
    pub fn text(&mut self, text: &str, top_left: Vec2, ink: Ink) {
        let page = &mut self.sheets[1].screen.page;
        draw::outlined_text(page, &self.font, text, top_left, (ink as u8, Ink::Panel as u8));
    }

    pub fn fill(&mut self, top_left: Vec2, size: Vec2, ink: Ink) {
        draw::fill_rectangle(self.words(), top_left, size, ink as u8);
    }

    /// A patch in one of the show's own colours, through whatever has been drawn there.
    pub fn swatch(&mut self, top_left: Vec2, size: Vec2, index: u8) {
        draw::fill_rectangle(&mut self.sheets[0].screen.page, top_left, size, index);
        draw::fill_rectangle(self.words(), top_left, size, 0);
    }

    pub fn panel(&mut self, top_left: Vec2, size: Vec2) {
        self.fill(top_left, size, Ink::Panel);
        draw::rectangle(self.words(), top_left, size, Ink::Edge as u8);
    }

    /// A message on a panel at the bottom, wrapped to fit.
    pub fn notice(&mut self, message: &str, ink: Ink) {
        let mut lines = textwrap::wrap(message, COLUMNS);
        lines.truncate(10);
        let widest = lines.iter().map(|line| self.font.width(line)).max().unwrap_or(0);
        let size = vec2(widest as f32 + 12.0, lines.len() as f32 * LINE + 5.0);
        let top_left = vec2(CENTER.x - size.x / 2.0, HEIGHT as f32 - 3.0 - size.y).floor();
        self.panel(top_left, size);
        for (row, line) in lines.iter().enumerate() {
            self.text(line, top_left + vec2(6.0, 4.0 + row as f32 * LINE), ink);
        }
    }

    /// Keys and what they do, under a heading.
    pub fn help(&mut self, heading: &str, lines: &[(String, &str)]) {
        let size = vec2(288.0, (lines.len() as f32 + 2.6) * LINE);
        let top_left = (CENTER - size / 2.0).floor().max(Vec2::ZERO);
        self.panel(top_left, size);
        self.text(&format!("{heading:.34}"), top_left + vec2(8.0, 5.0), Ink::Plain);
        self.fill(top_left + vec2(0.0, 16.0), vec2(size.x, 1.0), Ink::Edge);
        for (row, (keys, does)) in lines.iter().enumerate() {
            let at = top_left + vec2(8.0, 22.0 + row as f32 * LINE);
            self.text(keys, at, Ink::Bright);
            self.text(does, at + vec2(80.0, 0.0), Ink::Plain);
        }
    }

    fn words(&mut self) -> &mut Page {
        &mut self.sheets[1].screen.page
    }
}
