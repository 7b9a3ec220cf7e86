//! The JSON together with the bytes that it refers to.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::container::ONLY_VERSION_2;
use crate::File;
use crate::model::companions::Companions;

/// A file that requires one of these extensions has geometry that we can't get at.
const UNREAD: [(&str, &str); 4] = [
    ("KHR_draco_mesh_compression", "Draco compression"),
    ("EXT_meshopt_compression", "meshopt compression"),
    ("KHR_meshopt_compression", "meshopt compression"),
    ("EXT_mesh_gpu_instancing", "GPU instancing"),
];

pub struct Document<'a> {
    pub root: &'a Value,
    companions: Companions<'a>,
    /// A buffer that can't be had is an error only once something needs it.
    buffers: Vec<Result<Cow<'a, [u8]>>>,
}

/// Where a URI leads.
enum Target<'a> {
    Data(DataUrl<'a>),
    Companion(PathBuf),
}

impl<'a> Document<'a> {
    pub fn new(file: &'a File, root: &'a Value, own_buffer: Option<&'a [u8]>) -> Result<Self> {
        let version =
            root["asset"]["version"].as_str().context("it isn't glTF: it has no version")?;
        ensure!(version.starts_with('2'), ONLY_VERSION_2);
        for (extension, what) in UNREAD {
            let is_required = list(root, "extensionsRequired").iter().any(|name| name == extension);
            ensure!(!is_required, "it uses {what}, which can't be read; export it without");
        }
        let mut document = Self { root, companions: Companions::of(file), buffers: Vec::new() };
        let load = |buffer: &Value| match buffer["uri"].as_str() {
            Some(uri) => Ok(document.fetch(uri)?.1.into()),
            None => own_buffer.map(Cow::from).context("a buffer has no `uri`"),
        };
        document.buffers = list(root, "buffers").iter().map(load).collect();
        // Pictures that aren't read needn't be there; but an export must spare them.
        for uri in list(root, "images").iter().filter_map(|image| image["uri"].as_str()) {
            _ = document.follow(uri);
        }
        Ok(document)
    }

    /// Each buffer's bytes. One that can't be had is empty.
    pub fn into_buffers(self) -> Vec<Vec<u8>> {
        self.buffers.into_iter().map(|bytes| bytes.unwrap_or_default().into_owned()).collect()
    }

    /// The bytes of a buffer view.
    pub fn view(&self, number: usize) -> Result<&[u8]> {
        let view = item(self.root, "bufferViews", number)?;
        let buffer = count(view, "buffer")?;
        item(self.root, "buffers", buffer)?;
        let bytes = self.buffers[buffer].as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let (start, length) = (optional_count(view, "byteOffset")?, count(view, "byteLength")?);
        let within = bytes.get(start.unwrap_or(0)..).and_then(|rest| rest.get(..length));
        within.with_context(|| {
            let uri = self.root["buffers"][buffer]["uri"].as_str();
            let name = uri.filter(|uri| !uri.starts_with("data:")).unwrap_or("its buffer");
            format!("{name:.200} is cut short")
        })
    }

    pub fn image(&self, number: usize) -> Result<File> {
        let image = item(self.root, "images", number)?;
        let (path, bytes) = match (image["uri"].as_str(), optional_count(image, "bufferView")?) {
            (_, Some(view)) => (None, self.view(view)?.to_vec()),
            (Some(uri), None) => self.fetch(uri)?,
            (None, None) => bail!("image {number} has no data"),
        };
        let file =
            File::from_bytes(path.unwrap_or_else(|| format!("image {number}").into()), bytes);
        Ok(self.companions.model.source().adopt(file))
    }

    /// The bytes that a URI leads to, and their path if they are a file's.
    fn fetch(&self, uri: &str) -> Result<(Option<PathBuf>, Vec<u8>)> {
        match self.follow(uri)? {
            Target::Data(data) => {
                Ok((None, data.decode_to_vec().ok().context("its base64 is damaged")?.0))
            }
            Target::Companion(path) => {
                let bytes = self.companions.open(&path)?.bytes().to_vec();
                Ok((Some(path), bytes))
            }
        }
    }

    fn follow<'u>(&self, uri: &'u str) -> Result<Target<'u>> {
        if let Ok(data) = DataUrl::process(uri) {
            return Ok(Target::Data(data));
        }
        let (model, name) = (self.companions.model, percent_decode_str(uri).decode_utf8_lossy());
        self.companions.find(model.path(), &name).map(Target::Companion)
    }
}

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
