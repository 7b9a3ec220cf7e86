//! An effect's entry in the catalogue.

use anyhow::Result;

use super::option::sealed::Declared;
use super::option::{AnyOption, OptionInfo, SIZE, X, Y};
use super::{Effect, Setup};

/// An effect's name, options and keys, and the way to make it.
#[derive(Clone, Copy)]
pub struct Definition {
    name: &'static str,
    summary: &'static str,
    make: fn(&Setup) -> Result<Box<dyn Effect>>,
    options: &'static [&'static dyn AnyOption],
    keys: &'static [(char, &'static str)],
    controls: &'static [(&'static str, &'static str)],
    takes_typing: bool,
}

impl Definition {
    /// The effect `E`, under a name in lower case with dashes, with a one-line summary.
    pub const fn new<E: Effect>(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            make: |setup| Ok(Box::new(E::new(setup)?)),
            options: &[],
            keys: &[],
            controls: &[],
            takes_typing: false,
        }
    }

    /// Declares its options. Flags, reel files and `--list` all go by this list.
    ///
    /// Every effect has [`X`], [`Y`] and [`SIZE`]. One that lists them places itself; otherwise its
    /// finished picture is moved and stretched.
    #[must_use]
    pub const fn with_options(self, options: &'static [&'static dyn AnyOption]) -> Self {
        Self { options, ..self }
    }

    /// Claims printable keys, in lower case, each with a few words for the help screen. Space and
    /// the player's own keys can't be claimed.
    #[must_use]
    pub const fn with_keys(self, keys: &'static [(char, &'static str)]) -> Self {
        Self { keys, ..self }
    }

    /// Adds lines to the help screen for what needs no claim, such as `("Drag", "move it")`.
    #[must_use]
    pub const fn with_controls(self, controls: &'static [(&'static str, &'static str)]) -> Self {
        Self { controls, ..self }
    }

    /// Lets Enter hand it the whole keyboard, until Esc.
    #[must_use]
    pub const fn with_typing(self) -> Self {
        Self { takes_typing: true, ..self }
    }

    /// The name that `--effect` takes.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it shows, in a line.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Every option that it takes.
    pub fn options(&self) -> Vec<OptionInfo> {
        // Two pictures share the options that come with them.
        let mut seen = std::collections::BTreeSet::new();
        let infos = self.declared().flat_map(|option| option.infos());
        infos.filter(|info| seen.insert(info.name())).collect()
    }

    /// Its own options, then the placement that it leaves to the reel.
    pub(crate) fn declared(&self) -> impl Iterator<Item = &'static dyn AnyOption> {
        let placement = [&X, &Y, &SIZE].into_iter().filter(|option| !self.handles(option.name()));
        self.options.iter().copied().chain(placement.map(|option| option as &dyn AnyOption))
    }

    /// Whether the effect reads this option itself.
    pub(crate) fn handles(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.name() == name)
    }

    pub(crate) fn make(&self, setup: &Setup) -> Result<Box<dyn Effect>> {
        (self.make)(setup)
    }

    pub(crate) fn keys(&self) -> &'static [(char, &'static str)] {
        self.keys
    }

    pub(crate) fn controls(&self) -> &'static [(&'static str, &'static str)] {
        self.controls
    }

    pub(crate) fn takes_typing(&self) -> bool {
        self.takes_typing
    }
}
