//! The contexts that say which effect and which option an error is about.

use std::fmt;

use anyhow::Error;

#[derive(Debug)]
pub struct EffectName(pub &'static str);

#[derive(Debug)]
pub struct OptionName(pub String);

/// An error's message without those names, which mean nothing to someone who only named a file.
pub fn without_names(error: &Error) -> String {
    let names = usize::from(error.is::<EffectName>()) + usize::from(error.is::<OptionName>());
    error.chain().skip(names).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

impl fmt::Display for EffectName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl fmt::Display for OptionName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
