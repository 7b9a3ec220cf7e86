//! A tune's beats, notes and samples.
//!
//! A [`Tune`] is a file. A [`Soundtrack`] lays it along show time, and says where the beat is at
//! any moment. A [`Stream`] gives its sound from any moment on, and an [`Analysis`] its shape.

mod analysis;
mod beat;
mod declick;
mod module;
mod recording;
mod sample;
mod signals;
mod sound;
mod soundtrack;
mod steady_beat;
mod stream;
#[cfg(test)]
mod tests;
mod tune;

pub use analysis::{Analysis, Band};
pub use declick::Declick;
pub use sample::{RATE, SILENCE, Sample, mix};
pub use soundtrack::Soundtrack;
pub use steady_beat::{BEATS_PER_BAR, DEFAULT_BPM};
pub use stream::Stream;
pub use tune::Tune;
