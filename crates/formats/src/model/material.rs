//! What a material comes down to here: a colour or a texture, its opacity, and whether it glows.

use std::sync::LazyLock;

use glam::{Affine2, BVec2, Vec2, Vec3, Vec4};
use mode13h_core::math::srgb_to_linear;
use mode13h_core::scene::{Coat, Surface, Texel};
use mode13h_core::vga::Color;

/// A coordinate of exactly 1 would wrap round to a texture's other side.
const FAR_EDGE: f32 = 0.9999;
/// Emission that is fainter than this is the noise of a black JPEG.
const FAINTEST_GLOW: f32 = 0.02;

/// The light that each value of an sRGB channel stands for.
static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| srgb_to_linear(value as f32 / 255.0).min(1.0)));

#[derive(Clone, Copy, Default)]
pub struct FaceMaterial {
    pub surface: Surface,
    /// This takes a corner's coordinates to their place on the texture.
    pub placement: Affine2,
    /// Along each axis, the texture either repeats or stops at its edges.
    pub is_clamped: BVec2,
}

impl FaceMaterial {
    pub fn place(&self, uv: Vec2) -> Vec2 {
        let placed = Some(self.placement.transform_point2(uv)).filter(|uv| uv.is_finite());
        let placed = placed.unwrap_or_default();
        Vec2::select(self.is_clamped, placed.clamp(Vec2::ZERO, Vec2::splat(FAR_EDGE)), placed)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// What has less alpha than this is a hole, and the rest is opaque.
    Mask(f32),
    Blend,
}

/// The numbers of a material, in linear light.
#[derive(Clone, Copy, PartialEq)]
pub struct Factors {
    /// Red, green, blue and alpha.
    pub base: Vec4,
    pub emission: Vec3,
    pub alpha_mode: AlphaMode,
    /// The share of what lies behind that comes through, whatever the alpha.
    pub transmission: f32,
    pub is_unlit: bool,
}

impl Factors {
    pub const WHITE: Self = Self {
        base: Vec4::ONE,
        emission: Vec3::ZERO,
        alpha_mode: AlphaMode::Blend,
        transmission: 0.0,
        is_unlit: false,
    };

    /// The material where its textures or its vertices have these values.
    pub fn times(self, base: Vec4, emission: Vec3) -> Self {
        Self { base: self.base * base, emission: self.emission * emission, ..self }
    }

    pub fn texel(self) -> Texel {
        let alpha = match self.alpha_mode {
            AlphaMode::Opaque => 1.0,
            AlphaMode::Mask(cutoff) => f32::from(self.base.w >= cutoff),
            AlphaMode::Blend => self.base.w,
        };
        let opacity = (alpha * (1.0 - self.transmission)).clamp(0.0, 1.0) * f32::from(Coat::OPAQUE);
        let base = self.base.truncate().min(Vec3::ONE);
        let glows = self.emission.max_element() >= FAINTEST_GLOW.max(base.max_element() / 2.0);
        let coat = Coat { opacity: opacity.round() as u8, is_fullbright: glows || self.is_unlit };
        // Light that is too bright for the screen is dimmed as a whole, so that it keeps its hue.
        let light = base + self.emission;
        let light = light / light.max_element().max(1.0);
        let encode = |light| LINEAR[1..].partition_point(|&step| step <= light) as u8;
        Texel { color: Color::from_rgb(light.to_array().map(encode)), coat }
    }
}

/// Decodes sRGB.
pub fn linear(rgb: [u8; 3]) -> Vec3 {
    rgb.map(|value| LINEAR[usize::from(value)]).into()
}
