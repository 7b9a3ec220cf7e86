//! Wrong usage.

use std::fmt;

use anyhow::Error;

/// An error in what was asked for, such as a misspelt name, as opposed to a failure to do it.
#[derive(Debug)]
pub struct UsageError {
    message: String,
    tip: String,
}

impl UsageError {
    /// Makes one.
    pub fn error(message: impl Into<String>) -> Error {
        Self::with_tip(message, "")
    }

    /// The `tip` follows the message, but only on a command line, since it names a flag.
    pub fn with_tip(message: impl Into<String>, tip: impl Into<String>) -> Error {
        Error::new(Self { message: message.into(), tip: tip.into() })
    }
}

/// An error's whole message, and apart from that the tip that ends it on a command line.
pub fn message_and_tip(error: &Error) -> (String, String) {
    let of_usage = error.downcast_ref::<UsageError>().map(|it| &it.tip);
    let tip = of_usage.or(error.downcast_ref::<super::Fault>().map(|it| &it.tip));
    let (whole, tip) = (format!("{error:#}"), tip.cloned().unwrap_or_default());
    (whole.strip_suffix(&tip).unwrap_or(&whole).into(), tip)
}

impl fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.message, self.tip)
    }
}

impl std::error::Error for UsageError {}
