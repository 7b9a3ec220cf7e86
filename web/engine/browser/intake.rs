//! Files that are dropped on a page.

use anyhow::Result;
use mode13h_formats::{File, FileKind, text};
use serde_json::{Value, json};

use crate::effect::Catalogue;

/// The option that takes a file and the effect that shows it, or the desktop's reason to refuse it.
pub fn kind_of_file(name: &str, bytes: Vec<u8>, catalogue: &Catalogue) -> Result<Value> {
    let length = bytes.len() as u64;
    let kind = FileKind::of(&File::from_bytes(name, bytes), length)?;
    Ok(json!({ "option": kind.name(), "viewer": catalogue.viewer(kind) }))
}

/// The text of a reel file, however it was saved.
pub fn text_of_file(name: &str, bytes: Vec<u8>) -> Result<String> {
    File::from_bytes(name, bytes).parse(text::decode)
}
