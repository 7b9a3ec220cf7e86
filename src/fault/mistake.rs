//! Wrong usage.

use std::fmt;

use anyhow::Error;

/// An error in what was asked for, such as a misspelt name, as opposed to a failure to do it.
#[derive(Debug)]
pub struct Mistake(String);

impl Mistake {
    pub fn error(message: impl Into<String>) -> Error {
        Error::new(Self(message.into()))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Mistake {}
