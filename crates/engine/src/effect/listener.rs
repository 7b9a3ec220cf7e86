//! The sound of the music, for effects that draw it.

use mode13h_audio::{Analysis, Tune};
use mode13h_core::math::Time;
use mode13h_formats::parse::words;

use super::Clock;

/// Hears the show's music: the same in every output, muted or not.
///
/// Each reading is for a moment `ago` seconds before the clock's. Before the show there is silence.
pub struct Listener {
    title: String,
    artist: String,
    voices: usize,
}

impl Listener {
    /// How many samples of the [waveform](Self::wave) make a second.
    pub const RATE: u32 = Analysis::RATE;

    pub(super) fn new(tune: &Tune) -> Self {
        let [title, artist] = [&tune.title(), tune.artist().unwrap_or_default()].map(words::tidy);
        Self { title, artist, voices: tune.analysis().voices() }
    }

    /// What the tune calls itself, or else the name of the file.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Who made the tune, by its tags; empty if it doesn't say.
    pub fn artist(&self) -> &str {
        &self.artist
    }

    /// How many [levels](Self::level) there are: one for each channel of a module, or for each
    /// octave of a recording, from the bass up.
    pub fn voices(&self) -> usize {
        self.voices
    }

    /// How loud a voice is, from 0 to 1.
    pub fn level(&self, clock: &Clock, ago: f32, voice: usize) -> f32 {
        heard(clock, ago).map_or(0.0, |(tune, time)| tune.analysis().peak(voice, time))
    }

    /// Fills `samples` with the waveform from the moment on; each is between -1 and 1.
    pub fn wave(&self, clock: &Clock, ago: f32, samples: &mut [f32]) {
        match heard(clock, ago) {
            Some((tune, time)) => tune.analysis().wave(time, samples),
            None => samples.fill(0.0),
        }
    }
}

fn heard(clock: &Clock, ago: f32) -> Option<(&Tune, Time)> {
    clock.playing(Time::from_seconds(ago.into()))
}
