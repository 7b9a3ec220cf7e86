//! A value as it was written, and where.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Error;
use mode13h_formats::error::Place;
use mode13h_script::ParseError;

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An option's declaration.
    Default,
    /// A flag, or the program on behalf of one.
    CommandLine,
    /// A reel file.
    Reel(Place),
}

impl Origin {
    /// Points an error at its line. It is then a fault of the file, and no longer a mistake in usage.
    pub fn blame(&self, error: Error) -> Error {
        match self {
            Self::Reel(place) => match error.downcast_ref::<ParseError>() {
                Some(&ParseError { line: 0, column, .. }) => {
                    Place { column: place.column + column, ..place.clone() }
                }
                Some(&ParseError { line, column, .. }) => {
                    Place { line: place.line + line, column: column + 1, ..place.clone() }
                }
                None => place.clone(),
            }
            .blame(error),
            Self::Default | Self::CommandLine => error,
        }
    }
}

/// A value as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawValue {
    /// What was typed.
    pub text: Arc<str>,
    /// Where an error in it is reported.
    pub origin: Origin,
    /// The setting that gave it to a layer. A default has none.
    pub address: Option<Arc<Address>>,
}

/// Where a key is written, or would be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// Which `[[part]]`, from 0, unless it holds for all of them.
    pub part: Option<usize>,
    /// The effect or label before the dot.
    pub scope: Option<String>,
    /// The key itself.
    pub key: String,
}

impl RawValue {
    /// A value that comes from no file.
    pub fn on_command_line(text: &str) -> Self {
        Self { origin: Origin::CommandLine, ..text.into() }
    }

    /// The text as a path: in a reel file, one that is relative to that file.
    pub fn path(&self) -> PathBuf {
        match &self.origin {
            Origin::Reel(place) => place.file.with_file_name(&*self.text),
            Origin::Default | Origin::CommandLine => PathBuf::from(&*self.text),
        }
    }
}

impl From<&str> for RawValue {
    fn from(text: &str) -> Self {
        Self { text: text.into(), origin: Origin::Default, address: None }
    }
}
