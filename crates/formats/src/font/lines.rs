//! What the fonts that are text share: errors that have a place.

use anyhow::Error;

use crate::File;
use crate::error::Place;

/// Makes an error into a fault at the first word of a line of `text`, which is the file's.
pub fn blame(file: &File, text: &str, line: usize, error: Error) -> Error {
    let whole = text.lines().nth(line - 1).unwrap_or_default();
    let column = 1 + whole.chars().take_while(|character| character.is_whitespace()).count();
    Place { file: file.path().into(), line, column }.blame(error)
}
