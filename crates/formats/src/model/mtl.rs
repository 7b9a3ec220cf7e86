//! An OBJ's material libraries. Of each material, the diffuse colour and its texture are read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use glam::{Affine2, BVec2, DVec3, Vec2, Vec3, vec2};
use mode13h_core::scene::MeshBuilder;
use mode13h_core::vga::Color;

use super::companions::Companions;
use super::finish::{Finish, color_of};
use super::lines::{self, Lines};
use super::textures::{Textures, Treatment};
use super::words::{coordinate, first_and_rest, words};
use crate::File;

/// These records name pictures too, besides those that start with `map_`.
const OTHER_MAPS: [&str; 5] = ["bump", "decal", "disp", "norm", "refl"];

pub struct Materials<'a> {
    companions: Companions<'a>,
    textures: Textures<'a, Result<PathBuf, String>>,
    libraries: BTreeSet<String>,
    by_name: BTreeMap<String, MtlMaterial>,
}

#[derive(Default)]
struct MtlMaterial {
    color: Option<Color>,
    /// This is the picture's path, or why it couldn't be found.
    picture: Option<Result<PathBuf, String>>,
    placement: Affine2,
    is_clamped: bool,
    has_holes: bool,
}

impl<'a> Materials<'a> {
    pub fn of(model: &'a File) -> Self {
        let (companions, textures) = (Companions::of(model), Textures::of(model));
        Self { companions, textures, libraries: BTreeSet::new(), by_name: BTreeMap::new() }
    }

    /// Reads what follows `mtllib`: several files, or one whose name has spaces.
    pub fn read_libraries(&mut self, names: &str) {
        let is_library = |word: &str| word.to_ascii_lowercase().ends_with(".mtl");
        let names = if words(names).all(is_library) { words(names).collect() } else { vec![names] };
        for name in names.into_iter().map(|name| name.trim_matches('"')) {
            if !self.companions.is_spent()
                && self.libraries.insert(name.into())
                && let Err(error) = self.read_library(name)
            {
                self.companions.model.warn(format!("{error:#}; some faces have no material"));
            }
        }
    }

    /// The look of a material. Its texture is loaded when it is first used.
    pub fn finish(&mut self, name: &str, builder: &mut MeshBuilder) -> Finish {
        let Some(material) = self.by_name.get(name) else { return Finish::default() };
        let plain = Finish { color: material.color, ..Finish::default() };
        let Some(picture) = &material.picture else { return plain };
        // The picture isn't tinted by `Kd`, which programs set to grey or black when they have one.
        let cutoff = if material.has_holes { 0.5 } else { 0.0 };
        let open = || self.companions.open(picture.as_ref().map_err(|why| anyhow!("{why}"))?);
        let treatment = Treatment { tint: Vec3::ONE, cutoff };
        let texture = self.textures.add(builder, picture.clone(), treatment, open);
        let (placement, is_clamped) = (material.placement, BVec2::splat(material.is_clamped));
        Finish { texture, placement, is_clamped, ..plain }
    }

    fn read_library(&mut self, name: &str) -> Result<()> {
        let path = self.companions.find(self.companions.model.path(), name)?;
        let library = self.companions.open(&path)?;
        let mut unnamed = MtlMaterial::default();
        Lines::parse(&library, &lines::text_of(&library), |lines| {
            let mut material = &mut unnamed;
            for line in lines {
                let (keyword, rest) = first_and_rest(line);
                match keyword.to_ascii_lowercase().as_str() {
                    "newmtl" => material = self.by_name.entry(rest.into()).or_default(),
                    "kd" => material.color = diffuse(rest)?,
                    "map_kd" => {
                        let found = self.companions.find(&path, material.read_options(rest));
                        material.picture = Some(found.map_err(|error| error.to_string()));
                    }
                    map if map.starts_with("map_") || OTHER_MAPS.contains(&map) => {
                        material.has_holes |= map == "map_d";
                        // It isn't read, so it needn't be there; but an export must spare it.
                        _ = self.companions.find(&path, MtlMaterial::default().read_options(rest));
                    }
                    _ => {}
                }
            }
            Ok(())
        })
    }
}

impl MtlMaterial {
    /// Takes in the options that come before a picture's name, and gives the name.
    fn read_options<'a>(&mut self, mut rest: &'a str) -> &'a str {
        let (mut scale, mut offset) = (Vec2::ONE, Vec2::ZERO);
        while rest.starts_with('-') && !first_and_rest(rest).1.is_empty() {
            let (option, after) = first_and_rest(rest);
            let (value, after) = first_and_rest(after);
            rest = after;
            // Some options have up to two more numbers.
            let mut more = || {
                let (word, after) = first_and_rest(rest);
                word.parse::<f32>().ok().filter(|_| !after.is_empty()).inspect(|_| rest = after)
            };
            let (u, v, _) = (value.parse().ok(), more(), more());
            match option {
                "-s" => scale = vec2(u.unwrap_or(1.0), v.unwrap_or(1.0)),
                "-o" => offset = vec2(u.unwrap_or(0.0), v.unwrap_or(0.0)),
                "-clamp" => self.is_clamped = value.eq_ignore_ascii_case("on"),
                _ => {}
            }
        }
        // The file's v runs up the picture, and ours runs down.
        let offset = offset.with_y(1.0 - offset.y - scale.y);
        self.placement = Affine2::from_translation(offset) * Affine2::from_scale(scale);
        rest.trim_matches('"')
    }
}

/// One number is a grey. Colours that are given as spectra or in XYZ are passed over.
fn diffuse(rest: &str) -> Result<Option<Color>> {
    if rest.starts_with("spectral") || rest.starts_with("xyz") {
        return Ok(None);
    }
    let mut words = words(rest);
    let red = words.next();
    let [green, blue] = [words.next().or(red), words.next().or(red)];
    Ok(Some(color_of(DVec3::new(coordinate(red)?, coordinate(green)?, coordinate(blue)?))))
}
