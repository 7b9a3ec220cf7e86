//! What is known at each corner of a triangle.

use glam::Vec2;

/// A corner of a triangle: `Vertex::new(at).uv(Vec2::X).shade(20.0)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Vertex {
    pub(crate) at: Vec2,
    pub(crate) uv: Vec2,
    pub(crate) shade: f32,
    /// Nearness is 1/z.
    pub(crate) nearness: f32,
}

impl Vertex {
    /// A corner at a place on the screen, with texture coordinates and shade 0, at depth 1.
    #[inline]
    pub const fn new(at: Vec2) -> Self {
        Self { at, uv: Vec2::ZERO, shade: 0.0, nearness: 1.0 }
    }

    /// Sets the corner's place on the [texture](crate::draw::Texture).
    #[inline]
    pub const fn uv(self, uv: Vec2) -> Self {
        Self { uv, ..self }
    }

    /// Sets the corner's step of a [gradient](super::Paint::gradient), or its level of
    /// [light](super::Paint::lit), from 0 to 255.
    #[inline]
    pub const fn shade(self, shade: f32) -> Self {
        Self { shade, ..self }
    }

    /// Sets the corner's distance along the line of sight, which is above 0.
    #[inline]
    pub const fn depth(self, depth: f32) -> Self {
        Self { nearness: 1.0 / depth, ..self }
    }
}
