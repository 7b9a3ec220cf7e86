//! Errors that have a place in a text file.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::Error;

/// A place in a text file. Lines and columns count from 1, and a column is a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's name.
    pub file: Arc<Path>,
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// What is wrong at some place in a file. An editor can point at it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Where it is.
    pub place: Place,
    /// What is wrong there.
    pub message: String,
    /// Advice that names a flag, and so follows the message only on a command line.
    pub tip: String,
}

impl Place {
    /// Makes an error into a fault at this place.
    pub fn blame(&self, error: Error) -> Error {
        let (message, tip) = super::message_and_tip(&error);
        Error::new(Fault { place: self.clone(), message, tip })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { place, message, tip } = self;
        write!(formatter, "{}: line {}: {message}{tip}", place.file.display(), place.line)
    }
}

impl std::error::Error for Fault {}
