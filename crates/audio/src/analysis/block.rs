//! What is known of one tick's sound.

use mode13h_core::math::TICKS_PER_SECOND;

/// Each tick has this many samples of the waveform.
pub const BLOCK: usize = 160;
/// Samples a second. A screen can't show more, and it is quick to make and small to keep.
pub const WAVE_RATE: u32 = BLOCK as u32 * TICKS_PER_SECOND;

/// A range of pitches whose loudness can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    /// The whole sound.
    Level,
    /// Below 140 Hz: the bass drum and the bass line.
    Bass,
    /// From 300 Hz to 2 kHz: chords, tunes and singing.
    Mid,
    /// Above 3.5 kHz: cymbals and the snare's rattle.
    Treble,
}

/// The root mean square of each [`Band`], in order.
pub type BandRms = [f32; 4];

/// What is known of one tick's sound.
#[derive(Clone, Copy)]
pub struct Block {
    pub wave: [i16; BLOCK],
    pub strengths: BandRms,
}

impl Block {
    pub const SILENT: Self = Self { wave: [0; BLOCK], strengths: [0.0; 4] };
}
