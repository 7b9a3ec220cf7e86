//! Loads a model's textures, each once, and shrinks them to what our screen can show.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec3};
use image::{Rgba, RgbaImage, imageops};
use mode13h_core::scene::{MeshBuilder, RgbTexture, TextureId};
use mode13h_core::vga::Color;

use crate::{File, picture};

const MAX_TEXTURES: usize = 255;
/// A model's pictures are decoded until they add up to this many pixels.
const MAX_DECODED: usize = 512_000_000;
/// A picture that fails may have taken as long as a large one.
const COST_OF_A_FAILURE: usize = 16_000_000;
/// A texture is kept with at most `FINE` pixels, or `COARSE` once `AMPLE` have been kept in all.
const FINE: u32 = 512 * 512;
const COARSE: u32 = 128 * 128;
const AMPLE: usize = 32 * FINE as usize;

/// What a material does to its picture.
#[derive(Clone, Copy, PartialEq)]
pub struct Treatment {
    /// Each channel is multiplied by this.
    pub tint: Vec3,
    /// A pixel that is less opaque than this, from 0 to 1, is a hole.
    pub cutoff: f32,
}

/// `Name` tells one picture from another.
pub struct Textures<'a, Name> {
    model: &'a File,
    /// A picture that couldn't be loaded is remembered too, as `None`.
    pictures: BTreeMap<Name, Option<Loaded>>,
    decoded: usize,
    kept: usize,
}

struct Loaded {
    image: RgbaImage,
    uses: Vec<(Treatment, TextureId)>,
}

impl<'a, Name: Ord> Textures<'a, Name> {
    pub fn of(model: &'a File) -> Self {
        Self { model, pictures: BTreeMap::new(), decoded: 0, kept: 0 }
    }

    /// Gives the builder a texture, if it hasn't got it yet. Any trouble is only a warning.
    pub fn add(
        &mut self,
        builder: &mut MeshBuilder,
        name: Name,
        treatment: Treatment,
        open: impl FnOnce() -> Result<File>,
    ) -> Option<TextureId> {
        let model = self.model;
        let warn = |trouble: &str| model.warn(format!("{trouble}; some faces have no texture"));
        let too_many = || warn(&format!("it has more textures than the limit of {MAX_TEXTURES}"));
        let mut fresh = None;
        if !self.pictures.contains_key(&name) {
            if self.pictures.len() == MAX_TEXTURES {
                too_many();
                return None;
            }
            let image = self.load(open).inspect_err(|error| warn(&format!("{error:#}")));
            fresh = image.ok().map(|image| Loaded { image, uses: Vec::new() });
        }
        let Loaded { image, uses } = self.pictures.entry(name).or_insert(fresh).as_mut()?;
        if let Some(&(_, id)) = uses.iter().find(|(known, _)| *known == treatment) {
            return Some(id);
        }
        let id = builder.covering(|| treated(image, treatment));
        uses.extend(id.map(|id| (treatment, id)));
        if id.is_none() {
            too_many();
        }
        id
    }

    fn load(&mut self, open: impl FnOnce() -> Result<File>) -> Result<RgbaImage> {
        ensure!(
            self.decoded < MAX_DECODED,
            "its textures are over the limit of 512 million pixels"
        );
        let decoded = picture::decode(&open()?, None);
        self.decoded += decoded.as_ref().map_or(COST_OF_A_FAILURE, |it| it.pixels().len());
        let image = shrunk(decoded?.image, if self.kept < AMPLE { FINE } else { COARSE });
        self.kept += image.pixels().len();
        Ok(image)
    }
}

/// Only the longer side is halved at each step, so that a strip of colours keeps them all.
fn shrunk(image: RgbaImage, most_pixels: u32) -> RgbaImage {
    let mut size = UVec2::from(image.dimensions());
    while size.element_product() > most_pixels {
        let longer = size.max_position();
        size[longer] /= 2;
    }
    if size == image.dimensions().into() {
        image
    } else {
        imageops::thumbnail(&image, size.x, size.y)
    }
}

fn treated(image: &RgbaImage, Treatment { tint, cutoff }: Treatment) -> RgbTexture {
    let color = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        let tinted = (Vec3::from([red, green, blue].map(f32::from)) * tint).round();
        (f32::from(alpha) >= cutoff * 255.0).then(|| Color::from_rgb(tinted.as_u8vec3().into()))
    };
    RgbTexture { width: image.width() as usize, pixels: image.pixels().map(color).collect() }
}
