//! Options that are text.

use anyhow::{Result, ensure};
use mode13h_formats::error::UsageError;
use mode13h_formats::parse::words;
use mode13h_formats::text::{MAX_BYTES, with_plain_line_ends};

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;

/// An option that is text, of up to 1 MB. It arrives with accents composed, tabs as spaces, no
/// control character but `\n`, no colour codes of a terminal, and one character for each emoji.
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
            ensure!(given.text.len() <= MAX_BYTES, "the text is over the limit of 1 MB");
            let text = words::tidy(&with_plain_line_ends(&given.text));
            if let Some(check) = self.check {
                check(&text).map_err(|error| UsageError::error(format!("{error:#}")))?;
            }
            Ok(text)
        })
    }
}
