//! What the command line says back.

use std::io::{ErrorKind, Write};

use anyhow::Result;

/// A reader that stops early, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
