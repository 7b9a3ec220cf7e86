//! Options that are numbers within a range.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;
use mode13h_formats::error::UsageError;
use mode13h_formats::parse::number;
use mode13h_script::Motion;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;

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
    freedom: Freedom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Freedom {
    Fixed,
    Moves,
    Turns,
}

impl<T: Copy> Ranged<T> {
    /// Declares the option.
    pub const fn new(
        name: &'static str,
        default: T,
        range: RangeInclusive<T>,
        help: &'static str,
    ) -> Self {
        let (low, high) = (*range.start(), *range.end());
        Self { name, default, low, high, help, freedom: Freedom::Fixed }
    }

    /// The same option with another default.
    #[must_use]
    pub const fn with_default(self, default: T) -> Self {
        Self { default, ..self }
    }
}

impl Number {
    /// Declares an angle in degrees, which may move. It arrives wrapped to between -180 and 180.
    pub const fn degrees(name: &'static str, default: f32, help: &'static str) -> Self {
        Self { freedom: Freedom::Turns, ..Self::new(name, default, -180.0..=180.0, help) }
    }

    /// Lets keys and formulas move it. The effect then reads it through a
    /// [`Dial`](crate::effect::Dial).
    #[must_use]
    pub const fn movable(self) -> Self {
        match self.freedom {
            Freedom::Fixed => Self { freedom: Freedom::Moves, ..self },
            Freedom::Moves | Freedom::Turns => self,
        }
    }
}

impl<T: Display + FromStr + Sync> Declared for Ranged<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let kind = if is_whole::<T>() { Kind::Count } else { Kind::Number };
        let kind = kind(self.low.to_string(), self.high.to_string());
        let default = self.default.to_string();
        let info = OptionInfo { name: self.name, help: self.help, default, kind };
        vec![match self.freedom {
            Freedom::Fixed => info,
            Freedom::Moves => info.moving(false),
            Freedom::Turns => info.moving(true),
        }]
    }
}

impl<T: Copy + Display + FromStr + PartialOrd + Sync> OptionType for Ranged<T> {
    type Value = T;

    fn read(&self, values: &Values) -> Result<T> {
        values.read(self.name, |given| match values.kind(self.name) {
            Some(Kind::Dial(travel, _)) => self.fixed(&travel.at_rest(&given.text)?.to_string()),
            _ => self.fixed(&given.text),
        })
    }
}

impl<T: Copy + Display + FromStr + PartialOrd> Ranged<T> {
    fn fixed(&self, text: &str) -> Result<T> {
        let Self { low, high, .. } = *self;
        let whole = if is_whole::<T>() { "whole " } else { "" };
        let expected = format!("a {whole}number from {low} to {high}");
        if number::parse::<f64>(text).is_none() && text.parse::<Motion>().is_ok() {
            return Err(UsageError::error(format!(
                "it is read once, so it can't move; give {expected}\n--list marks the options that can move"
            )));
        }
        number::within(text, low..=high, &expected)
    }
}

fn is_whole<T: FromStr>() -> bool {
    "0.5".parse::<T>().is_err()
}
