//! The values of one layer's options, as text, and where each came from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error, Result};

use super::option::{Kind, OptionInfo};
use super::{Assets, Definition};
use crate::fault::Place;

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An option's declaration.
    Default,
    CommandLine,
    Reel(Place),
}

impl Origin {
    /// Points an error at its line. It is then a fault of the file, and no longer a mistake in usage.
    pub fn blame(&self, error: Error) -> Error {
        match self {
            Self::Reel(place) => place.blame(error),
            Self::Default | Self::CommandLine => error,
        }
    }
}

/// A value as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Given {
    pub text: Arc<str>,
    pub origin: Origin,
}

impl Given {
    pub fn on_command_line(text: &str) -> Self {
        Self { text: text.into(), origin: Origin::CommandLine }
    }

    /// The text as a path: in a reel file, one that is relative to that file.
    pub fn path(&self) -> PathBuf {
        match &self.origin {
            Origin::Reel(place) => place.file.with_file_name(&*self.text),
            Origin::Default | Origin::CommandLine => PathBuf::from(&*self.text),
        }
    }
}

impl From<&str> for Given {
    fn from(text: &str) -> Self {
        Self { text: text.into(), origin: Origin::Default }
    }
}

/// A value for every option of an effect.
#[derive(Clone)]
pub struct Values {
    options: Arc<[OptionInfo]>,
    values: BTreeMap<&'static str, Given>,
    assets: Assets,
}

impl Values {
    pub(crate) fn defaults(definition: &Definition, assets: Assets) -> Self {
        let options = definition.options();
        let values = options.iter().map(|o| (o.name(), o.default().into())).collect();
        Self { options: options.into(), values, assets }
    }

    /// What sort of value an option takes.
    pub(crate) fn kind(&self, name: &str) -> Option<&Kind> {
        self.options.iter().find(|option| option.name() == name).map(OptionInfo::kind)
    }

    pub(crate) fn set(&mut self, name: &'static str, value: Given) {
        self.values.insert(name, value);
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.values.keys().copied()
    }

    /// An option's value, unless that is its default.
    pub(crate) fn given(&self, name: &str) -> Option<&Given> {
        self.values.get(name).filter(|value| value.origin != Origin::Default)
    }

    /// The values that aren't defaults.
    pub(crate) fn changed(&self) -> impl Iterator<Item = (&'static str, &Given)> {
        self.all().filter(|(_, value)| value.origin != Origin::Default)
    }

    pub(crate) fn unchanged(&self) -> impl Iterator<Item = (&'static str, &Given)> {
        self.all().filter(|(_, value)| value.origin == Origin::Default)
    }

    fn all(&self) -> impl Iterator<Item = (&'static str, &Given)> {
        self.values.iter().map(|(&name, value)| (name, value))
    }

    pub(crate) fn options(&self) -> &[OptionInfo] {
        &self.options
    }

    pub(crate) fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Like [`read`](Self::read), for an option that may be left empty.
    pub(crate) fn read_if_given<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Given) -> Result<T>,
    ) -> Result<Option<T>> {
        self.read(name, |given| (!given.text.is_empty()).then(|| read(given)).transpose())
    }

    /// Interprets an option's value; an error says which option it was, and on which line.
    pub(crate) fn read<T>(&self, name: &str, read: impl FnOnce(&Given) -> Result<T>) -> Result<T> {
        let undeclared = || format!("the option `{name}` is missing from `with_options`");
        let value = self.values.get(name).with_context(undeclared)?;
        read(value).map_err(|error| value.origin.blame(error.context(name.to_owned())))
    }
}
