//! The values of one layer's options, as text.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Assets;
use super::given::{Given, Origin};
use super::option::{Kind, OptionInfo, Travel};
use crate::fault::OptionName;

/// A value for every option of an effect.
#[derive(Clone)]
pub struct Values {
    options: Arc<[OptionInfo]>,
    values: BTreeMap<&'static str, Given>,
    assets: Assets,
}

impl Values {
    pub(crate) fn defaults(options: Vec<OptionInfo>, assets: Assets) -> Self {
        let values = options.iter().map(|o| (o.name(), o.default().into())).collect();
        Self { options: options.into(), values, assets }
    }

    /// What sort of value an option takes.
    pub(crate) fn kind(&self, name: &str) -> Option<&Kind> {
        self.options.iter().find(|option| option.name() == name).map(OptionInfo::kind)
    }

    /// The options that can move, each with its range.
    pub(crate) fn travels(&self) -> impl Iterator<Item = (&'static str, Travel)> {
        self.options.iter().filter_map(|option| match option.kind() {
            Kind::Dial(travel, _) => Some((option.name(), *travel)),
            _ => None,
        })
    }

    /// A movable option's value for an effect that reads it once: its default if it does move.
    pub(crate) fn at_rest(&self, name: &str) -> Result<f32> {
        let travel = self.travels().find_map(|(its, travel)| (its == name).then_some(travel));
        let travel = travel.with_context(|| format!("the option `{name}` can't move"))?;
        self.read(name, |given| travel.at_rest(&given.text))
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

    pub(crate) fn all(&self) -> impl Iterator<Item = (&'static str, &Given)> {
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
        read(value).map_err(|error| value.origin.blame(error.context(OptionName(name.into()))))
    }
}
