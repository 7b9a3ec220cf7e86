//! A song in, its sound out.

mod channel;
mod cursor;
mod effects;
mod envelope;
mod filter;
mod interruptions;
mod inversions;
mod lfo;
mod mixer;
mod modulation;
mod notes;
mod pitch;
mod playback;
mod state;
mod voice;

pub use self::playback::Playback;
pub use self::state::PlayState;
