//! Wrong usage.

use std::fmt;

use anyhow::Error;

/// An error in what was asked for, such as a misspelt name, as opposed to a failure to do it.
#[derive(Debug)]
pub struct UsageError(String);

impl UsageError {
    pub fn error(message: impl Into<String>) -> Error {
        Error::new(Self(message.into()))
    }
}

impl fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}
