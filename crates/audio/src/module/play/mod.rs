//! A song in, its sound out.

mod bus;
mod channel;
mod cursor;
mod effects;
mod envelope;
mod filter;
mod interruptions;
mod inversions;
mod modulation;
mod notes;
mod oscillator;
mod performance;
mod pitch;
mod playback;
mod voice;

pub use self::performance::Performance;
pub use self::playback::Playback;
