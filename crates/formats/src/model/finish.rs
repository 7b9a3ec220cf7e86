//! What a material comes down to here: a colour, and perhaps a texture.

use glam::{Affine2, BVec2, DVec3, Vec2};
use mode13h_core::scene::TextureId;
use mode13h_core::vga::Color;

/// A coordinate of exactly 1 would wrap round to a texture's other side.
const FAR_EDGE: f32 = 0.9999;

#[derive(Clone, Copy, Default)]
pub struct Finish {
    pub color: Option<Color>,
    pub texture: Option<TextureId>,
    /// This takes a corner's coordinates to their place on the texture.
    pub placement: Affine2,
    /// Along each axis, the texture either repeats or stops at its edges.
    pub is_clamped: BVec2,
}

impl Finish {
    pub fn place(&self, uv: Vec2) -> Vec2 {
        let placed = Some(self.placement.transform_point2(uv)).filter(|uv| uv.is_finite());
        let placed = placed.unwrap_or_default();
        Vec2::select(self.is_clamped, placed.clamp(Vec2::ZERO, Vec2::splat(FAR_EDGE)), placed)
    }
}

/// Each channel runs from 0 to 1.
pub fn color_of(rgb: DVec3) -> Color {
    Color::from_rgb((rgb * 255.0).round().as_u8vec3().into())
}
