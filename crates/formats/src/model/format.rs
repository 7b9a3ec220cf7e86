//! Tells the model formats apart.

use super::geo;
use super::lines::{Lines, words};
use crate::format::Format;
use crate::{File, text};

/// A file shows what it is within this many bytes.
const TELLING_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub enum ModelFormat {
    Geo,
    Plg,
    Obj,
    Wire,
    Gltf,
    Glb,
    Stl,
}

impl ModelFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Geo => "GEO",
            Self::Plg => "PLG",
            Self::Obj => "OBJ",
            Self::Wire => "3D",
            Self::Gltf => "glTF",
            Self::Glb => "GLB",
            Self::Stl => "STL",
        }
    }

    /// A signature counts for more than the name, and the name for more than looks.
    pub fn of(file: &File) -> Option<Self> {
        match (Self::of_start(file), Self::of_name(file)) {
            (Some(signed @ (Self::Geo | Self::Glb)), _) => Some(signed),
            (Some(Self::Obj), Some(Self::Geo)) => Some(Self::Obj),
            (by_looks, by_name) => by_name.or(by_looks),
        }
    }

    pub fn of_start(file: &File) -> Option<Self> {
        if is_glb(file.bytes()) {
            return Some(Self::Glb);
        }
        let start = &file.bytes()[..file.bytes().len().min(TELLING_BYTES)];
        Self::of_text(&text::decode_lossy(start))
    }

    pub fn of_name(file: &File) -> Option<Self> {
        match Format::by_extension(file)? {
            Format::Model(format) => Some(format),
            _ => None,
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let is_count = |word: &str| word.parse::<u32>().is_ok();
        let is_vertex = |line: &str| {
            let mut words = words(line);
            words.next() == Some("v") && words.take(3).flat_map(str::parse::<f32>).count() == 3
        };
        let second_is_a_facet = || {
            let keyword = Lines::new(text).nth(1).and_then(|line| words(line).next());
            keyword.is_some_and(|word| word.eq_ignore_ascii_case("facet"))
        };
        let first: Vec<_> = words(Lines::new(text).next()?).take(3).collect();
        match first[..] {
            [word, ..] if geo::is_signature(word) => Some(Self::Geo),
            [word, ..] if word.eq_ignore_ascii_case("solid") && second_is_a_facet() => {
                Some(Self::Stl)
            }
            _ if Lines::new(text).take(100).any(is_vertex) => Some(Self::Obj),
            [name, a, b] if !is_count(name) && is_count(a) && is_count(b) => Some(Self::Plg),
            [a] | [a, _] if is_count(a) => Some(Self::Wire),
            _ => None,
        }
    }
}

pub fn is_glb(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}
