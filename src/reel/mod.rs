//! Reels: from what was written, through the timeline, to a finished frame.
//!
//! A [`Script`] is what a file or the command line says. [`Reel::new`] checks it and settles every
//! option. A [`Playhead`] says which parts are on at a moment, and the [`Stage`] draws them.

mod check;
mod file;
mod first_beat_key;
mod live;
mod mixer;
#[cfg(test)]
mod mixer_tests;
mod music;
mod order;
mod part;
mod playhead;
mod print;
mod resolve;
mod script;
mod slide;
mod stage;
mod transition;

pub use mixer::{Mixer, Sheet};
pub use music::{Music, first_beat, tempo};
pub use part::{Layer, Part};
pub use playhead::{Playhead, Rules};
pub use resolve::{MOST_PARTS, Overrides};
pub use script::{Length, PartScript, Script, Setting, Timing, part_length};
pub use slide::Slide;
pub use stage::Stage;
pub use transition::{Look, Transition};

use crate::math::Time;
use crate::music::Soundtrack;

/// A checked show, ready to play. It has at least one part.
#[derive(Clone)]
pub struct Reel {
    parts: Vec<Part>,
    /// How many parts were asked for. Those after them are only reached by key.
    asked_for: usize,
    soundtrack: Soundtrack,
    /// What a reel file would call the tune.
    tune_name: Option<String>,
    warnings: Vec<String>,
}

impl Reel {
    /// The parts that were asked for.
    pub fn parts(&self) -> &[Part] {
        &self.parts[..self.asked_for]
    }

    /// How long one lap lasts.
    pub fn length(&self) -> Time {
        self.parts().iter().fold(Time::ZERO, |sum, part| sum + part.length)
    }

    pub fn soundtrack(&self) -> &Soundtrack {
        &self.soundtrack
    }

    /// What the user should hear of, though the show can go on.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A lone part runs on for ever.
    pub fn is_lone(&self) -> bool {
        self.asked_for == 1
    }
}
