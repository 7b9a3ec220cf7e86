//! Writes a model again with only what draws it, for sending. Its comments and paths name the user's
//! folders, and an embedded photo has its metadata.

use anyhow::Result;
use serde_json::Value;

use super::format::ModelFormat;
use super::lines::{Lines, text_of};
use super::{gltf, stl};
use crate::{File, data_url, picture};

/// A binary STL begins with this many bytes of free text.
const STL_HEADER: usize = 80;

/// `file` is a model or an MTL. Its companions are left to be stripped in their turn.
pub fn stripped(file: &File) -> Result<Vec<u8>> {
    let bytes = file.bytes();
    Ok(match ModelFormat::of(file) {
        Some(ModelFormat::Gltf | ModelFormat::Glb) => stripped_gltf(file)?,
        Some(ModelFormat::Stl) if stl::is_binary(bytes) => {
            [&[0; STL_HEADER], bytes.get(STL_HEADER..).unwrap_or_default()].concat()
        }
        // A PLG says in a comment whether its objects are versions of one.
        Some(ModelFormat::Plg) => bytes.into(),
        _ => Lines::new(&text_of(file)).flat_map(without_folders).collect::<String>().into(),
    })
}

/// A companion that isn't at its absolute path is looked for beside the model, by its bare name.
fn without_folders(line: &str) -> [&str; 3] {
    let is_absolute = |at: &usize| {
        matches!(line.as_bytes()[at + 1..], [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
    };
    let start = line.match_indices([' ', '\t']).map(|(at, _)| at).find(is_absolute);
    match start.zip(line.rfind(['/', '\\'])) {
        Some((start, end)) => [&line[..=start], &line[end + 1..], "\n"],
        None => [line, "", "\n"],
    }
}

/// The result is JSON, with what was embedded as `data:` URLs.
fn stripped_gltf(file: &File) -> Result<Vec<u8>> {
    let (mut root, own_buffer) = gltf::open(file)?;
    let embedded = |item: &Value| item["uri"].as_str().map(data_url::decode);
    let buffer = |item: &Value| embedded(item).unwrap_or(own_buffer.map(Vec::from));
    let mut buffers: Vec<_> =
        root["buffers"].as_array().into_iter().flatten().map(buffer).collect();
    let views = root["bufferViews"].clone();
    for image in items(&mut root, "images") {
        let mut cut_out = || {
            let view = &views[usize::try_from(image["bufferView"].as_u64()?).ok()?];
            let number = |key| usize::try_from(view[key].as_u64().unwrap_or(0)).ok();
            let buffer = buffers.get_mut(number("buffer")?)?.as_mut()?;
            let bytes =
                buffer.get_mut(number("byteOffset")?..)?.get_mut(..number("byteLength")?)?;
            let copy = bytes.to_vec();
            bytes.fill(0);
            Some(copy)
        };
        if let Some(bytes) = cut_out().or_else(|| embedded(image)?) {
            // One that can't be read isn't drawn either.
            let picture = picture::stripped(&File::from_bytes("", bytes)).unwrap_or_default();
            *image = Value::from_iter([("uri", data_url::encode(&picture))]);
        }
    }
    for (item, bytes) in items(&mut root, "buffers").zip(buffers) {
        if let Some((item, bytes)) = item.as_object_mut().zip(bytes) {
            item.insert("uri".into(), data_url::encode(&bytes).into());
        }
    }
    remove_notes(&mut root);
    Ok(root.to_string().into())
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
