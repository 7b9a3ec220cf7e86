//! What this project's own web pages need beyond the public [`Session`]. It changes with them, and
//! no other program should rely on it.

mod catalogue;
mod intake;
mod outline;
mod painter;
mod taping;

pub use catalogue::{catalogue, constants, fonts, lessons};
pub use intake::{kind_of_file, text_of_file};
pub use outline::{outline, status};
pub use painter::{Framing, Painter};
pub use taping::Exporter;

use mode13h_core::math::Time;

use super::Preferences;
use super::embed::Session;
pub use crate::reel::editor::*;
pub use mode13h_formats::parse::names::same as same_name;

impl Session {
    /// The page has its own controls, and so needs no hints in the picture.
    #[doc(hidden)]
    pub fn set_muted(&mut self, is_muted: bool) {
        let frame = Time::from_seconds(1.0 / 60.0);
        self.inner.set_preferences(Preferences { speed: 1.0, frame, hints: false, is_muted });
    }

    #[doc(hidden)]
    pub fn set_paused(&mut self, is_paused: bool) {
        self.inner.set_paused(is_paused);
    }

    /// Draws the picture if the show has moved, and says whether it had.
    #[doc(hidden)]
    pub fn refresh(&mut self) -> anyhow::Result<bool> {
        self.inner.refresh()
    }

    /// Makes the next part now, so that it starts on time.
    #[doc(hidden)]
    pub fn precalculate(&mut self) {
        if let Some(precalc) = self.inner.precalc() {
            precalc.run();
        }
    }

    #[doc(hidden)]
    pub fn note_cost(&mut self, seconds: f64) {
        self.inner.note_cost(Time::from_seconds(seconds));
    }
}
