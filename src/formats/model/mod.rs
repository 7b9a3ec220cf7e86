//! Models: Videoscape GEO, PLG, Wavefront OBJ and `.3d` wireframes. All four are text.

mod geo;
mod lines;
mod obj;
mod plg;
mod shape;
#[cfg(test)]
mod tests;
mod wire;
mod words;

use anyhow::{Result, bail, ensure};
use lines::Lines;
use shape::Shape;

use super::File;
use crate::scene::Mesh;

/// Reads a model, and gives it back centred on the origin, with a radius of 1, right side out.
pub fn load_model(file: &File) -> Result<Mesh> {
    Ok(read(file)?.1.into_mesh())
}

/// A model's format, and its vertices and faces as the file counts them.
pub(crate) fn describe_model(file: &File) -> Result<(&'static str, usize, usize)> {
    let (format, shape) = read(file)?;
    Ok((format.name(), shape.vertices(), shape.faces()))
}

/// Whether a file has a model's extension, or begins as only a model does.
pub(crate) fn is_model(file: &File) -> bool {
    let start = &file.bytes()[..file.bytes().len().min(1 << 16)];
    let by_content = ModelFormat::of_text(&encoding_rs::UTF_8.decode(start).0);
    ModelFormat::of_name(file).is_some()
        || matches!(by_content, Some(ModelFormat::Geo | ModelFormat::Obj))
}

fn read(file: &File) -> Result<(ModelFormat, Shape)> {
    super::unread::refuse(file)?;
    // `text::decode_loosely` would make copies, which a model of 100 MB can't afford.
    let (text, ..) = encoding_rs::UTF_8.decode(file.bytes());
    let text = text.split('\x1A').next().unwrap_or_default();
    let format =
        file.parse(|_| match (ModelFormat::of_text(text), ModelFormat::of_name(file)) {
            (
                Some(signed @ (ModelFormat::Geo | ModelFormat::Obj)),
                Some(ModelFormat::Geo | ModelFormat::Obj),
            ) => Ok(signed),
            (Some(ModelFormat::Geo), _) => Ok(ModelFormat::Geo),
            (_, Some(format)) | (Some(format), None) => Ok(format),
            (None, None) => bail!("it isn't a model in a known format: GEO, PLG, OBJ or .3d"),
        })?;
    let shape = match format {
        ModelFormat::Geo => geo::parse(file, text),
        ModelFormat::Plg => plg::parse(file, text),
        ModelFormat::Obj => obj::parse(file, text),
        ModelFormat::Wire => wire::parse(file, text),
    }?;
    ensure!(shape.vertices() > 0, "{}: it has no vertices", file.path().display());
    Ok((format, shape))
}

#[derive(Clone, Copy)]
enum ModelFormat {
    Geo,
    Plg,
    Obj,
    Wire,
}

impl ModelFormat {
    fn name(self) -> &'static str {
        match self {
            Self::Geo => "GEO",
            Self::Plg => "PLG",
            Self::Obj => "OBJ",
            Self::Wire => "3D",
        }
    }

    fn of_name(file: &File) -> Option<Self> {
        match file.path().extension()?.to_ascii_lowercase().to_str()? {
            "geo" | "3dg" => Some(Self::Geo),
            "plg" | "plx" => Some(Self::Plg),
            "obj" => Some(Self::Obj),
            "3d" => Some(Self::Wire),
            _ => None,
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let is_count = |word: &str| word.parse::<u32>().is_ok();
        let is_vertex = |line: &str| {
            let mut words = words::words(line);
            words.next() == Some("v") && words.take(3).flat_map(str::parse::<f32>).count() == 3
        };
        let first: Vec<_> = words::words(Lines::new(text).next()?).take(3).collect();
        match first[..] {
            [word, ..] if geo::is_signature(word) => Some(Self::Geo),
            _ if Lines::new(text).take(100).any(is_vertex) => Some(Self::Obj),
            [name, a, b] if !is_count(name) && is_count(a) && is_count(b) => Some(Self::Plg),
            [a] | [a, _] if is_count(a) => Some(Self::Wire),
            _ => None,
        }
    }
}
