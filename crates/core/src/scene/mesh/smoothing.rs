//! Normals: which way a surface faces.

use glam::Vec3;

use super::Mesh;

/// Faces that differ by more than this, the cosine of 50 degrees, meet in a sharp edge.
const CREASE: f32 = 0.64;
/// This bounds the search at a point where very many faces meet.
const MAX_NORMALS_AT_A_POINT: usize = 12;

impl Mesh {
    pub(super) fn find_face_normals(&mut self) {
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

    /// Lets the corners at each point share a normal, except across a crease.
    pub(super) fn group_corners(&mut self) {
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

    pub(super) fn find_smooth_normals(&mut self) {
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
