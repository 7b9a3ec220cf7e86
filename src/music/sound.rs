//! What a tune sounds like, whether it is a module or a recording.

use anyhow::Result;

use super::module::{Module, Playback};
use super::recording::{Decoder, Recording};
use super::sample::Sample;
use crate::math::Time;

pub enum Sound {
    Module(Box<Module>),
    Recording(Recording),
}

/// A sound that is being played once through.
pub enum Rendition<'a> {
    Module(Box<Playback<'a>>),
    Recording(Decoder<'a>),
}

impl Sound {
    pub fn length(&self) -> Time {
        match self {
            Self::Module(module) => module.score.length(),
            Self::Recording(recording) => recording.length,
        }
    }

    /// The samples are the same wherever playing began.
    pub fn play(&self, rate: u32, from: Time) -> Result<Rendition<'_>> {
        match self {
            Self::Module(module) => module.play(rate, from).map(Box::new).map(Rendition::Module),
            Self::Recording(recording) => recording.play(rate, from).map(Rendition::Recording),
        }
    }
}

impl Rendition<'_> {
    pub fn fill(&mut self, samples: &mut [Sample]) -> Result<()> {
        match self {
            Self::Module(playback) => playback.fill(samples)?,
            Self::Recording(decoder) => _ = decoder.fill(samples),
        }
        Ok(())
    }
}
