//! Meshes: shapes made of points, lines and faces, with their face normals and vertex normals.

mod builder;
mod surface;
#[cfg(test)]
mod tests;
mod topology;
mod triangulate;

pub use builder::MeshBuilder;
use glam::{Vec2, Vec3};
pub use surface::{Coat, RgbTexture, Surface, Texel, TextureId};
use surface::{OwnTexture, Sampler, Tints};

use crate::draw::Sprite;
use crate::vga::Color;

/// Faces that differ by more than this, the cosine of 50 degrees, meet in a sharp edge.
const CREASE: f32 = 0.64;
/// This bounds the search at a point where very many faces meet.
const MAX_NORMALS_AT_A_POINT: usize = 12;

/// A shape in its own coordinates, ready to draw. A [`MeshBuilder`] makes one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub(super) points: Vec<Vec3>,
    /// Corners go clockwise from outside. They are kept apart from `facets`, since most triangles
    /// are rejected on their corners alone.
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) facets: Vec<Facet>,
    /// Vertex normals. There is one for each set of corners that meet smoothly at a point.
    pub(super) normals: Vec<Vec3>,
    /// These lines and dots belong to no face. A dot has the same point at both ends.
    pub(super) strokes: Vec<Stroke>,
    edges: Vec<[u32; 2]>,
    colors: Vec<Color>,
    pub(super) textures: Vec<OwnTexture>,
    pub(super) tints: Option<Tints>,
    texels: Vec<Color>,
    /// These are drawn after the opaque facets, from the most opaque to the least.
    pub(super) passes: Vec<Pass>,
    is_closed: bool,
}

/// All about a triangle but where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Facet {
    /// This is the normal of the whole face.
    pub normal: Vec3,
    /// Each corner has a place in [`Mesh::normals`].
    pub smooth: [u32; 3],
    pub uv: [Vec2; 3],
    /// Whether the side from each corner to the next is an edge of the face, and not a diagonal.
    pub is_edge: [bool; 3],
    pub color: u8,
    pub texture: Option<TextureId>,
    /// This is a place in [`Mesh::tints`].
    pub tint: Option<u8>,
    /// Where its texture has several, this is the least.
    pub coat: Coat,
    pub starts_face: bool,
    pub is_two_sided: bool,
    /// A decal is painted onto another face, in the same plane.
    pub is_decal: bool,
}

/// One drawing of a triangle. It has one for each coat that its texture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pass {
    pub triangle: u32,
    pub coat: Coat,
    /// Which of the texture's [cutouts](OwnTexture::cutouts) is drawn, if not all of it.
    pub cutout: Option<Coat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub ends: [u32; 2],
    pub color: u8,
}

impl Mesh {
    /// The most [colours](Self::colors) that a mesh has.
    pub const MAX_COLORS: usize = 32;

    /// The mesh's points.
    #[inline]
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The faces, cut into triangles. Their corners are places in [`points`](Self::points), and go
    /// clockwise from outside.
    #[inline]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The lines and the edges of the faces, each once, as places in [`points`](Self::points).
    #[inline]
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    /// The colours of its faces; none if they weren't given any. A face that has a texture of its
    /// own has the colour in the middle of that.
    #[inline]
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The colour of each index that [`Material::own_textures`](super::Material::own_textures)
    /// draws with. The list is empty if the mesh came with no texture. Index 0 is never drawn.
    #[inline]
    pub fn texels(&self) -> &[Color] {
        &self.texels
    }

    /// Says of each index whether the faces would show it, with `picture` as their texture. Many
    /// models use only a few patches of theirs. An index that shows very little may be missed.
    pub fn indices_shown(&self, picture: &Sprite) -> [bool; 256] {
        let (sampler, mut is_shown) = (Sampler::new(self.facets.len()), [false; 256]);
        let places = self.facets.iter().flat_map(|facet| sampler.pixels(facet.uv, picture.size()));
        for &index in places.filter_map(|place| picture.pixels().get(place)) {
            is_shown[usize::from(index)] = true;
        }
        is_shown
    }

    /// Whether it has faces, and they enclose a volume with no gap, and can't be seen through.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Moves each point to `place(its number)`, and lights it anew. This allocates nothing.
    pub fn reshape(&mut self, mut place: impl FnMut(usize) -> Vec3) {
        for (number, point) in self.points.iter_mut().enumerate() {
            *point = place(number);
        }
        self.find_face_normals();
        self.find_vertex_normals();
    }

    fn find_face_normals(&mut self) {
        let mut triangles = self.triangles.iter();
        for face in self.facets.chunk_by_mut(|_, next| !next.starts_face) {
            let areas = triangles.by_ref().take(face.len()).map(|corners| {
                let [a, b, c] = corners.map(|point| self.points[point as usize]);
                (b - a).cross(c - a)
            });
            let normal = areas.sum::<Vec3>().normalize_or_zero();
            face.iter_mut().for_each(|facet| facet.normal = normal);
        }
    }

    /// Smoothing groups: the corners at each point share a vertex normal, except across a crease.
    fn group_corners(&mut self) {
        // A point's normals form a list, newest first.
        let mut newest: Vec<Option<u32>> = vec![None; self.points.len()];
        let mut older: Vec<Option<u32>> = Vec::new();
        for (corners, facet) in self.triangles.iter().zip(&mut self.facets) {
            for (&point, smooth) in corners.iter().zip(&mut facet.smooth) {
                let newest = &mut newest[point as usize];
                let groups = std::iter::successors(*newest, |&group| older[group as usize]);
                let alike = groups.take(MAX_NORMALS_AT_A_POINT).find(|&group| {
                    let sum = self.normals[group as usize];
                    sum.dot(facet.normal) >= CREASE * sum.length()
                });
                *smooth = alike.unwrap_or_else(|| {
                    let group = self.normals.len() as u32;
                    older.push(newest.replace(group));
                    self.normals.push(Vec3::ZERO);
                    group
                });
                self.normals[*smooth as usize] += facet.normal;
            }
        }
    }

    fn find_vertex_normals(&mut self) {
        self.normals.fill(Vec3::ZERO);
        for facet in &self.facets {
            for corner in 0..3 {
                // Counting edges gives a face the same say however it was cut into triangles.
                let edges =
                    u8::from(facet.is_edge[corner]) + u8::from(facet.is_edge[(corner + 2) % 3]);
                self.normals[facet.smooth[corner] as usize] += facet.normal * f32::from(edges);
            }
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    }
}
