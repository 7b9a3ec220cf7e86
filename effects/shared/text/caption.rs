//! A line of small print over a finished frame.

use std::sync::Arc;

use anyhow::Result;
use glam::vec2;
use mode13h::draw::{self, Font};
use mode13h::effect::Setup;
use mode13h::effect::option::Text;
use mode13h::vga::{CENTER, Color, Screen, Shades};

pub const CAPTION: Text =
    Text::new("caption", "auto", "Words at the bottom; `auto` names what is on show");
/// Its outline, its quiet words and its loud ones.
pub const INK: Shades = Shades::new(1, 3);

/// In pixels from the top.
const ROW: f32 = 187.0;

pub struct Caption {
    font: Arc<Font>,
    /// The user's words. A stacked effect has none of its own.
    words: Option<String>,
}

impl Caption {
    pub fn new(setup: &Setup) -> Result<Self> {
        let words = match setup.get(&CAPTION)?.as_str() {
            "auto" => (!setup.is_bottom()).then(String::new),
            words => Some(words.replace('\n', " ")),
        };
        Ok(Self { font: setup.font("small")?, words })
    }

    /// Draws the user's words, or else `loud` followed by `quiet`.
    pub fn draw(&self, screen: &mut Screen, loud: &str, quiet: &str) {
        let inks = [Color::new(1, 1, 4), Color::new(40, 44, 54), Color::new(63, 58, 44)];
        screen.palette.set(INK.first(), &inks);
        let (loud, quiet) = self.words.as_deref().map_or((loud, quiet), |words| (words, ""));
        let gap = if quiet.is_empty() { 0 } else { self.font.width(" ") };
        let indent = (self.font.width(loud) + gap) as f32;
        let left = (CENTER.x - (indent + self.font.width(quiet) as f32) / 2.0).max(1.0);
        for (words, x, ink) in [(loud, left, INK.nth(2)), (quiet, left + indent, INK.nth(1))] {
            let colors = (ink, INK.first());
            draw::outlined_text(&mut screen.page, &self.font, words, vec2(x, ROW), colors);
        }
    }
}
