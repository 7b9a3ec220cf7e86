//! Options that are text.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;
use crate::fault::Mistake;
use crate::formats::text::{MOST_BYTES, with_plain_line_ends};

/// An option that is text, of up to 1 MB. It arrives with accents composed, tabs as spaces, and no
/// control character but `\n`.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    name: &'static str,
    default: &'static str,
    help: &'static str,
    check: Option<fn(&str) -> Result<()>>,
}

impl Text {
    /// Declares words for the screen. The user is warned of characters that the font lacks.
    pub const fn new(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, default, help, check: None }
    }

    /// The same option with another default.
    #[must_use]
    pub const fn with_default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// Makes it instructions rather than words: `check` can refuse them before anything plays.
    #[must_use]
    pub const fn checked_by(self, check: fn(&str) -> Result<()>) -> Self {
        Self { check: Some(check), ..self }
    }
}

impl Declared for Text {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let default = self.default.into();
        vec![OptionInfo { name: self.name, help: self.help, default, kind: Kind::Text }]
    }

    fn words(&self, values: &Values) -> Option<String> {
        self.read(values).ok().filter(|_| self.check.is_none())
    }
}

impl OptionType for Text {
    type Value = String;

    fn read(&self, values: &Values) -> Result<String> {
        values.read(self.name, |given| {
            ensure!(given.text.len() <= MOST_BYTES, "the text is over the limit of 1 MB");
            let text = tidy(&given.text);
            if let Some(check) = self.check {
                check(&text).map_err(|error| Mistake::error(format!("{error:#}")))?;
            }
            Ok(text)
        })
    }
}

fn tidy(text: &str) -> String {
    let text = with_plain_line_ends(text).replace('\t', " ");
    text.nfc().filter(|&character| character == '\n' || !character.is_control()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_arrives_tidy() {
        assert_eq!(super::tidy("Cafe\u{301}\tau\r\nlait\x07"), "Café au\nlait");
    }
}
