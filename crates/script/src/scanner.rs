//! The lexer: takes numbers, words and signs from the front of a text, and points at what is wrong.

use std::fmt;

use anyhow::{Error, Result, ensure};
use mode13h_formats::error::UsageError;
use mode13h_formats::parse::number;

/// The longest text, in characters.
pub const MAX_LENGTH: usize = 4000;
/// How many characters are quoted on either side of an error.
const QUOTED: usize = 30;

/// The place of a syntax error in a moving value.
#[derive(Debug)]
pub struct ParseError {
    /// How many characters come before it.
    pub(crate) offset: usize,
    /// Its line in the string, from 0.
    pub line: usize,
    /// Its place in that line, from 0.
    pub column: usize,
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "at character {}", self.offset + 1)
    }
}

/// A place in a text. It never rests on white space.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let too_long =
            || UsageError::error(format!("it is over the limit of {MAX_LENGTH} characters"));
        ensure!(text.chars().nth(MAX_LENGTH).is_none(), too_long());
        Ok(Self { text, rest: text.trim_start() })
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether nothing but white space comes between the last line break and here.
    pub fn starts_a_line(&self) -> bool {
        let before = self.before();
        before[before.trim_end().len()..].contains('\n')
    }

    pub fn is_at(&self, sign: &str) -> bool {
        self.rest.starts_with(sign)
    }

    /// Whether a `%` touches the number before it and nothing after, and so isn't a remainder.
    pub fn is_at_percent_sign(&self) -> bool {
        let is_operand = |character: char| character.is_alphanumeric() || "(.".contains(character);
        let touches = !self.before().ends_with(char::is_whitespace);
        touches && self.rest.strip_prefix('%').is_some_and(|after| !after.starts_with(is_operand))
    }

    pub fn is_at_word(&self) -> bool {
        self.rest.starts_with(char::is_alphabetic)
    }

    pub fn eat(&mut self, sign: &str) -> bool {
        self.is_at(sign) && !self.take(sign.len()).is_empty()
    }

    pub fn eat_word(&mut self, expected: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.word().is_some_and(|word| word.eq_ignore_ascii_case(expected));
        *self = if is_next { ahead } else { *self };
        is_next
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let after = self.rest.trim_start_matches(char::is_alphanumeric);
        self.is_at_word().then(|| self.take(self.rest.len() - after.len()))
    }

    /// A number without a sign, such as `12`, `.5` or `1e-3`.
    pub fn number(&mut self) -> Option<f64> {
        let is_digit = |character: char| character.is_ascii_digit();
        let after =
            self.rest.trim_start_matches(|character| is_digit(character) || character == '.');
        let exponent =
            after.strip_prefix(['e', 'E']).map(|e| e.strip_prefix(['+', '-']).unwrap_or(e));
        let after = match exponent {
            Some(digits) if digits.starts_with(is_digit) => digits.trim_start_matches(is_digit),
            _ => after,
        };
        let length = self.rest.len() - after.len();
        self.rest[..length].parse().ok().inspect(|_| _ = self.take(length))
    }

    /// An error that quotes the text, with a mark under this place.
    pub fn error(&self, problem: impl fmt::Display) -> Error {
        let flat = |character: char| if character.is_whitespace() { ' ' } else { character };
        let offset = self.before().chars().count();
        let hidden = offset.saturating_sub(QUOTED);
        let near: String = self.text.chars().map(flat).take(offset + QUOTED).skip(hidden).collect();
        let mark = " ".repeat(offset - hidden);
        let beside: String =
            self.text.chars().take(offset + 2).skip(offset.saturating_sub(2)).collect();
        let advice = if number::has_comma(&beside) { number::COMMA_CURE } else { "" };
        let line = self.before().matches('\n').count();
        let column = self.before().chars().rev().take_while(|&character| character != '\n').count();
        UsageError::error(format!("{problem}\n  {near}\n  {mark}^{advice}")).context(ParseError {
            offset,
            line,
            column,
        })
    }

    fn before(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }
}

/// Replaces each percentage that is a value, and not a keyframe's time or the left of a remainder.
/// Its sign touches its number, and is followed by no colon, digit, name or bracket.
pub fn replace_percentages(text: &str, mut value: impl FnMut(f32) -> f32) -> String {
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('%') {
        let kept = before
            .trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
        let is_value = !after.trim_start().starts_with(':')
            && !after.starts_with(|character: char| {
                character.is_alphanumeric() || "(.".contains(character)
            });
        match before[kept.len()..].parse().ok().filter(|_| is_value) {
            Some(percent) => replaced.extend([kept, &value(percent).to_string()]),
            None => replaced.extend([before, "%"]),
        }
        rest = after;
    }
    replaced + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_remainders_are_left_alone() {
        let doubled = |text| replace_percentages(text, |percent| 2.0 * percent);
        assert_eq!(doubled("0: 10%, 90% : 2.5% smooth"), "0: 20, 90% : 5 smooth");
        assert_eq!(doubled("(50%) + 7%4 + t % 2 + 9%(t)"), "(100) + 7%4 + t % 2 + 9%(t)");
    }
}
