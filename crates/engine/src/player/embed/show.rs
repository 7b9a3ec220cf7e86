//! What a session is to play.

use std::path::PathBuf;

use anyhow::Result;
use mode13h_core::math::Time;
use mode13h_formats::Source;
use mode13h_formats::parse::names;

use crate::effect::{Assets, Catalogue, RawValue};
use crate::player::Plan;
use crate::reel::{self, Overrides, Rules, Script, Setting, Shorthand};

/// A reel, the files that it may name, and any changes to it. It never reaches the disk.
///
/// Clones share the files and whatever has been loaded from them, so a show that was edited from a
/// clone is quick to [reload](super::Session::reload).
#[derive(Clone)]
pub struct Show {
    catalogue: Catalogue,
    assets: Assets,
    /// Without one, the demo's own reel plays.
    script: Option<Script>,
    overrides: Overrides,
}

impl Show {
    /// What the demo plays when nothing is asked for.
    pub fn new(catalogue: &Catalogue) -> Self {
        let assets = Assets::new(catalogue.files(), Source::memory(Vec::new()));
        Self { catalogue: *catalogue, assets, script: None, overrides: Overrides::default() }
    }

    /// Replaces its files with these, each a name and its bytes.
    #[must_use]
    pub fn with_files(self, files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let source = Source::memory(files.into_iter().collect());
        Self { assets: Assets::new(self.catalogue.files(), source), ..self }
    }

    /// Plays the text of a reel file. An error that has a place in it is a [`Fault`](crate::Fault).
    pub fn with_reel(self, text: &str) -> Result<Self> {
        Ok(Self { script: Some(self.read(text)?), ..self })
    }

    /// Sets an option, as `--set KEY=VALUE` does.
    #[must_use]
    pub fn with_option(mut self, key: &str, value: &str) -> Self {
        self.overrides.settings.push(Setting::on_command_line(key, value));
        self
    }

    /// Does what the command-line flag of this name does. It may be `effect`, `template`, `title`,
    /// `text`, `font`, `palette`, `picture`, `logo`, `model`, `music` or `view`.
    pub fn with_flag(mut self, name: &str, value: &str) -> Result<Self> {
        let given = RawValue::on_command_line(value);
        match name {
            "effect" => self.script = Some(Script::of_effects(value)),
            "template" => self.script = Some(self.read(self.catalogue.template(value)?.reel())?),
            "view" => self.overrides.view = Some(reel::view(value)?),
            _ => match names::choose(name, &Shorthand::NAMES)? {
                Shorthand::Music => self.overrides.music.tune = Some(given),
                flag => self.overrides.shorthands.push((flag, given)),
            },
        }
        Ok(self)
    }

    /// Leaves out the scenery and keeps index 0 clear, as `--transparent` does.
    #[must_use]
    pub fn transparent(mut self) -> Self {
        self.overrides.is_transparent = true;
        self
    }

    /// All that a session is made from.
    pub fn plan(&self) -> Result<Plan> {
        let script = match (&self.script, self.catalogue.reel()) {
            (Some(script), _) => script.clone(),
            (None, Some(text)) => self.read(text)?,
            (None, None) => Script::of_effects("all"),
        };
        Ok(Plan {
            catalogue: self.catalogue,
            assets: self.assets.clone(),
            script,
            overrides: self.overrides.clone(),
            rules: Rules::default(),
            seed: 0,
            start: Time::ZERO,
            is_live: true,
            allows_flashing: false,
        })
    }

    fn read(&self, text: &str) -> Result<Script> {
        Script::of_text(text, &self.catalogue)
    }
}
