//! The range that a moving number is kept within.

use anyhow::Result;
use mode13h_formats::parse::number;
use mode13h_script::Motion;

/// The range that a moving number is clamped to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DialRange {
    /// What stands in for a value that isn't a number.
    pub default: f32,
    /// The lowest value.
    pub low: f32,
    /// The highest value.
    pub high: f32,
    /// Whether a value that passes one end comes back in at the other, as an angle does.
    pub wraps: bool,
}

impl DialRange {
    /// Reads a number, keys or a formula. A plain number outside the range is a mistake.
    pub(crate) fn motion(&self, text: &str) -> Result<Motion> {
        let Self { low, high, wraps, .. } = *self;
        let refusal = || number::refusal(text, &format!("a number from {low} to {high}"));
        match number::parse::<f32>(text) {
            Some(number) if (low..=high).contains(&number) || (wraps && number.is_finite()) => {
                Ok(Motion::constant(number.into()))
            }
            Some(_) => Err(refusal()),
            None if text.trim().is_empty() => Err(refusal()),
            None => text.parse(),
        }
    }

    /// The value for one who reads it once: the default, if it moves.
    pub(crate) fn at_rest(&self, text: &str) -> Result<f32> {
        Ok(self.motion(text)?.as_constant().map_or(self.default, |value| self.hold(value)))
    }

    /// Brings a value into the range. What isn't a number becomes the default.
    pub(crate) fn hold(&self, value: f64) -> f32 {
        let (low, high) = (f64::from(self.low), f64::from(self.high));
        let held = if self.wraps && !(low..=high).contains(&value) {
            low + (value - low).rem_euclid(high - low)
        } else {
            value
        };
        if held.is_nan() { self.default } else { held.max(low).min(high) as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_clamped_and_angles_wrap() {
        let plain = DialRange { default: 7.0, low: -180.0, high: 180.0, wraps: false };
        let values = [180.0, 450.0, -190.0, f64::INFINITY, f64::NAN];
        assert_eq!(values.map(|value| plain.hold(value)), [180.0, 180.0, -180.0, 180.0, 7.0]);
        let angle = DialRange { wraps: true, ..plain };
        assert_eq!(values.map(|value| angle.hold(value)), [180.0, 90.0, 170.0, 7.0, 7.0]);
    }
}
