//! The ways to draw a mesh.

use crate::draw::{Paint, Table};

/// A [`Paint`], and how a mesh's corners get their shade and texture coordinates for it.
///
/// A shade is a level of [light](super::Light), which shows in a [gradient](Paint::gradient) of 32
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

    /// Gives each face one shade.
    pub const fn flat(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Flat)
    }

    /// Gives each corner a shade, which is Gouraud shading. Sharp edges stay sharp.
    pub const fn smooth(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Smooth)
    }

    /// A mirror. The paint's texture is the surroundings as a mirrored ball would show them.
    pub const fn chrome(paint: Paint<'a>) -> Self {
        Self::new(paint, Style::Chrome)
    }

    /// Draws the faces that are turned away instead, as through glass.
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
