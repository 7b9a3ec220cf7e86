//! What the text palettes share: lines, comments, and errors that point at a word.

use anyhow::{Error, anyhow};

use crate::File;
use crate::error::Place;

/// The text of a palette file.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub file: &'a File,
    pub text: &'a str,
}

impl Listing<'_> {
    /// A fault at the start of `part`, which must be a slice of the text.
    pub fn blame(self, part: &str, message: &str) -> Error {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or(self.text);
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        Place { file: self.file.path().into(), line, column }.blame(anyhow!("{message}"))
    }
}

/// The lines that aren't blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The lines that aren't blank or comments, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    filled_lines(text).filter(|line| !is_comment(line))
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',']).filter(|word| !word.is_empty())
}
