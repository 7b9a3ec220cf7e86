//! A model as it is being read: its counts, and the limits on them.

use anyhow::{Result, ensure};
use glam::{DVec3, Vec2};
use mode13h_core::scene::{Mesh, MeshBuilder};
use mode13h_core::vga::Color;

use super::lines::{BadWord, FARTHEST, whole};
use super::material::FaceMaterial;

const MAX_FACES: usize = 4_000_000;
/// This is enough for every face to be a triangle with vertices of its own.
const MAX_VERTICES: usize = 3 * MAX_FACES;
/// This is enough for every face to be a quad.
const MAX_CORNERS: usize = 4 * MAX_FACES;

const MAX_CORNERS_OF_A_FACE: usize = 50_000;

#[derive(Default)]
pub struct Shape {
    pub builder: MeshBuilder,
    /// Points are kept relative to the first, or one far from the origin would lose its detail.
    origin: Option<DVec3>,
    /// The colour of each vertex, as far as the last that has one.
    colors: Vec<Color>,
    material: FaceMaterial,
    /// These are the last face's texture coordinates, as the material places them.
    placed: Vec<Vec2>,
    vertices: usize,
    faces: usize,
    corners: usize,
    invisible_corners: usize,
}

impl Shape {
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    pub fn faces(&self) -> usize {
        self.faces
    }

    /// Whether it has faces, and all of them are holes.
    pub fn is_invisible(&self) -> bool {
        self.corners > 0 && self.invisible_corners == self.corners
    }

    pub fn into_mesh(self) -> Mesh {
        self.builder.build_fitted()
    }

    /// Sets the look of the faces that follow.
    pub fn set_material(&mut self, material: FaceMaterial) {
        self.builder.surface(material.surface);
        self.material = material;
    }

    pub fn vertex(&mut self, at: DVec3, color: Option<Color>) -> Result<()> {
        within(self.vertices + 1, MAX_VERTICES, "vertices")?;
        ensure!(
            at.abs().cmple(DVec3::splat(FARTHEST)).all(),
            "a vertex is infinitely far, or not a number"
        );
        self.builder.point((at - *self.origin.get_or_insert(at)).as_vec3());
        if let Some(color) = color {
            self.colors.resize(self.vertices + 1, color);
        }
        self.vertices += 1;
        Ok(())
    }

    /// Adds a face, in the mean of its vertices' colours if they have any.
    pub fn face(&mut self, corners: &[u32], uv: &[Vec2]) -> Result<()> {
        corner_count(corners.len())?;
        self.faces += 1;
        within(self.faces, MAX_FACES, "faces")?;
        self.uncounted_face(corners, uv)
    }

    /// Adds a line or a dot that the format doesn't call a face.
    pub fn uncounted_face(&mut self, corners: &[u32], uv: &[Vec2]) -> Result<()> {
        self.corners += corners.len();
        within(self.corners, MAX_CORNERS, "corners")?;
        if self.material.surface.coat.opacity == 0 {
            self.invisible_corners += corners.len();
            return Ok(());
        }
        let colors = corners.iter().filter_map(|&corner| self.colors.get(corner as usize).copied());
        let mean =
            colors.zip(1..).reduce(|(mean, _), (next, n)| (mean.mix(next, 1.0 / n as f32), n));
        if let Some((color, _)) = mean {
            self.builder.color(color);
        }
        self.placed.clear();
        self.placed.extend(uv.iter().map(|&uv| self.material.place(uv)));
        self.builder.textured_face(corners, &self.placed);
        Ok(())
    }

    /// Reads a count of corners and then that many vertex numbers, where 0 is vertex `first`.
    pub fn corners<'a>(
        &self,
        words: &mut impl Iterator<Item = &'a str>,
        first: usize,
    ) -> Result<Vec<u32>> {
        let count = corner_count(whole(words.next(), "a count of corners")?)?;
        let corner = |_| Ok(first as u32 + place(words.next(), 0, self.vertices - first)?);
        (0..count).map(corner).collect()
    }
}

/// Refuses a model by what its file announces, before any of it is read.
pub fn check_counts(vertices: usize, faces: usize) -> Result<()> {
    within(faces, MAX_FACES, "faces")?;
    within(vertices, MAX_VERTICES, "vertices").map(drop)
}

pub fn vertex_count(word: Option<&str>) -> Result<usize> {
    within(whole(word, "a count of vertices")?, MAX_VERTICES, "vertices")
}

pub fn face_count(word: Option<&str>) -> Result<usize> {
    within(whole(word, "a count of faces")?, MAX_FACES, "faces")
}

fn corner_count(count: usize) -> Result<usize> {
    let most = MAX_CORNERS_OF_A_FACE;
    ensure!(count <= most, "{count} corners are over the limit of {most} for a face");
    Ok(count)
}

/// The place among `count` vertices that a word names, in a format that numbers them from `base`.
pub fn place(word: Option<&str>, base: i64, count: usize) -> Result<u32> {
    let number: i64 = whole(word, "a vertex number")?;
    if !(base..base + count as i64).contains(&number) {
        let message =
            format!("there is no vertex {number}; there are {count}, numbered from {base}");
        return Err(BadWord::error(word.unwrap_or_default(), message));
    }
    Ok((number - base) as u32)
}

fn within(count: usize, most: usize, what: &str) -> Result<usize> {
    ensure!(count <= most, "{count} {what} are over the limit of {} million", most / 1_000_000);
    Ok(count)
}
