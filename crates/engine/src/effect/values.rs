//! The values of one layer's options, as text.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;
use mode13h_core::vga::Viewport;
use mode13h_formats::error::OptionName;
use mode13h_formats::parse::{names, number};
use mode13h_script::replace_percentages;

use super::given::{Origin, RawValue};
use super::option::{Kind, OptionInfo};
use super::{Assets, DialRange};

/// A value for every option of an effect.
#[derive(Clone)]
pub struct Values {
    options: Arc<[OptionInfo]>,
    values: BTreeMap<&'static str, RawValue>,
    assets: Assets,
    /// What a percentage in `x` or `y` is a share of.
    pub(crate) view: Viewport,
}

impl Values {
    pub(crate) fn defaults(options: Vec<OptionInfo>, assets: Assets) -> Self {
        let values = options.iter().map(|o| (o.name(), o.default().into())).collect();
        Self { options: options.into(), values, assets, view: Viewport::WHOLE }
    }

    /// What sort of value an option takes.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.options.iter().find(|option| option.name() == name).map(OptionInfo::kind)
    }

    /// The options that can move, each with its range.
    pub(crate) fn dials(&self) -> impl Iterator<Item = (&'static str, DialRange)> {
        self.options.iter().filter_map(|option| match option.kind() {
            Kind::Dial(travel) => Some((option.name(), *travel)),
            _ => None,
        })
    }

    pub fn set(&mut self, name: &'static str, value: RawValue) {
        self.values.insert(name, value);
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.values.keys().copied()
    }

    /// An option's value.
    pub(crate) fn get(&self, name: &str) -> Option<&RawValue> {
        self.values.get(name)
    }

    /// An option's value, unless that is its default.
    pub(crate) fn given(&self, name: &str) -> Option<&RawValue> {
        self.values.get(name).filter(|value| value.origin != Origin::Default)
    }

    /// The values that aren't defaults.
    pub fn changed(&self) -> impl Iterator<Item = (&'static str, &RawValue)> {
        self.all().filter(|(_, value)| value.origin != Origin::Default)
    }

    pub(crate) fn unchanged(&self) -> impl Iterator<Item = (&'static str, &RawValue)> {
        self.all().filter(|(_, value)| value.origin == Origin::Default)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'static str, &RawValue)> {
        self.values.iter().map(|(&name, value)| (name, value))
    }

    pub fn options(&self) -> &[OptionInfo] {
        &self.options
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Like [`read`](Self::read), for an option that may be left empty.
    pub(crate) fn read_if_given<T>(
        &self,
        name: &str,
        read: impl FnOnce(&RawValue) -> Result<T>,
    ) -> Result<Option<T>> {
        self.read(name, |given| (!given.text.is_empty()).then(|| read(given)).transpose())
    }

    /// Interprets an option's value; an error says which option it was, and on which line.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(&RawValue) -> Result<T>) -> Result<T> {
        let undeclared = || format!("the option `{name}` is missing from `with_options`");
        let value = self.values.get(name).with_context(undeclared)?;
        let in_pixels = axis_of(name).map(|axis| self.in_pixels(value, axis));
        read(in_pixels.as_ref().unwrap_or(value))
            .map_err(|error| value.origin.blame(error.context(OptionName(name.into()))))
    }

    /// Percentages are kept as they were written until now, so that a printed reel suits any view.
    fn in_pixels(&self, value: &RawValue, axis: usize) -> RawValue {
        let place = |percent: f32| self.view.at(Vec2::splat(percent / 100.0))[axis].round();
        // A place before the view's edge has a sign, which belongs to the percentage.
        let text = match value.text.trim().strip_suffix('%').and_then(number::parse) {
            Some(percent) => place(percent).to_string(),
            None => replace_percentages(&value.text, place),
        };
        RawValue { text: text.into(), ..value.clone() }
    }
}

/// 0 for the option `x`, and 1 for `y`.
pub(crate) fn axis_of(option: &str) -> Option<usize> {
    ["x", "y"].iter().position(|name| names::same(name, option))
}
