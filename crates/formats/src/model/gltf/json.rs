//! Fields of the JSON, with errors that name them. A field that is left out reads as null.

use anyhow::{Context, Result};
use serde_json::Value;

pub fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().map_or(&[], Vec::as_slice)
}

/// One entry of a list at the top of the file, such as `nodes`.
pub fn item<'a>(root: &'a Value, key: &str, number: usize) -> Result<&'a Value> {
    let all = list(root, key);
    all.get(number).with_context(|| format!("`{key}` has {}, and no number {number}", all.len()))
}

/// JSON doesn't tell 3 from 3.0, and some programs write the latter.
pub fn as_count(value: &Value, key: &str) -> Result<usize> {
    let is_whole =
        |number: &f64| (0.0..=f64::from(u32::MAX)).contains(number) && number.fract() == 0.0;
    let count = value.as_f64().filter(is_whole).map(|number| number as usize);
    count.with_context(|| format!("`{key}` should be a whole number, from 0 to 4 billion"))
}

pub fn count(object: &Value, key: &str) -> Result<usize> {
    as_count(&object[key], key)
}

pub fn optional_count(object: &Value, key: &str) -> Result<Option<usize>> {
    (!object[key].is_null()).then(|| count(object, key)).transpose()
}

pub fn number(object: &Value, key: &str, default: f32) -> f32 {
    object[key].as_f64().map_or(default, |number| number as f32)
}

pub fn numbers<const N: usize>(object: &Value, key: &str, default: [f64; N]) -> Result<[f64; N]> {
    if object[key].is_null() {
        return Ok(default);
    }
    let found: Option<Vec<_>> = list(object, key).iter().take(N + 1).map(Value::as_f64).collect();
    let found = found.and_then(|numbers| numbers.try_into().ok());
    found.with_context(|| format!("`{key}` should be {N} numbers"))
}
