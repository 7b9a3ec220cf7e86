//! The parts of a slide show, which wear their file's name and are left out if it can't be read.

use std::sync::Arc;

use anyhow::Error;
use glam::vec2;

use super::{Part, Sheet};
use crate::draw::{Font, outlined_text};
use crate::math::Time;
use crate::vga::{Color, Shades};

/// How long a name stays over its slide.
const CAPTION_TIME: Time = Time::from_seconds(4.0);
/// Characters that fit across the screen.
const CAPTION_LENGTH: usize = 38;

#[derive(Clone, Debug)]
pub struct Slide {
    pub caption: Option<String>,
}

impl Slide {
    /// The warning about a file that is left out.
    pub fn skipped(error: &Error) -> String {
        let causes = error.chain().map(ToString::to_string);
        // The option's name comes first, and means nothing to someone who named a file.
        let causes: Vec<_> = causes.skip_while(|cause| is_a_bare_word(cause)).collect();
        format!("skipped: {}", causes.join(": "))
    }
}

fn is_a_bare_word(text: &str) -> bool {
    text.chars().all(char::is_lowercase)
}

/// A file's name, in the corner of its slide.
pub struct Caption {
    text: String,
    font: Arc<Font>,
}

impl Caption {
    pub fn of(part: &Part) -> Option<Self> {
        let name: Vec<char> = part.slide.as_ref()?.caption.as_ref()?.chars().collect();
        let text = match name.len().checked_sub(CAPTION_LENGTH) {
            Some(excess @ 1..) => ['…'].iter().chain(&name[excess + 1..]).collect(),
            _ => name.iter().collect(),
        };
        Some(Self { text, font: part.layers.first()?.values.assets().font(&"small".into()).ok()? })
    }

    /// If the effect leaves no colours for the caption, it borrows the nearest, so that a picture
    /// keeps every one of its own.
    pub fn draw(&self, sheet: &mut Sheet, time: Time) {
        const INKS: [Color; 2] = [Color::WHITE, Color::BLACK];
        let Sheet { screen, colors, .. } = sheet;
        if *colors + INKS.len() <= 256 {
            screen.palette.set(*colors as u8, &INKS);
            *colors += INKS.len();
        }
        if time < CAPTION_TIME {
            let inks = INKS.map(|ink| screen.palette.nearest(ink, Shades::new(0, *colors)));
            outlined_text(&mut screen.page, &self.font, &self.text, vec2(6.0, 188.0), inks.into());
        }
    }
}
