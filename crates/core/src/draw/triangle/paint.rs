//! What a triangle is made of: three vertices, and a paint to fill it with.

use glam::Vec2;

use crate::draw::{Table, Texture};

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
    /// A vertex at a place on the screen, with texture coordinates and shade 0, at depth 1.
    #[inline]
    pub const fn new(at: Vec2) -> Self {
        Self { at, uv: Vec2::ZERO, shade: 0.0, nearness: 1.0 }
    }

    /// Sets the vertex's place on the [`Texture`].
    #[inline]
    pub const fn uv(self, uv: Vec2) -> Self {
        Self { uv, ..self }
    }

    /// Sets the vertex's step of a [gradient](Paint::gradient), or its level of
    /// [light](Paint::lit), from 0 to 255.
    #[inline]
    pub const fn shade(self, shade: f32) -> Self {
        Self { shade, ..self }
    }

    /// Sets the vertex's distance along the line of sight, which is above 0.
    #[inline]
    pub const fn depth(self, depth: f32) -> Self {
        Self { nearness: 1.0 / depth, ..self }
    }
}

/// How a triangle is filled: `Paint::texture(&bricks).lit(&shades).masked()`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Paint<'a> {
    pub(super) source: Source<'a>,
    pub(super) repeats: Vec2,
    pub(super) second: Option<(&'a Texture, &'a Table)>,
    pub(super) light: Option<&'a Table>,
    pub(super) blend: Blend<'a>,
}

/// Where a pixel's index comes from, before any light.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    Color(u8),
    Gradient(u8),
    Texture(&'a Texture),
}

/// How a pixel is combined with what is on the page.
#[derive(Clone, Copy, Debug)]
pub(super) enum Blend<'a> {
    Opaque,
    Masked,
    Table(&'a Table),
}

impl<'a> Paint<'a> {
    #[inline]
    const fn new(source: Source<'a>) -> Self {
        Self { source, repeats: Vec2::ONE, second: None, light: None, blend: Blend::Opaque }
    }

    /// Paints one index all over.
    #[inline]
    pub const fn color(index: u8) -> Self {
        Self::new(Source::Color(index))
    }

    /// Paints Gouraud shading: `first`, plus a [shade](Vertex::shade) that is interpolated
    /// between the vertices.
    #[inline]
    pub const fn gradient(first: u8) -> Self {
        Self::new(Source::Gradient(first))
    }

    /// A texture, perspective-correct where the vertices' [depths](Vertex::depth) differ.
    #[inline]
    pub const fn texture(texture: &'a Texture) -> Self {
        Self::new(Source::Texture(texture))
    }

    /// Fits the texture in so many times, across and down.
    #[inline]
    pub const fn repeated(self, repeats: Vec2) -> Self {
        Self { repeats, ..self }
    }

    /// Lays a second texture, not repeated, over the first: each texel becomes
    /// `table.get(second's texel, texel)`. With a shade table, `second` is a light map.
    #[inline]
    pub const fn under(self, second: &'a Texture, table: &'a Table) -> Self {
        Self { second: Some((second, table)), ..self }
    }

    /// Lights it: each texel becomes `table.get(shade, texel)`.
    #[inline]
    pub const fn lit(self, table: &'a Table) -> Self {
        Self { light: Some(table), ..self }
    }

    /// Leaves the page, and the z-buffer, as they are wherever the texel is 0. It takes the
    /// place of any blend.
    #[inline]
    pub const fn masked(self) -> Self {
        Self { blend: Blend::Masked, ..self }
    }

    /// Mixes it with the page: each pixel becomes `table.get(texel, pixel)`. A blend table makes it
    /// translucent, and a shade table a light map. It hides nothing, so draw it last. It takes
    /// the place of a mask; the table can leave texel 0 out.
    #[inline]
    pub const fn blended(self, table: &'a Table) -> Self {
        Self { blend: Blend::Table(table), ..self }
    }

    /// Takes the colour or the texture of `other`, and keeps its own light and blending.
    #[inline]
    pub(crate) fn showing(self, other: Self) -> Self {
        Self { source: other.source, ..self }
    }

    /// A plain colour, moved up by `steps` indices.
    #[inline]
    pub(crate) fn offset(self, steps: u8) -> Self {
        match self.source {
            Source::Color(index) => {
                Self { source: Source::Color(index.wrapping_add(steps)), ..self }
            }
            Source::Gradient(_) | Source::Texture(_) => self,
        }
    }

    /// The one index that stands for it at a shade, as on a line or a dot.
    #[inline]
    pub(crate) fn index(&self, shade: f32) -> u8 {
        let level = (shade + 0.5) as u8;
        let texel = match self.source {
            Source::Color(index) => index,
            Source::Gradient(first) => first.wrapping_add(level),
            Source::Texture(texture) => texture.texels()[0],
        };
        self.light.map_or(texel, |table| table.get(level, texel))
    }

    #[inline]
    pub(crate) fn blend_table(&self) -> Option<&'a Table> {
        match self.blend {
            Blend::Table(table) => Some(table),
            Blend::Opaque | Blend::Masked => None,
        }
    }

    #[inline]
    pub(super) fn is_textured(&self) -> bool {
        matches!(self.source, Source::Texture(_)) || self.second.is_some()
    }
}
