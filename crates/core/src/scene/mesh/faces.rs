//! The points and faces of a mesh that is being built.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{Coat, RgbTexture, Surface};

/// Collects the points and faces of a [`Mesh`](super::Mesh).
///
/// Faces may go round either way. Those that enclose a volume are turned right side out, and all
/// others show from both sides.
#[derive(Clone, Debug, Default)]
pub struct MeshBuilder {
    pub(super) points: Vec<Vec3>,
    pub(super) faces: Vec<Face>,
    pub(super) corners: Vec<u32>,
    /// There is one for each corner, as far as the last textured face.
    pub(super) uv: Vec<Vec2>,
    pub(super) coverings: Vec<RgbTexture>,
    pub(super) surface: Surface,
}

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub corners: Range<u32>,
    pub surface: Surface,
    pub is_textured: bool,
}

impl Face {
    pub fn range(&self) -> Range<usize> {
        self.corners.start as usize..self.corners.end as usize
    }
}

impl MeshBuilder {
    pub(super) fn corners(&self, face: &Face) -> &[u32] {
        &self.corners[face.range()]
    }

    /// Whether all that is behind a face is hidden.
    pub(super) fn is_opaque(&self, Face { surface, .. }: &Face) -> bool {
        surface.coat.opacity == Coat::OPAQUE
            && surface.texture.is_none_or(|id| self.coverings[id.place()].is_opaque)
    }
}
