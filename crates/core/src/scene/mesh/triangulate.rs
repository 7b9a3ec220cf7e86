//! Cutting a face into triangles.

use earcut::Earcut;
use glam::{Vec2, Vec3, vec2};

use super::sweep;

/// Clipping ears forgives a sloppy outline, but its time grows with the square of the corners.
const MAX_EARS: usize = 500;

const TRIANGLE_UV: [Vec2; 3] = [vec2(0.5, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
const QUAD_UV: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];

/// A cutter holds scratch space, and the result for the last face.
#[derive(Default)]
pub(super) struct Cutter {
    earcut: Earcut<f64>,
    /// The corners laid flat, within the unit square.
    flat: Vec<Vec2>,
    indices: Vec<usize>,
}

impl Cutter {
    /// Cuts a face of three corners or more.
    pub fn cut(&mut self, corners: impl ExactSizeIterator<Item = Vec3> + Clone) {
        let count = corners.len();
        self.indices.clear();
        self.flat.clear();
        if count > 3 {
            self.flatten(corners);
        }
        let flat = &self.flat;
        let turn = |a: usize, b: usize, c: usize| (flat[b] - flat[a]).perp_dot(flat[c] - flat[a]);
        let fan = (2..count).flat_map(|last| [0, last - 1, last]);
        // A fan is right if none of its triangles is turned over.
        let slack = if count > MAX_EARS { 0.0 } else { -1e-6 };
        if count == 3 || !(2..count).any(|last| turn(0, last - 1, last) < slack) {
            return self.indices.extend(fan);
        }
        if count <= MAX_EARS {
            let corners = flat.iter().map(|corner| corner.as_dvec2().to_array());
            self.earcut.earcut(corners, &[], &mut self.indices);
        } else if let Some(triangles) = sweep::triangles(flat) {
            self.indices.extend(triangles.as_flattened());
        } else {
            // An outline that crosses itself has no inside to keep to.
            self.indices.extend(fan);
        }
        // Corners in the face's own order go round the same way as it does.
        self.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.sort_unstable());
    }

    /// The triangles' corners are places in the face's list of corners.
    pub fn triangles(&self) -> &[[usize; 3]] {
        self.indices.as_chunks().0
    }

    /// Coordinates that spread a whole texture over the face.
    pub fn uv(&self) -> &[Vec2] {
        match self.flat.len() {
            0 => &TRIANGLE_UV,
            4 => &QUAD_UV,
            _ => &self.flat,
        }
    }

    fn flatten(&mut self, corners: impl Iterator<Item = Vec3> + Clone) {
        let first = corners.clone().next().unwrap_or_default();
        let corners = corners.map(|corner| corner - first);
        let areas = corners.clone().zip(corners.clone().skip(1)).map(|(a, b)| a.cross(b));
        let normal = areas.sum::<Vec3>().normalize_or(Vec3::Z);
        let right = normal.cross(Vec3::Y).normalize_or(Vec3::X);
        let down = normal.cross(right);
        self.flat.extend(corners.map(|corner| vec2(corner.dot(right), corner.dot(down))));
        let low = self.flat.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let size = self.flat.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max) - low;
        for corner in &mut self.flat {
            *corner = Some((*corner - low) / size).filter(|uv| uv.is_finite()).unwrap_or_default();
        }
    }
}
