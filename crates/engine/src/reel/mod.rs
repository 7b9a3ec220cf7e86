//! Reels: from what was written, through the timeline, to a finished frame.
//!
//! A [`Script`] is what a file or the command line says. [`Reel::new`] checks it and settles every
//! option. A [`Playhead`] says which parts are on at a moment, and the [`Stage`] draws them.

mod build;
mod check;
pub mod editor;
mod file;
mod lap;
mod music;
mod order;
mod part;
mod playhead;
mod print;
mod resolve;
mod script;
mod slide;
mod stage;
mod takes;
mod transition;

pub use file::MAX_REEL_BYTES;
pub use lap::{Cue, Reel, Turn, Warning};
pub use music::{Music, first_beat, tempo};
pub use part::{Border, Layer, MAX_PARTS, Part};
pub use playhead::{Playhead, Rules, Way};
pub use print::Flag;
pub use script::{Length, Overrides, PartScript, Script, Setting, Timing, view};
pub use slide::Slide;
pub use stage::{Compositor, LayerBuffer, Precalc, RunningLayer, Stage};
pub use takes::Shorthand;
pub use transition::{Look, Transition};
