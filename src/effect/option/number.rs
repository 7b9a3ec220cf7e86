//! Options that are numbers within a range.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;
use crate::typed::number;

/// An option that is any number within a range.
pub type Number = Ranged<f32>;
/// An option that is a whole number within a range.
pub type Count = Ranged<usize>;

/// A [`Number`] or a [`Count`].
#[derive(Clone, Copy, Debug)]
pub struct Ranged<T> {
    name: &'static str,
    default: T,
    low: T,
    high: T,
    help: &'static str,
}

impl<T: Copy> Ranged<T> {
    /// Declares the option.
    pub const fn new(
        name: &'static str,
        default: T,
        range: RangeInclusive<T>,
        help: &'static str,
    ) -> Self {
        Self { name, default, low: *range.start(), high: *range.end(), help }
    }

    /// The same option with another default.
    #[must_use]
    pub const fn with_default(self, default: T) -> Self {
        Self { default, ..self }
    }
}

impl<T: Display + Sync> Declared for Ranged<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let kind = Kind::Number(self.low.to_string(), self.high.to_string());
        vec![OptionInfo {
            name: self.name,
            help: self.help,
            default: self.default.to_string(),
            kind,
        }]
    }
}

impl<T: Copy + Display + FromStr + PartialOrd + Sync> OptionType for Ranged<T> {
    type Value = T;

    fn read(&self, values: &Values) -> Result<T> {
        values.read(self.name, |given| {
            let Self { low, high, .. } = *self;
            let whole = if "0.5".parse::<T>().is_ok() { "" } else { "whole " };
            number::within(
                &given.text,
                low..=high,
                &format!("a {whole}number from {low} to {high}"),
            )
        })
    }
}
