//! What the command line says back.

use std::io::{ErrorKind, Write};

use anyhow::Result;

use crate::output::stderr;

/// Says which of these flags were given though they mean nothing `somewhere`.
pub fn note_unused(flags: &[(&str, bool)], somewhere: &str) {
    let given: Vec<_> = flags.iter().filter(|(_, given)| *given).map(|(name, _)| *name).collect();
    if !given.is_empty() {
        let verb = if given.len() == 1 { "has" } else { "have" };
        stderr::say(format!("{} {verb} no effect {somewhere}", given.join(" and ")));
    }
}

/// A reader that stops early, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
