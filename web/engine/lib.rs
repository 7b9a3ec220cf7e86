//! The demo in a browser: its effects, and the library's session as JavaScript calls it.
//!
//! Data crosses as JSON, whose shapes are the types in `web/src/engine/`.

#[path = "../../effects/mod.rs"]
mod effects;
mod make;
mod session;
mod show;

use anyhow::Error;
use mode13h::effect::Catalogue;
use mode13h::{Fault, browser};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Each use of the constant itself could bring another copy of the tune and the sources.
static CATALOGUE: Catalogue = effects::CATALOGUE;

#[wasm_bindgen]
extern "C" {
    /// Calls `work` from JavaScript, which can catch the trap that a panic ends in.
    #[wasm_bindgen(catch, js_namespace = ["Function", "prototype", "call"], js_name = call)]
    fn call_catching(work: &mut dyn FnMut()) -> Result<(), JsValue>;
}

/// A trap unwinds nothing, so what the reader had allocated is lost. The engine itself is whole,
/// since a reader that is guarded touches no state but its own.
#[wasm_bindgen(start)]
fn start() {
    mode13h::formats::set_panic_guard(|work| _ = call_catching(work));
}

#[wasm_bindgen]
pub fn catalogue() -> Result<String, String> {
    Ok(browser::catalogue(&CATALOGUE).map_err(fault)?.to_string())
}

#[wasm_bindgen]
pub fn lessons() -> String {
    browser::lessons(&CATALOGUE).to_string()
}

#[wasm_bindgen]
pub fn fonts() -> Result<String, String> {
    Ok(browser::fonts(&CATALOGUE).map_err(fault)?.to_string())
}

#[wasm_bindgen]
pub fn constants() -> String {
    browser::constants().to_string()
}

/// An error as JavaScript catches it: a string, which tells it from a crash.
fn fault(error: Error) -> String {
    match error.downcast_ref() {
        Some(Fault { place, message, .. }) => {
            json!({ "message": message, "line": place.line, "column": place.column })
        }
        None => json!({ "message": format!("{error:#}") }),
    }
    .to_string()
}
