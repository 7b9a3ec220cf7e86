//! Of a material, the base colour and its texture are read.

use anyhow::Result;
use glam::{Affine2, BVec2, DVec2, DVec3, DVec4};
use mode13h_core::math::pow;
use mode13h_core::scene::MeshBuilder;
use serde_json::Value;

use super::document::Document;
use super::json::{count, item, numbers, optional_count};
use crate::File;
use crate::model::finish::{Finish, color_of};
use crate::model::textures::{Textures, Treatment};

/// This is OpenGL's code for a texture that stops at its edge.
const CLAMP_TO_EDGE: f64 = 33_071.0;

/// A material, as a primitive needs it.
pub struct Appearance {
    pub finish: Finish,
    /// The vertices' colours are multiplied by this, in linear light.
    pub factor: DVec3,
    /// The texture follows the attribute `TEXCOORD_` with this number.
    pub coordinates: usize,
}

pub struct Appearances<'a> {
    document: &'a Document<'a>,
    textures: Textures<'a, usize>,
    file: &'a File,
}

impl<'a> Appearances<'a> {
    pub fn new(file: &'a File, document: &'a Document<'a>) -> Self {
        Self { document, textures: Textures::of(file), file }
    }

    pub fn of(&mut self, material: Option<usize>, builder: &mut MeshBuilder) -> Result<Appearance> {
        let mut look = Appearance { finish: Finish::default(), factor: DVec3::ONE, coordinates: 0 };
        let Some(material) = material else { return Ok(look) };
        let material = item(self.document.root, "materials", material)?;
        let older = material["extensions"].get("KHR_materials_pbrSpecularGlossiness");
        let (model, factor, texture) = match older {
            Some(model) => (model, "diffuseFactor", "diffuseTexture"),
            None => (&material["pbrMetallicRoughness"], "baseColorFactor", "baseColorTexture"),
        };
        look.factor = DVec4::from(numbers(model, factor, [1.0; 4])?).truncate();
        look.finish.color = Some(color_of(srgb(look.factor)));
        if let Some(usage) = model.get(texture) {
            let cutoff = match material["alphaMode"].as_str() {
                Some("MASK") => material["alphaCutoff"].as_f64().unwrap_or(0.5) as f32,
                Some("BLEND") => 0.5,
                _ => 0.0,
            };
            let treatment = Treatment { tint: srgb(look.factor).as_vec3(), cutoff };
            self.add_texture(&mut look, usage, treatment, builder)?;
        }
        Ok(look)
    }

    fn add_texture(
        &mut self,
        look: &mut Appearance,
        usage: &Value,
        treatment: Treatment,
        builder: &mut MeshBuilder,
    ) -> Result<()> {
        let document = self.document;
        let texture = item(document.root, "textures", count(usage, "index")?)?;
        let webp = optional_count(&texture["extensions"]["EXT_texture_webp"], "source")?;
        let Some(image) = optional_count(texture, "source")?.or(webp) else {
            self.file.warn("a texture isn't PNG, JPEG or WebP; some faces have no texture");
            return Ok(());
        };
        look.finish.texture =
            self.textures.add(builder, image, treatment, || document.image(image));
        if let Some(sampler) = optional_count(texture, "sampler")? {
            let sampler = item(document.root, "samplers", sampler)?;
            look.finish.is_clamped =
                BVec2::from(["wrapS", "wrapT"].map(|key| sampler[key] == CLAMP_TO_EDGE));
        }
        let moved = &usage["extensions"]["KHR_texture_transform"];
        let pair =
            |key, default| numbers(moved, key, [default; 2]).map(|it| DVec2::from(it).as_vec2());
        // The extension turns anticlockwise on the picture, whose v runs down.
        let angle = -moved["rotation"].as_f64().unwrap_or(0.0) as f32;
        look.finish.placement =
            Affine2::from_scale_angle_translation(pair("scale", 1.0)?, angle, pair("offset", 0.0)?);
        let set = optional_count(moved, "texCoord")?.or(optional_count(usage, "texCoord")?);
        look.coordinates = set.unwrap_or(0);
        Ok(())
    }
}

/// Encodes linear light for a screen.
pub fn srgb(linear: DVec3) -> DVec3 {
    linear.map(|light| match light.clamp(0.0, 1.0) {
        dark @ ..=0.003_130_8 => 12.92 * dark,
        bright => 1.055 * f64::from(pow(bright as f32, 1.0 / 2.4)) - 0.055,
    })
}
