//! Which music a show has.

use anyhow::Result;
use mode13h_audio::Soundtrack;
use mode13h_core::math::Time;
use mode13h_formats::FileKind;
use mode13h_formats::parse::{names, number};

use super::Warning;
use crate::effect::{Assets, RawValue};

pub const FIRST_BEAT: &str = "first-beat";

/// What `music`, `bpm` and `first-beat` say, where they were said.
#[derive(Clone, Debug, Default)]
pub struct Music {
    /// A built-in tune, a file, or `none`.
    pub tune: Option<RawValue>,
    /// A recording's tempo, in place of the one that is found.
    pub bpm: Option<f64>,
    /// When its first beat comes.
    pub first_beat: Option<Time>,
}

impl Music {
    /// This choice, with what it leaves open taken from `weaker`. A beat belongs to its tune, and
    /// isn't handed on to another.
    pub fn or(&self, weaker: &Self) -> Self {
        match self.tune {
            Some(_) if weaker.tune.is_some() => self.clone(),
            _ => Self {
                tune: self.tune.clone().or(weaker.tune.clone()),
                bpm: self.bpm.or(weaker.bpm),
                first_beat: self.first_beat.or(weaker.first_beat),
            },
        }
    }

    /// Unless a tempo is given, a recording's beat is found by listening to it.
    pub fn load(&self, assets: &Assets, warnings: &mut Vec<Warning>) -> Result<Soundtrack> {
        let load = |name: &RawValue| assets.tune(name).map_err(|error| name.origin.blame(error));
        let tune = self.named().map(load).transpose()?;
        if tune.as_ref().is_some_and(|tune| tune.score().is_some()) {
            let given = [("bpm", self.bpm.is_some()), (FIRST_BEAT, self.first_beat.is_some())];
            for (key, _) in given.into_iter().filter(|&(_, is_given)| is_given) {
                warnings.push(
                    format!("{key} has no effect on a module, which has its own beat").into(),
                );
            }
            return Ok(Soundtrack::new(tune, None));
        }
        let to_hear = tune.as_ref().filter(|_| self.bpm.is_none());
        let found = to_hear.and_then(|tune| tune.found_beat());
        if let (Some(name), Some(_), None) = (self.named(), to_hear, found) {
            warnings.push(Warning::NoBeat(name.text.to_string()));
        }
        let first_beat = self.first_beat.or(found.map(|beat| beat.first_beat));
        let soundtrack = Soundtrack::new(tune, self.bpm.or(found.map(|beat| beat.bpm)));
        Ok(soundtrack.with_first_beat(first_beat.unwrap_or_default()))
    }

    /// What a reel in the current folder would call the tune.
    pub fn name_from_here(&self, assets: &Assets) -> Result<Option<String>> {
        self.named().map(|name| assets.name_from_here(FileKind::Music, name)).transpose()
    }

    fn named(&self) -> Option<&RawValue> {
        self.tune.as_ref().filter(|name| !name.text.is_empty() && !names::same(&name.text, "none"))
    }
}

/// Reads a tempo, in beats a minute.
pub fn tempo(text: &str) -> Result<f64> {
    number::within(text, 20.0..=400.0, "a tempo from 20 to 400 beats a minute")
}

/// Reads when the first beat comes, in seconds.
pub fn first_beat(text: &str) -> Result<Time> {
    number::within(text, 0.0..=3600.0, "a number of seconds from 0 to 3600").map(Time::from_seconds)
}
