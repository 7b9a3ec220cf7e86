//! Points and faces in, a mesh out.

use std::cmp::Reverse;
use std::num::NonZeroU8;
use std::ops::Range;

use glam::{DVec3, Vec2, Vec3};

use super::topology::{Side, Topology};
use super::triangulate::Triangulator;
use super::{Coat, Facet, Mesh, Pass, RgbTexture, Stroke, Surface, TextureId};
use crate::draw::Reduction;
use crate::vga::Color;

/// What a face with no colour gets when others have one.
const PLAIN: Color = Color::new(42, 42, 42);

/// Collects the points and faces of a [`Mesh`].
///
/// Faces may go round either way. Those that enclose a volume are turned right side out, and all
/// others show from both sides.
#[derive(Clone, Debug, Default)]
pub struct MeshBuilder {
    pub(super) points: Vec<Vec3>,
    pub(super) faces: Vec<Face>,
    corners: Vec<u32>,
    /// There is one for each corner, as far as the last textured face.
    uv: Vec<Vec2>,
    textures: Vec<RgbTexture>,
    surface: Surface,
}

#[derive(Clone, Debug)]
pub(super) struct Face {
    corners: Range<u32>,
    pub surface: Surface,
    is_textured: bool,
}

impl Face {
    fn range(&self) -> Range<usize> {
        self.corners.start as usize..self.corners.end as usize
    }
}

impl MeshBuilder {
    /// Adds a point, and returns its number. They count from 0.
    pub fn point(&mut self, at: Vec3) -> u32 {
        self.points.push(at);
        self.points.len() as u32 - 1
    }

    /// Sets the colour of the faces that follow.
    pub fn color(&mut self, color: Color) {
        self.surface.color = Some(color);
    }

    /// Adds a face with any number of corners, convex or not, that shows a whole texture. Two
    /// corners make a line, and one a dot. A face that names a point not yet added is left out.
    pub fn face(&mut self, corners: &[u32]) {
        self.textured_face(corners, &[]);
    }

    /// Adds a [face](Self::face) with texture coordinates, one pair for each corner.
    pub fn textured_face(&mut self, corners: &[u32], uv: &[Vec2]) {
        if corners.is_empty() || corners.iter().any(|&point| point as usize >= self.points.len()) {
            return;
        }
        let (start, is_textured) = (self.corners.len(), uv.len() == corners.len());
        self.corners.extend_from_slice(corners);
        if is_textured {
            self.uv.resize(start, Vec2::ZERO);
            self.uv.extend_from_slice(uv);
        }
        let corners = start as u32..self.corners.len() as u32;
        let mut surface = self.surface;
        surface.texture = surface.texture.filter(|_| is_textured);
        if let Some(id) = surface.texture {
            let middle = self.textures[id.place()].at(uv.iter().sum::<Vec2>() / uv.len() as f32);
            if !middle.is_hole() {
                surface.color = Some(middle.tinted(surface.tint).color);
            }
        }
        self.faces.push(Face { corners, surface, is_textured });
    }

    /// Adds a texture for faces to use, unless there are 255 already.
    pub fn texture(&mut self, make: impl FnOnce() -> RgbTexture) -> Option<TextureId> {
        let number = NonZeroU8::new(u8::try_from(self.textures.len() + 1).ok()?)?;
        self.textures.push(make());
        Some(TextureId(number))
    }

    /// Sets the look of the faces that follow.
    pub fn surface(&mut self, surface: Surface) {
        self.surface = surface;
    }

    /// Sets whether the faces that follow are painted onto others.
    pub fn decals(&mut self, is_decal: bool) {
        self.surface.is_decal = is_decal;
    }

    /// The mesh, with its points as they were given. If there are only points, each is a dot.
    pub fn build(mut self) -> Mesh {
        self.dot_bare_points();
        let Topology { sides, edges } = Topology::of(&self);
        let (colors, face_colors) = self.reduce_colors();
        let mut mesh = Mesh { edges, colors, ..Mesh::default() };
        let triangles = self.faces.iter().map(|face| face.range().len().saturating_sub(2)).sum();
        mesh.triangles.reserve(triangles);
        mesh.facets.reserve(triangles);
        let (mut triangulator, mut tints, mut is_open) =
            (Triangulator::default(), Vec::new(), false);
        for (number, (face, side)) in self.faces.iter().zip(sides).enumerate() {
            let color = face_colors.get(number).copied().unwrap_or(0);
            let Surface { coat, texture, tint, is_one_sided, is_decal, .. } = face.surface;
            if !is_one_sided && matches!(side, Side::Inward | Side::BothReversed) {
                self.corners[face.range()].reverse();
                if face.is_textured {
                    self.uv[face.range()].reverse();
                }
            }
            let corners = &self.corners[face.range()];
            if let &[from, to] | &[from @ to] = corners {
                mesh.strokes.push(Stroke { ends: [from, to], color });
                continue;
            }
            triangulator.triangulate(corners.iter().map(|&point| self.points[point as usize]));
            let uv = if face.is_textured { &self.uv[face.range()] } else { triangulator.uv() };
            let shows_inside = matches!(side, Side::Both | Side::BothReversed);
            for (place, triangle) in triangulator.triangles().iter().enumerate() {
                is_open |= shows_inside;
                tints.extend(texture.map(|_| tint));
                mesh.triangles.push(triangle.map(|corner| corners[corner]));
                mesh.facets.push(Facet {
                    normal: Vec3::ZERO,
                    smooth: [0; 3],
                    uv: triangle.map(|corner| uv[corner]),
                    is_edge: [0, 1, 2]
                        .map(|i| (triangle[i] + 1) % uv.len() == triangle[(i + 1) % 3]),
                    color,
                    texture,
                    tint: None,
                    coat,
                    starts_face: place == 0,
                    is_two_sided: shows_inside && !is_one_sided,
                    is_decal,
                });
            }
        }
        mesh.is_closed = !mesh.facets.is_empty() && !is_open;
        if !tints.is_empty() {
            mesh.quantize_textures(&self.textures, &tints);
        }
        let translucent = (0..).zip(&mesh.facets).filter(|(_, it)| it.coat.opacity < Coat::OPAQUE);
        let pass = |(triangle, it): (u32, &Facet)| Pass { triangle, coat: it.coat, cutout: None };
        mesh.passes.extend(translucent.map(pass));
        mesh.passes.sort_by_key(|pass| Reverse(pass.coat));
        mesh.points = std::mem::take(&mut self).points;
        mesh.find_face_normals();
        mesh.group_corners();
        mesh.find_vertex_normals();
        mesh
    }

    /// [Builds](Self::build) a mesh that is centred on the origin and has a radius of 1. Points
    /// that coincide become one, which closes seams, and those that no face uses are dropped.
    pub fn build_fitted(mut self) -> Mesh {
        self.dot_bare_points();
        self.drop_unused_points();
        let points = || self.points.iter().map(|point| point.as_dvec3());
        let low = points().fold(DVec3::INFINITY, DVec3::min);
        let center = low.midpoint(points().fold(DVec3::NEG_INFINITY, DVec3::max));
        let radius = points().map(|at| at.distance(center)).fold(f64::MIN_POSITIVE, f64::max);
        for point in &mut self.points {
            *point = ((point.as_dvec3() - center) / radius).as_vec3();
        }
        self.weld();
        self.drop_unused_points();
        self.build()
    }

    pub(super) fn corners(&self, face: &Face) -> &[u32] {
        &self.corners[face.range()]
    }

    /// Whether all that is behind a face is hidden.
    pub(super) fn is_opaque(&self, Face { surface, .. }: &Face) -> bool {
        surface.coat.opacity == Coat::OPAQUE
            && surface.texture.is_none_or(|id| self.textures[id.place()].is_opaque)
    }

    fn dot_bare_points(&mut self) {
        if self.faces.is_empty() {
            (0..self.points.len() as u32).for_each(|point| self.face(&[point]));
        }
    }

    fn reduce_colors(&self) -> (Vec<Color>, Vec<u8>) {
        let mut reduction = Reduction::default();
        let surfaces = || self.faces.iter().map(|face| face.surface);
        if surfaces().any(|surface| surface.color.is_some() || surface.texture.is_some()) {
            let colors: Vec<_> = surfaces().map(|surface| surface.color.unwrap_or(PLAIN)).collect();
            reduction.fit(&colors, Mesh::MAX_COLORS);
        }
        (reduction.colors().to_vec(), reduction.slots().to_vec())
    }

    fn drop_unused_points(&mut self) {
        let mut numbers = vec![None; self.points.len()];
        self.corners.iter().for_each(|&point| numbers[point as usize] = Some(0));
        let mut kept = 0;
        for (old, number) in numbers.iter_mut().enumerate().filter(|(_, number)| number.is_some()) {
            (self.points[kept], *number) = (self.points[old], Some(kept as u32));
            kept += 1;
        }
        self.points.truncate(kept);
        self.corners.iter_mut().for_each(|point| *point = numbers[*point as usize].unwrap_or(0));
    }

    /// Vertex welding: each corner takes the first point within about a millionth of its own.
    fn weld(&mut self) {
        let cell = |point: &Vec3| (*point * (1 << 20) as f32).round().as_ivec3().to_array();
        let mut sorted: Vec<([i32; 3], u32)> = self.points.iter().map(cell).zip(0..).collect();
        sorted.sort_unstable();
        let mut first = vec![0; sorted.len()];
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, point)| first[point as usize] = same[0].1);
        }
        self.corners.iter_mut().for_each(|point| *point = first[*point as usize]);
        for face in &mut self.faces {
            let (Range { start, end }, mut kept) = (face.range(), face.range().start + 1);
            for corner in start + 1..end {
                let point = self.corners[corner];
                let closes = corner + 1 == end && point == self.corners[start];
                if point != self.corners[kept - 1] && !closes {
                    self.corners[kept] = point;
                    if face.is_textured {
                        self.uv[kept] = self.uv[corner];
                    }
                    kept += 1;
                }
            }
            // A face that welding has flattened is nothing, rather than a stray line.
            face.corners.end =
                if kept - start < 3 && end - start >= 3 { start } else { kept } as u32;
        }
        self.faces.retain(|face| !face.corners.is_empty());
    }
}
