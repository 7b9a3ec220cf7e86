//! What the page for making an intro calls. Each edit takes a reel's text, and gives the new text.

mod document;
mod sheet;
mod taping;

use std::path::PathBuf;

use anyhow::Result;
use mode13h::Parcel;
use mode13h::browser::{self, Address, EditorModel, KeyLine};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::session::{WebFile, WebFiles};
use crate::{CATALOGUE, fault};

#[wasm_bindgen]
pub fn worksheet(text: &str) -> Result<String, String> {
    let worksheet = EditorModel::new(text, &CATALOGUE).map_err(fault)?;
    Ok(sheet::describe(&worksheet, text).to_string())
}

/// Takes a list of keys in JSON, each with its value, or with none if it is to be left out.
#[wasm_bindgen(js_name = writeLines)]
pub fn write_lines(text: &str, lines: &str) -> Result<String, String> {
    let lines: Vec<Value> = serde_json::from_str(lines).map_err(|error| fault(error.into()))?;
    write(text, lines.iter().map(sheet::read_line)).map_err(fault)
}

/// Gives a part other layers, and takes out the settings of those that have gone.
#[wasm_bindgen]
pub fn restack(text: &str, part: usize, effect: &str) -> Result<String, String> {
    let address = Address { part: Some(part), scope: None, key: "effect".into() };
    document::set(text, &address, effect).and_then(repaired).map_err(fault)
}

#[wasm_bindgen(js_name = insertPart)]
pub fn insert_part(text: &str, place: usize, effect: &str) -> Result<String, String> {
    document::insert_part(text, place, effect).map_err(fault)
}

#[wasm_bindgen(js_name = removePart)]
pub fn remove_part(text: &str, place: usize) -> Result<String, String> {
    document::remove_part(text, place).and_then(repaired).map_err(fault)
}

#[wasm_bindgen(js_name = swapParts)]
pub fn swap_parts(text: &str, one: usize, other: usize) -> Result<String, String> {
    document::swap_parts(text, one, other).map_err(fault)
}

#[wasm_bindgen(js_name = filesUsed)]
pub fn files_used(text: &str, files: &WebFiles) -> Result<Vec<String>, String> {
    let used = files.0.clone().with_reel(text).and_then(|show| show.files_used()).map_err(fault)?;
    Ok(used.iter().map(|path| path.to_string_lossy().into()).collect())
}

/// A reel and its files, with only what is seen and heard.
#[wasm_bindgen(getter_with_clone)]
pub struct WebParcel {
    pub reel: String,
    pub files: Vec<WebFile>,
}

#[wasm_bindgen]
pub fn parcel(text: &str, files: &WebFiles) -> Result<WebParcel, String> {
    let show = files.0.clone().with_reel(text);
    let Parcel { reel, files } = show.and_then(|show| show.parcel()).map_err(fault)?;
    let file = |(name, bytes): (PathBuf, _)| WebFile::new(name.to_string_lossy().into(), bytes);
    Ok(WebParcel { reel, files: files.into_iter().map(file).collect() })
}

#[wasm_bindgen(js_name = sameName)]
pub fn same_name(one: &str, other: &str) -> bool {
    browser::same_name(one, other)
}

#[wasm_bindgen(js_name = kindOfFile)]
pub fn kind_of_file(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    Ok(browser::kind_of_file(name, bytes, &CATALOGUE).map_err(fault)?.to_string())
}

#[wasm_bindgen(js_name = textOfFile)]
pub fn text_of_file(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    browser::text_of_file(name, bytes).map_err(fault)
}

fn write(text: &str, lines: impl IntoIterator<Item = KeyLine>) -> Result<String> {
    lines.into_iter().try_fold(text.to_owned(), |text, KeyLine { address, value }| match value {
        Some(value) => document::set(&text, &address, &value),
        None => document::unset(&text, &address),
    })
}

fn repaired(text: String) -> Result<String> {
    document::drop_empty_tables(&write(&text, EditorModel::new(&text, &CATALOGUE)?.repairs)?)
}
