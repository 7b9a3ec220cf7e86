//! What the model formats share: lines of numbers among comments.

use std::str::{FromStr, SplitAsciiWhitespace};

use anyhow::{Context, Error, Result, anyhow};
use glam::DVec3;

/// The lines that hold something, without their comments: `#` or `;` to the end of the line, and
/// `{` to `}` over any number of lines.
pub struct Lines<'a> {
    rest: &'a str,
    /// The line that `rest` starts in.
    upcoming: usize,
    /// The line last read.
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, upcoming: 1, number: 1 }
    }

    /// Runs a parser, and puts the number of the last line that it read on its error.
    pub fn parse<T>(text: &'a str, parser: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut lines = Self::new(text);
        parser(&mut lines).with_context(|| format!("line {}", lines.number))
    }

    /// The words of the next line, which must be there.
    pub fn expect(&mut self, what: &str) -> Result<SplitAsciiWhitespace<'a>> {
        self.next().map(words).with_context(|| format!("the file ends early; expected {what}"))
    }

    /// Takes text up to the first byte that `stops`.
    fn take_until(&mut self, stops: impl Fn(u8) -> bool) -> &'a str {
        let end = self.rest.bytes().position(stops).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let ends_line = |byte| matches!(byte, b'\n' | b'\r');
        let mut is_in_braces = false;
        loop {
            match self.rest.as_bytes() {
                [] => return None,
                [b'\r', b'\n', ..] => self.rest = &self.rest[1..],
                [b'\r' | b'\n', ..] => {
                    (self.rest, self.upcoming) = (&self.rest[1..], self.upcoming + 1)
                }
                [b'}', ..] if is_in_braces => (self.rest, is_in_braces) = (&self.rest[1..], false),
                _ if is_in_braces => _ = self.take_until(|byte| ends_line(byte) || byte == b'}'),
                [b'{', ..] => is_in_braces = true,
                [b'#' | b';', ..] => _ = self.take_until(ends_line),
                _ => {
                    let line = self.take_until(|byte| ends_line(byte) || b"#;{".contains(&byte));
                    if !line.trim_ascii().is_empty() {
                        self.number = self.upcoming;
                        return Some(line.trim_ascii());
                    }
                }
            }
        }
    }
}

pub fn words(line: &str) -> SplitAsciiWhitespace<'_> {
    line.split_ascii_whitespace()
}

/// An error for a word, or the lack of one, that should have been `what`.
pub fn unexpected(word: Option<&str>, what: &str) -> Error {
    match word {
        Some(word) => anyhow!("expected {what}, not `{:.24}`", word.escape_debug().to_string()),
        None => anyhow!("the line ends early; expected {what}"),
    }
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
    const LARGEST: f64 = 1e30;
    let number = word.and_then(|word| word.parse().ok()).filter(|n: &f64| n.abs() <= LARGEST);
    number.ok_or_else(|| unexpected(word, "a coordinate, such as -1.5"))
}

pub fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3> {
    Ok(DVec3::new(coordinate(words.next())?, coordinate(words.next())?, coordinate(words.next())?))
}
