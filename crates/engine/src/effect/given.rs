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
    CommandLine,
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
    pub text: Arc<str>,
    pub origin: Origin,
}

impl RawValue {
    pub fn on_command_line(text: &str) -> Self {
        Self { text: text.into(), origin: Origin::CommandLine }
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
        Self { text: text.into(), origin: Origin::Default }
    }
}
