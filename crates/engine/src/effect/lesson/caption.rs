//! The layer that shows a step's caption: a dark band along one edge, with a tab for its heading.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h_core::draw::{self, Font, fill_rectangle};
use mode13h_core::vga::{CENTER, Color, Screen};
use mode13h_formats::{File, load_font};

use crate::effect::option::{Switch, Text};
use crate::effect::{Clock, Definition, Effect, Setup};

const HEADING: Text = Text::new("heading", "", "The lesson and the step");
const TEXT: Text = Text::new("text", "", "What the step says");
pub const ON_TOP: Switch = Switch::new("on-top", false, "Whether it is at the top");

pub static STEP_CAPTION: Definition =
    Definition::new::<CaptionBand>("step-caption", "What a step of a lesson says")
        .with_step_options(&[&HEADING, &TEXT, &ON_TOP]);

const PAPER: u8 = 1;
const EDGE: u8 = 2;
const INK: u8 = 3;
const GOLD: u8 = 4;
const COLORS: [Color; 4] =
    [Color::new(1, 2, 8), Color::new(14, 20, 36), Color::new(58, 60, 63), Color::new(63, 52, 18)];

/// The space between the band's edges and its words.
const MARGIN: Vec2 = vec2(6.0, 2.0);
/// Rows from one line to the next, and the height of the tab.
const LINE: f32 = 10.0;

struct CaptionBand {
    font: Arc<Font>,
    /// The heading and the text.
    words: [(String, Color); 2],
    lines: Vec<String>,
    top_left: Vec2,
    size: Vec2,
    is_on_top: bool,
    seconds: f64,
}

impl Effect for CaptionBand {
    fn new(setup: &Setup) -> Result<Self> {
        let (heading, text, view) = (setup.get(&HEADING)?, setup.get(&TEXT)?, setup.view());
        let narrow = load_font(&File::from_bytes("narrow.txt", &include_bytes!("narrow.txt")[..]))?;
        let is_enough = !heading.chars().chain(text.chars()).any(|letter| narrow.lacks(letter));
        let font = if is_enough { narrow.into() } else { setup.font("small")? };
        let mut lines = wrap(&text, &font, view.x - 2.0 * MARGIN.x);
        lines.truncate(((view.y / LINE) as usize).saturating_sub(2));
        let size = vec2(view.x, lines.len() as f32 * LINE + 2.0 * MARGIN.y);
        let is_on_top = setup.get(&ON_TOP)?;
        let drop = if is_on_top { 0.0 } else { view.y - size.y };
        Ok(Self {
            font,
            words: [(heading, GOLD), (text, INK)].map(|(it, ink)| (it, COLORS[ink as usize - 1])),
            lines,
            top_left: (CENTER - view / 2.0).round() + vec2(0.0, drop),
            size,
            is_on_top,
            seconds: setup.part_seconds(),
        })
    }

    fn color_count(&self) -> usize {
        1 + COLORS.len()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        let Self { top_left, size, ref font, .. } = *self;
        palette.set(PAPER, &COLORS);
        fill_rectangle(page, top_left, size, PAPER);
        let first_line = top_left + MARGIN + vec2(0.0, if self.is_on_top { 0.0 } else { 1.0 });
        for (row, line) in self.lines.iter().enumerate() {
            draw::text(page, font, line, first_line + vec2(0.0, row as f32 * LINE), INK);
        }

        // The edge that faces the picture fills up as the step's time passes.
        let edge = top_left + vec2(0.0, if self.is_on_top { size.y - 1.0 } else { 0.0 });
        let passed = (clock.seconds() / self.seconds).min(1.0) as f32;
        fill_rectangle(page, edge, vec2(size.x, 1.0), EDGE);
        fill_rectangle(page, edge, vec2((size.x * passed).floor(), 1.0), GOLD);

        let heading = &self.words[0].0;
        let tab = edge + vec2(0.0, if self.is_on_top { 1.0 } else { -LINE });
        fill_rectangle(page, tab, vec2(font.width(heading) as f32 + 2.0 * MARGIN.x, LINE), PAPER);
        draw::text(page, font, heading, tab + vec2(MARGIN.x, 1.0), GOLD);
    }

    fn words(&self) -> &[(String, Color)] {
        &self.words
    }
}

/// Breaks text between words, into lines of at most `width` pixels.
fn wrap(text: &str, font: &Font, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let fits =
            |line: &str| (font.width(line) + font.width(" ") + font.width(word)) as f32 <= width;
        match lines.last_mut() {
            Some(line) if fits(line) => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}
