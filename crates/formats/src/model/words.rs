//! Numbers from the words of a line, and errors that say which word was wrong.

use std::fmt;
use std::str::{FromStr, SplitAsciiWhitespace};

use anyhow::{Error, Result, anyhow};
use glam::DVec3;

/// A coordinate beyond this would overflow in the arithmetic that follows.
pub const FARTHEST: f64 = 1e30;

/// An error that one word of a line is to blame for.
#[derive(Debug)]
pub struct BadWord {
    word: String,
    message: String,
}

impl BadWord {
    pub fn error(word: &str, message: String) -> Error {
        Error::new(Self { word: word.into(), message })
    }

    /// How many bytes of a line come before the first such word in it.
    pub fn offset_in(&self, line: &str) -> Option<usize> {
        let mut offset = 0;
        for word in line.split([' ', '\t', '/']) {
            if word == self.word {
                return Some(offset);
            }
            offset += word.len() + 1;
        }
        None
    }
}

impl fmt::Display for BadWord {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for BadWord {}

pub fn words(line: &str) -> SplitAsciiWhitespace<'_> {
    line.split_ascii_whitespace()
}

/// Splits a line after its first word.
pub fn first_and_rest(line: &str) -> (&str, &str) {
    let (first, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (first, rest.trim_ascii())
}

/// An error for a word, or the lack of one, that should have been `what`.
pub fn unexpected(word: Option<&str>, what: &str) -> Error {
    let Some(word) = word else { return anyhow!("the line ends early; expected {what}") };
    BadWord::error(word, format!("expected {what}, not `{:.24}`", word.escape_debug().to_string()))
}

pub fn whole<T: FromStr>(word: Option<&str>, what: &str) -> Result<T> {
    word.and_then(|word| word.parse().ok()).ok_or_else(|| unexpected(word, what))
}

/// A number in decimal, or in hexadecimal after `0x`, and whether it was the latter.
pub fn code(word: &str) -> Option<(u32, bool)> {
    match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
        Some(digits) => Some((u32::from_str_radix(digits, 16).ok()?, true)),
        None => Some((word.parse().ok()?, false)),
    }
}

pub fn coordinate(word: Option<&str>) -> Result<f64> {
    let number = word.and_then(|word| word.parse().ok()).filter(|n: &f64| n.abs() <= FARTHEST);
    number.ok_or_else(|| unexpected(word, "a coordinate, such as -1.5"))
}

pub fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3> {
    Ok(DVec3::new(coordinate(words.next())?, coordinate(words.next())?, coordinate(words.next())?))
}
