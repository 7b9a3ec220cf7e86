//! The parts of a slide show, which wear their file's name and are left out if it can't be read.

use std::sync::Arc;

use anyhow::{Error, Result};
use glam::{Vec2, vec2};

use crate::draw::{Font, outlined_text};
use crate::effect::option::Text;
use crate::effect::{Clock, Definition, Effect, Setup};
use crate::fault;
use crate::vga::{Color, Screen};

#[derive(Clone, Debug)]
pub struct Slide {
    pub caption: Option<String>,
}

impl Slide {
    /// The warning about a file that is left out.
    pub fn skipped(error: &Error) -> String {
        format!("skipped: {}", fault::without_names(error))
    }

    /// The settings of the [`CAPTION`] layer, if it has one.
    pub fn caption_settings(&self) -> Option<[(&'static str, &str); 2]> {
        const SECONDS_SHOWN: &str = "4";
        Some([("text", self.caption.as_deref()?), ("until", SECONDS_SHOWN)])
    }
}

const NAME: Text = Text::new("text", "", "The file's name");

/// The layer that shows a file's name in the corner of its slide.
pub static CAPTION: Definition = Definition::new::<NameTag>("caption", "").with_options(&[&NAME]);

const CORNER: Vec2 = vec2(6.0, 188.0);
/// This many characters fit across the screen.
const LONGEST: usize = 38;
const INK: u8 = 1;
const OUTLINE: u8 = 2;

struct NameTag {
    text: String,
    font: Arc<Font>,
}

impl Effect for NameTag {
    fn new(setup: &Setup) -> Result<Self> {
        let name: Vec<char> = setup.get(&NAME)?.chars().collect();
        let text = match name.len().checked_sub(LONGEST) {
            Some(excess @ 1..) => ['…'].iter().chain(&name[excess + 1..]).collect(),
            _ => name.iter().collect(),
        };
        Ok(Self { text, font: setup.font("small")? })
    }

    fn color_count(&self) -> usize {
        usize::from(OUTLINE) + 1
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, _: &Clock) {
        (palette[INK], palette[OUTLINE]) = (Color::WHITE, Color::BLACK);
        outlined_text(page, &self.font, &self.text, CORNER, (INK, OUTLINE));
    }
}
