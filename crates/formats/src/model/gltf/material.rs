//! Of a material, the base colour, the emission and their textures are read, how much can be seen
//! through it, and whether it has a back.

use anyhow::Result;
use glam::{Affine2, BVec2, DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};
use mode13h_core::scene::MeshBuilder;
use serde_json::Value;

use super::document::{Document, count, item, number, numbers, optional_count};
use crate::File;
use crate::model::material::{AlphaMode, FaceMaterial, Factors};
use crate::model::textures::{TextureSpec, Textures};

/// These are OpenGL's codes for what a texture does past its edge.
const CLAMP_TO_EDGE: f64 = 33_071.0;
const MIRRORED_REPEAT: f64 = 33_648.0;
/// Clear glass is seen by what it reflects and bends. Here it stops some of the light instead.
const MAX_TRANSMISSION: f32 = 0.75;

/// A material, as a primitive needs it.
pub struct Appearance {
    face: FaceMaterial,
    /// These are for where there is no texture.
    factors: Factors,
    /// The texture follows the attribute `TEXCOORD_` with this number.
    pub coordinates: usize,
}

impl Appearance {
    /// The look of a face whose vertices have this colour, if they have one.
    pub fn tinted(&self, color: Option<Vec4>) -> FaceMaterial {
        let Some(color) = color else { return self.face };
        let (mut face, plain) = (self.face, self.factors.times(color, Vec3::ONE).texel());
        (face.surface.color, face.surface.coat) = (Some(plain.color), plain.coat);
        let is_blended = self.factors.alpha_mode == AlphaMode::Blend;
        let base = if is_blended { color } else { color.with_w(1.0) };
        face.surface.tint = (base != Vec4::ONE).then(|| Factors { base, ..Factors::WHITE }.texel());
        face
    }
}

/// A material's use of a texture.
#[derive(Clone, Copy)]
struct Map {
    image: usize,
    coordinates: usize,
    placement: Affine2,
    is_clamped: BVec2,
    is_mirrored: BVec2,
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
        let factors = Factors { alpha_mode: AlphaMode::Opaque, ..Factors::WHITE };
        let mut look = Appearance { face: FaceMaterial::default(), factors, coordinates: 0 };
        let Some(material) = material else { return Ok(look) };
        let material = item(self.document.root, "materials", material)?;
        let older = material["extensions"].get("KHR_materials_pbrSpecularGlossiness");
        let (model, factor, texture) = match older {
            Some(model) => (model, "diffuseFactor", "diffuseTexture"),
            None => (&material["pbrMetallicRoughness"], "baseColorFactor", "baseColorTexture"),
        };
        let mut factors = factors_of(material, numbers(model, factor, [1.0; 4])?)?;
        let glow = material.get("emissiveTexture").filter(|_| factors.emission != Vec3::ZERO);
        look.factors =
            factors.times(Vec4::ONE, if glow.is_some() { Vec3::ZERO } else { Vec3::ONE });
        let (surface, plain) = (&mut look.face.surface, look.factors.texel());
        (surface.color, surface.coat) = (Some(plain.color), plain.coat);
        surface.is_one_sided = material["doubleSided"] != true;

        let (base, glow) = (self.map(model.get(texture))?, self.map(glow)?);
        let Some(first) = base.or(glow) else { return Ok(look) };
        // The two are baked into one, so they must lie the same way.
        let place = |map: &Map| (map.coordinates, map.placement);
        let glow = glow.filter(|glow| place(glow) == place(&first));
        if glow.is_none() {
            factors = look.factors;
        }
        let maps = [base, glow, base].map(|map| Some(map?.image));
        let spec = TextureSpec { factors, maps, is_mirrored: first.is_mirrored };
        surface.texture = self.textures.add(builder, spec, |&image| self.document.image(image));
        let halved = Vec2::select(first.is_mirrored, Vec2::splat(0.5), Vec2::ONE);
        look.face.placement = Affine2::from_scale(halved) * first.placement;
        (look.face.is_clamped, look.coordinates) = (first.is_clamped, first.coordinates);
        Ok(look)
    }

    fn map(&self, usage: Option<&Value>) -> Result<Option<Map>> {
        let (root, Some(usage)) = (self.document.root, usage) else { return Ok(None) };
        let texture = item(root, "textures", count(usage, "index")?)?;
        let webp = optional_count(&texture["extensions"]["EXT_texture_webp"], "source")?;
        let Some(image) = optional_count(texture, "source")?.or(webp) else {
            self.file.warn("a texture isn't PNG, JPEG or WebP; some faces have no texture");
            return Ok(None);
        };
        let sampler = optional_count(texture, "sampler")?.map(|it| item(root, "samplers", it));
        let sampler = sampler.transpose()?.unwrap_or(&Value::Null);
        let wraps = |code: f64| BVec2::from(["wrapS", "wrapT"].map(|key| sampler[key] == code));
        let moved = &usage["extensions"]["KHR_texture_transform"];
        let pair =
            |key, default| numbers(moved, key, [default; 2]).map(|it| DVec2::from(it).as_vec2());
        // The extension turns anticlockwise on the picture, whose v runs down.
        let angle = -number(moved, "rotation", 0.0);
        let (scale, offset) = (pair("scale", 1.0)?, pair("offset", 0.0)?);
        let set = optional_count(moved, "texCoord")?.or(optional_count(usage, "texCoord")?);
        Ok(Some(Map {
            image,
            coordinates: set.unwrap_or(0),
            placement: Affine2::from_scale_angle_translation(scale, angle, offset),
            is_clamped: wraps(CLAMP_TO_EDGE),
            is_mirrored: wraps(MIRRORED_REPEAT),
        }))
    }
}

fn factors_of(material: &Value, base: [f64; 4]) -> Result<Factors> {
    let extensions = &material["extensions"];
    let is_unlit = extensions.get("KHR_materials_unlit").is_some();
    let strength = number(&extensions["KHR_materials_emissive_strength"], "emissiveStrength", 1.0);
    let emission = DVec3::from(numbers(material, "emissiveFactor", [0.0; 3])?).as_vec3() * strength;
    // With a texture, only some of it is glass, and the rest mustn't be lost.
    let glass = &extensions["KHR_materials_transmission"];
    let is_even = glass.get("transmissionTexture").is_none();
    let transmission = if is_even { number(glass, "transmissionFactor", 0.0) } else { 0.0 };
    Ok(Factors {
        base: DVec4::from(base).as_vec4(),
        emission: if is_unlit { Vec3::ZERO } else { emission },
        alpha_mode: match material["alphaMode"].as_str() {
            Some("MASK") => AlphaMode::Mask(number(material, "alphaCutoff", 0.5)),
            Some("BLEND") => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        },
        transmission: transmission * MAX_TRANSMISSION,
        is_unlit,
    })
}
