//! A show as it was written, before any name in it has been looked up.

use anyhow::Result;
use mode13h_core::math::Time;
use mode13h_formats::parse::number;

use super::{Music, Slide, Transition};
use crate::effect::RawValue;

/// The keys of a reel file that aren't options.
pub const REEL_KEYS: [&str; 9] = [
    "version",
    "music",
    "bpm",
    "part",
    "effect",
    "seconds",
    "bars",
    "transition",
    "transition-seconds",
];

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// What every part has unless it says otherwise.
    pub settings: Vec<Setting>,
    pub timing: Timing,
    pub music: Music,
    pub parts: Vec<PartScript>,
    /// What had to be left out.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct PartScript {
    /// It is written as `--effect` takes it. A list stands for several parts.
    pub effect: RawValue,
    pub settings: Vec<Setting>,
    pub timing: Timing,
    pub slide: Option<Slide>,
}

/// How long a part lasts and how it comes in, where that was said.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub length: Option<Length>,
    pub transition: Option<Transition>,
    pub transition_length: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Fixed(Time),
    Bars(f64),
    /// The part lasts as long as the tune.
    Music,
}

impl Length {
    /// Reads what `seconds` says: a number, or `music`.
    pub fn in_seconds(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("music") {
            Ok(Self::Music)
        } else {
            part_length(text).map(Self::Fixed)
        }
    }
}

/// `KEY = VALUE` or `SCOPE.KEY = VALUE`, where the scope is an effect or a layer's label.
#[derive(Clone, Debug)]
pub struct Setting {
    pub scope: Option<String>,
    pub key: String,
    pub value: RawValue,
}

impl Script {
    /// The show that `--effect` asks for.
    pub fn of_effects(effects: &str) -> Self {
        let effect = RawValue::on_command_line(effects);
        let part =
            PartScript { effect, settings: Vec::new(), timing: Timing::default(), slide: None };
        Self { parts: vec![part], ..Self::default() }
    }
}

impl Timing {
    /// This timing, with what it leaves open taken from `weaker`.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            length: self.length.or(weaker.length),
            transition: self.transition.or(weaker.transition),
            transition_length: self.transition_length.or(weaker.transition_length),
        }
    }
}

impl Setting {
    /// `key` may be `SCOPE.KEY`.
    pub fn new(key: &str, value: RawValue) -> Self {
        let (scope, key) = key.split_once('.').map_or((None, key), |(a, b)| (Some(a.into()), b));
        Self { scope, key: key.into(), value }
    }

    /// `KEY` or `SCOPE.KEY`.
    pub fn full_key(&self) -> String {
        self.scope.as_ref().map_or(self.key.clone(), |scope| format!("{scope}.{}", self.key))
    }

    pub fn on_command_line(key: &str, value: &str) -> Self {
        Self::new(key, RawValue::on_command_line(value))
    }
}

/// Reads the length of a part, in bars.
pub fn bar_count(text: &str) -> Result<f64> {
    number::within(text, 0.25..=100_000.0, "a number of bars from 0.25 to 100000")
}

/// Reads the length of a part, in seconds.
pub fn part_length(text: &str) -> Result<Time> {
    const SHORTEST: f64 = 0.05;
    const LONGEST: f64 = 365.0 * 86_400.0;
    let expected = format!("a number of seconds from {SHORTEST} to a year");
    number::within(text, SHORTEST..=LONGEST, &expected).map(Time::from_seconds)
}
