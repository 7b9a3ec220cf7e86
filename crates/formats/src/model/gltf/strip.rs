//! Writes a glTF again with only what draws it. Its names and notes can tell of the user, and an
//! embedded photo has its metadata.

use std::ops::Range;

use anyhow::Result;
use serde_json::Value;

use super::container;
use super::document::{count, item, list, optional_count};
use crate::{File, data_url, picture};

/// The result is JSON, with what was embedded as `data:` URLs.
pub fn stripped(file: &File) -> Result<Vec<u8>> {
    let (mut root, own_buffer) = container::open(file)?;
    let embedded = |item: &Value| item["uri"].as_str().map(data_url::decode);
    let buffer = |item: &Value| embedded(item).unwrap_or_else(|| own_buffer.map(Vec::from));
    let mut buffers: Vec<_> = list(&root, "buffers").iter().map(buffer).collect();
    let views: Vec<_> = list(&root, "images").iter().map(|image| view_of(&root, image)).collect();
    for (image, view) in items(&mut root, "images").zip(&views) {
        let bytes = match view {
            Some(view) => bytes_of(&mut buffers, view).map(|bytes| bytes.to_vec()),
            None => embedded(image).flatten(),
        };
        if let Some(bytes) = bytes {
            // One that can't be read isn't drawn either.
            let picture = picture::stripped(&File::from_bytes("", bytes)).unwrap_or_default();
            *image = Value::from_iter([("uri", data_url::encode(&picture))]);
        }
    }
    // Images may share a view, so none is wiped until all have been copied.
    for view in views.iter().flatten() {
        bytes_of(&mut buffers, view).unwrap_or_default().fill(0);
    }
    for (item, bytes) in items(&mut root, "buffers").zip(buffers) {
        if let Some((item, bytes)) = item.as_object_mut().zip(bytes) {
            item.insert("uri".into(), data_url::encode(&bytes).into());
        }
    }
    remove_notes(&mut root);
    Ok(root.to_string().into())
}

/// A buffer's number, and a range of its bytes.
type View = (usize, Range<usize>);

fn view_of(root: &Value, image: &Value) -> Option<View> {
    let view = item(root, "bufferViews", count(image, "bufferView").ok()?).ok()?;
    let start = optional_count(view, "byteOffset").ok()?.unwrap_or(0);
    let end = start.checked_add(count(view, "byteLength").ok()?)?;
    Some((count(view, "buffer").ok()?, start..end))
}

fn bytes_of<'a>(buffers: &'a mut [Option<Vec<u8>>], view: &View) -> Option<&'a mut [u8]> {
    buffers.get_mut(view.0)?.as_mut()?.get_mut(view.1.clone())
}

fn items<'a>(root: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    root.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// The parser limits the depth.
fn remove_notes(value: &mut Value) {
    const NOTES: [&str; 5] = ["name", "extras", "generator", "copyright", "KHR_xmp_json_ld"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_notes),
        Value::Object(fields) => {
            fields.retain(|key, _| !NOTES.contains(&key.as_str()));
            fields.values_mut().for_each(remove_notes);
        }
        _ => {}
    }
}
