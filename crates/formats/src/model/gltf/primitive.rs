//! One list of vertices with one material, joined into triangles, lines or dots.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec2, DVec3, DVec4};
use serde_json::Value;
use smallvec::{SmallVec, smallvec};

use super::accessor::Accessor;
use super::document::{Document, list, optional_count};
use super::material::Appearance;
use crate::model::shape::Shape;

/// A primitive's further morph targets are passed over.
const MAX_MORPHS: usize = 256;

#[derive(Clone, Copy)]
enum Joining {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl Joining {
    fn of(primitive: &Value) -> Result<Self> {
        Ok(match optional_count(primitive, "mode")? {
            Some(0) => Self::Points,
            Some(1) => Self::Lines,
            Some(2) => Self::LineLoop,
            Some(3) => Self::LineStrip,
            Some(4) | None => Self::Triangles,
            Some(5) => Self::TriangleStrip,
            Some(6) => Self::TriangleFan,
            Some(other) => bail!("{other} is no `mode`"),
        })
    }

    /// How many triangles, lines or dots a list of so many corners makes.
    fn pieces(self, corners: usize) -> usize {
        match self {
            Self::Points | Self::LineLoop => corners,
            Self::Lines => corners / 2,
            Self::LineStrip => corners.saturating_sub(1),
            Self::Triangles => corners / 3,
            Self::TriangleStrip | Self::TriangleFan => corners.saturating_sub(2),
        }
    }

    /// The places of one piece's corners in such a list, anticlockwise from its front.
    fn piece(self, n: usize, corners: usize) -> SmallVec<[usize; 3]> {
        match self {
            Self::Points => smallvec![n],
            Self::Lines => smallvec![2 * n, 2 * n + 1],
            Self::LineLoop | Self::LineStrip => smallvec![n, (n + 1) % corners],
            Self::Triangles => smallvec![3 * n, 3 * n + 1, 3 * n + 2],
            Self::TriangleStrip => smallvec![n, n + 1 + n % 2, n + 2 - n % 2],
            Self::TriangleFan => smallvec![0, n + 1, n + 2],
        }
    }
}

pub struct Primitive<'a> {
    document: &'a Document<'a>,
    attributes: &'a Value,
    positions: Accessor<'a, 3>,
    /// Each morph target moves the vertices by so much, times its weight.
    morphs: Vec<(Accessor<'a, 3>, f64)>,
    indices: Option<Accessor<'a, 1>>,
    joining: Joining,
    pub material: Option<usize>,
}

impl<'a> Primitive<'a> {
    /// The standard says to pass over a primitive that has no positions.
    pub fn read(
        document: &'a Document,
        json: &'a Value,
        weights: &[Value],
    ) -> Result<Option<Self>> {
        let attributes = &json["attributes"];
        let Some(positions) = Accessor::named(document, attributes, "POSITION")? else {
            return Ok(None);
        };
        let mut morphs = Vec::new();
        for (target, weight) in list(json, "targets").iter().zip(weights).take(MAX_MORPHS) {
            if let Some(weight) = weight.as_f64().filter(|&weight| weight != 0.0) {
                morphs.extend(Accessor::named(document, target, "POSITION")?.zip(Some(weight)));
            }
        }
        let indices = Accessor::named(document, json, "indices")?;
        let (joining, material) = (Joining::of(json)?, optional_count(json, "material")?);
        Ok(Some(Self { document, attributes, positions, morphs, indices, joining, material }))
    }

    /// Its vertices, and as many again for each morph target that is in use.
    pub fn positions_read(&self) -> usize {
        self.vertices().max(1).saturating_mul(1 + self.morphs.len())
    }

    fn vertices(&self) -> usize {
        self.positions.count
    }

    /// Lines and dots count as faces here.
    pub fn faces(&self) -> usize {
        self.joining.pieces(self.corners())
    }

    /// A mesh that has a skin is placed by its `joints`, and any other by `transform`.
    pub fn add_to(
        &self,
        shape: &mut Shape,
        look: &Appearance,
        transform: DAffine3,
        joints: Option<&[DAffine3]>,
    ) -> Result<()> {
        let first = shape.vertices();
        let bones = self.attribute("JOINTS_0")?.zip(self.attribute("WEIGHTS_0")?).zip(joints);
        for vertex in 0..self.vertices() {
            let mut at = DVec3::from(self.positions.get(vertex)?);
            for (moves, weight) in &self.morphs {
                at += DVec3::from(moves.get(vertex)?) * weight;
            }
            let posed = match &bones {
                Some(((which, weights), joints)) => {
                    posed(at, joints, which.get(vertex)?, weights.get(vertex)?)?
                }
                None => transform.transform_point3(at),
            };
            // The file's z points at the viewer.
            shape.vertex(posed.with_z(-posed.z), None)?;
        }

        let colors = self.attribute::<3>("COLOR_0")?;
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        let uv = self.attribute::<2>(&format!("TEXCOORD_{}", look.coordinates))?;
        for piece in 0..self.faces() {
            let (mut corners, mut places) = (SmallVec::<[_; 3]>::new(), SmallVec::<[_; 3]>::new());
            let (mut piece, mut sum) = (self.joining.piece(piece, self.corners()), DVec4::ZERO);
            // Our faces go clockwise, as do those of a mirrored node.
            if !is_mirrored {
                piece.reverse();
            }
            for corner in piece {
                let vertex = self.vertex_at(corner)?;
                corners.push((first + vertex) as u32);
                if let Some(uv) = &uv {
                    places.push(DVec2::from(uv.get(vertex)?).as_vec2());
                }
                if let Some(colors) = &colors {
                    sum += DVec4::from(colors.padded(vertex, 1.0)?);
                }
            }
            let mean = colors.as_ref().map(|_| (sum / corners.len() as f64).as_vec4());
            shape.set_material(look.tinted(mean));
            let add = if corners.len() == 3 { Shape::face } else { Shape::uncounted_face };
            add(shape, &corners, &places)?;
        }
        Ok(())
    }

    fn corners(&self) -> usize {
        self.indices.as_ref().map_or(self.vertices(), |indices| indices.count)
    }

    fn vertex_at(&self, corner: usize) -> Result<usize> {
        let Some(indices) = &self.indices else { return Ok(corner) };
        let (vertex, count) = (indices.get(corner)?[0] as usize, self.vertices());
        ensure!(vertex < count, "there is no vertex {vertex}; there are {count}, numbered from 0");
        Ok(vertex)
    }

    fn attribute<const N: usize>(&self, name: &str) -> Result<Option<Accessor<'a, N>>> {
        Accessor::named(self.document, self.attributes, name)
    }
}

/// A vertex goes to the weighted mean of where its joints would take it.
fn posed(at: DVec3, joints: &[DAffine3], which: [f64; 4], weights: [f64; 4]) -> Result<DVec3> {
    let (mut sum, mut total) = (DVec3::ZERO, 0.0);
    for (joint, weight) in which.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0) {
        let joint =
            joints.get(joint as usize).with_context(|| format!("there is no joint {joint}"))?;
        (sum, total) = (sum + joint.transform_point3(at) * weight, total + weight);
    }
    Ok(if total > 0.0 { sum / total } else { at })
}
