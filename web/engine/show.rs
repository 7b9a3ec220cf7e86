//! Reads the page's description of a show.

use anyhow::Result;
use mode13h::Show;
use serde_json::Value;

/// `files` is a show that has the files, and nothing else.
pub fn read(description: &str, files: &Show) -> Result<Show> {
    let description: Value = serde_json::from_str(description)?;
    let mut show = files.clone();
    if let Some(text) = description["reel"].as_str() {
        show = show.with_reel(text)?;
    }
    let reel = texts(&description).filter(|(key, _)| matches!(*key, "template" | "effect"));
    for (flag, value) in reel.chain(texts(&description["flags"])) {
        show = show.with_flag(flag, value)?;
    }
    for (key, value) in texts(&description["set"]) {
        show = show.with_option(key, value);
    }
    Ok(if description["transparent"] == true { show.transparent() } else { show })
}

/// Those of an object's keys whose values are strings.
fn texts(object: &Value) -> impl Iterator<Item = (&str, &str)> {
    let entries = object.as_object().into_iter().flatten();
    entries.filter_map(|(key, value)| Some((key.as_str(), value.as_str()?)))
}
