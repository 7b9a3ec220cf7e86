//! Which music a show has.

use anyhow::Result;

use crate::effect::{Assets, Given, Location};
use crate::music::Soundtrack;
use crate::typed::{names, number};

/// What `music` and `bpm` say, where they were said.
#[derive(Clone, Debug, Default)]
pub struct Music {
    /// A built-in tune, a file, or `none`.
    pub tune: Option<Given>,
    pub bpm: Option<f64>,
}

impl Music {
    /// This choice, with what it leaves open taken from `weaker`. A tempo belongs to its tune, and
    /// isn't handed on to another.
    pub fn or(&self, weaker: &Self) -> Self {
        match self.tune {
            Some(_) if weaker.tune.is_some() => self.clone(),
            _ => Self {
                tune: self.tune.clone().or(weaker.tune.clone()),
                bpm: self.bpm.or(weaker.bpm),
            },
        }
    }

    pub fn load(&self, assets: &Assets, warnings: &mut Vec<String>) -> Result<Soundtrack> {
        let load = |name: &Given| assets.tune(name).map_err(|error| name.origin.blame(error));
        let tune = self.named().map(load).transpose()?;
        let has_score = tune.as_ref().is_some_and(|tune| tune.score().is_some());
        if has_score && self.bpm.is_some() {
            warnings.push("bpm has no effect on a module, which has its own beat".into());
        }
        Ok(Soundtrack::new(tune, self.bpm.filter(|_| !has_score)))
    }

    /// The tune by a name that finds it from any folder.
    pub fn full_name(&self, assets: &Assets) -> Result<Option<String>> {
        let Some(name) = self.named() else { return Ok(None) };
        Ok(Some(match assets.locate("music", name)? {
            Location::Disk(path) => std::path::absolute(path)?.to_string_lossy().into(),
            Location::BuiltIn(_) => name.text.to_string(),
        }))
    }

    fn named(&self) -> Option<&Given> {
        self.tune.as_ref().filter(|name| !name.text.is_empty() && !names::same(&name.text, "none"))
    }
}

/// Reads a tempo, in beats a minute.
pub fn tempo(text: &str) -> Result<f64> {
    number::within(text, 20.0..=400.0, "a tempo from 20 to 400 beats a minute")
}
