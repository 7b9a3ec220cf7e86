//! What a tune sounds like, whether it is a module or a recording.

use mode13h_core::math::Time;

use super::module::{Module, Playback};
use super::recording::{Recording, Resampler};
use super::sample::Sample;

pub enum Sound {
    Module(Box<Module>),
    Recording(Recording),
}

/// A sound that is being played once through.
pub enum Player {
    Module(Box<Playback>),
    Recording(Box<Resampler>),
}

impl Sound {
    pub fn length(&self) -> Time {
        match self {
            Self::Module(module) => module.score.length(),
            Self::Recording(recording) => recording.length(),
        }
    }

    /// The samples are the same wherever playing began.
    pub fn play(&self, rate: u32, from: Time) -> Player {
        match self {
            Self::Module(module) => Player::Module(module.play(rate, from).into()),
            Self::Recording(recording) => Player::Recording(recording.play(rate, from)),
        }
    }
}

impl Player {
    /// After the sound's end there is silence.
    pub fn fill(&mut self, samples: &mut [Sample]) {
        match self {
            Self::Module(playback) => playback.fill(samples),
            Self::Recording(resampler) => resampler.fill(samples),
        }
    }
}
