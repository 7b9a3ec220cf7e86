//! A tune's beats, notes and samples.
//!
//! A [`Tune`] is a file. A [`Soundtrack`] lays it along show time, and says where the beat is at
//! any moment. A [`Stream`] gives its sound from any moment on, and an [`Analysis`] its shape.

mod analysis;
mod declick;
mod module;
mod recording;
mod soundtrack;
mod stream;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tune;

pub use analysis::Analysis;
pub use declick::Declick;
pub use soundtrack::{BEATS_PER_BAR, Soundtrack};
pub use stream::Stream;
pub use tune::Tune;

/// Samples a second.
pub const RATE: u32 = 44_100;

/// Left and right.
pub type Sample = [i16; 2];

pub const SILENCE: Sample = [0; 2];

/// From `a` at 0 to `b` at 1.
pub fn mix(a: Sample, b: Sample, amount: f32) -> Sample {
    [0, 1].map(|side| crate::math::lerp(f32::from(a[side]), f32::from(b[side]), amount) as i16)
}
