//! Reading the numbers that people type.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Error, Result};
use toml_edit::Value;

use crate::error::UsageError;

/// A number in any spelling that a reel allows, such as `+44`, `1_000`, `1e3` or `0x10`.
pub fn parse<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.parse().ok().or_else(|| match text.parse().ok()? {
        Value::Integer(number) => number.value().to_string().parse().ok(),
        Value::Float(number) => number.value().to_string().parse().ok(),
        _ => None,
    })
}

/// A number in a range. `expected` ends the sentence "… isn't" for anything else.
pub fn within<T: FromStr + PartialOrd>(
    text: &str,
    range: RangeInclusive<T>,
    expected: &str,
) -> Result<T> {
    parse(text).filter(|number| range.contains(number)).ok_or_else(|| refusal(text, expected))
}

/// The error for a text that isn't the number `expected`.
pub fn refusal(text: &str, expected: &str) -> Error {
    let cure = if has_comma(text) { COMMA_CURE } else { "" };
    UsageError::error(format!("`{}` isn't {expected}{cure}", text.trim()))
}

/// What to tell someone whose number [has a comma](has_comma).
pub const COMMA_CURE: &str = "\nwrite numbers with a point and no comma, like 0.5 or 1000";

/// Whether a comma stands between digits, as in `0,5` or `1,000`.
pub fn has_comma(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_number_is_read() {
        for text in ["1000", " +1_000 ", "1e3", "0x3E8", "1000.0"] {
            assert_eq!((parse(text), parse(text)), (Some(1000_usize), Some(1000.0_f32)), "{text}");
        }
        assert_eq!(["0.5", "1,000", "ten"].map(parse::<usize>), [None; 3]);
    }
}
