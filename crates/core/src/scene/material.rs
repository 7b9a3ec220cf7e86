//! The ways to shade a mesh, and the light that falls on it.

use glam::Vec3;

use crate::draw::{Paint, Table};

/// A [`Paint`], and how a mesh's vertices get their shade and texture coordinates for it.
///
/// A shade is a level of [`Light`], which shows in a [gradient](Paint::gradient) of 32
/// slots, or in any paint that is [lit](Paint::lit).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Material<'a> {
    pub(super) paint: Paint<'a>,
    pub(super) style: Style,
    pub(super) shows_back: bool,
    pub(super) coloring: Coloring,
    pub(super) emission: Option<&'a Table>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Wireframe,
    Unlit,
    Flat,
    Smooth,
    Chrome,
}

/// Where a face's indices come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coloring {
    Paint,
    FaceColors,
    OwnTextures,
}

impl<'a> Material<'a> {
    const fn new(paint: Paint<'a>, style: Style) -> Self {
        Self { paint, style, shows_back: false, coloring: Coloring::Paint, emission: None }
    }

    /// Draws only the edges of the faces, brighter where their face is lit.
    pub const fn wireframe(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Wireframe)
    }

    /// Gives the neutral shade all over.
    pub const fn unlit(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Unlit)
    }

    /// Flat shading: each face has one shade.
    pub const fn flat(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Flat)
    }

    /// Gouraud shading: each vertex has a shade. Sharp edges stay sharp.
    pub const fn smooth(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Smooth)
    }

    /// Environment mapping, for a mirror. The paint's texture is a sphere map: the surroundings as
    /// a mirrored ball would show them.
    pub const fn chrome(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Chrome)
    }

    /// Turns back-face culling round: draws the faces that point away instead, as through glass.
    pub const fn back_faces(self) -> Self {
        Self { shows_back: true, ..self }
    }

    /// Adds each face's place in [`Mesh::colors`](super::Mesh::colors) to a plain
    /// [colour](Paint::color).
    pub const fn face_colors(self) -> Self {
        Self { coloring: Coloring::FaceColors, ..self }
    }

    /// Gives each face the texture or the colour that came with the mesh, in place of the paint's.
    /// The indices are places in [`Mesh::texels`](super::Mesh::texels), so the paint should be
    /// [lit](Paint::lit) by a table of those.
    pub const fn own_textures(self) -> Self {
        Self { coloring: Coloring::OwnTextures, ..self }
    }

    /// Lets those parts of a model that give off light show in the dark. They get the neutral
    /// shade of `table`, in place of the paint's light.
    pub const fn emissive(self, table: &'a Table) -> Self {
        Self { emission: Some(table), ..self }
    }
}

/// A directional light, in the 32 levels of the [shade table](Table::shading).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    toward: Vec3,
    ambient: f32,
    strength: f32,
}

impl Light {
    /// A lamp that lies in the direction `toward`, in the world. Every face has the level
    /// `ambient`, and one that faces the lamp has 31 times `strength` more.
    pub fn new(toward: Vec3, ambient: f32, strength: f32) -> Self {
        Self { toward: toward.normalize_or_zero(), ambient, strength }
    }

    /// Lambert shading: the level, up to 31, of a surface with this unit normal.
    #[inline]
    pub fn level(&self, normal: Vec3) -> f32 {
        let top = f32::from(Table::LEVELS - 1);
        (self.ambient + (top * self.strength * normal.dot(self.toward)).max(0.0)).min(top)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_adds_to_the_ambient_level_up_to_31() {
        let light = Light::new(Vec3::Y * 9.0, 7.0, 0.75);
        let normals = [Vec3::NEG_Y, Vec3::X, Vec3::new(0.6, 0.8, 0.0), Vec3::Y];
        assert_eq!(normals.map(|normal| light.level(normal)), [7.0, 7.0, 25.6, 30.25]);
        assert_eq!(Light::new(Vec3::Y, 7.0, 1.0).level(Vec3::Y), 31.0);
    }
}
