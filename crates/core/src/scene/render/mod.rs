//! Drawing meshes.
//!
//! Every point is projected once. A triangle is then dropped as early as can be: if no pixel centre
//! is within its bounds, as with most of a dense mesh, or if it faces away. Only the rest are lit.

mod object;
mod screen_door;
mod screen_point;
mod strokes;
#[cfg(test)]
mod tests;

use glam::Affine3A;
use object::Object;
use screen_door::ScreenDoor;
use screen_point::ScreenPoint;

use super::{Camera, Light, Material, Mesh};
use crate::draw::DepthBuffer;
use crate::vga::Page;

/// A depth buffer and scratch space. Keep one, and take a [`View`] of it for each frame.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    depth: DepthBuffer,
    points: Vec<ScreenPoint>,
    door: ScreenDoor,
}

impl Pipeline {
    /// Starts a frame: clears the depth buffer, but not the page.
    pub fn view<'a>(&'a mut self, page: &'a mut Page, camera: &Camera, light: Light) -> View<'a> {
        self.depth.clear();
        View { pipeline: self, page, camera: *camera, light }
    }
}

/// A frame being drawn. Its meshes hide each other pixel by pixel, in whatever order they come.
#[derive(Debug)]
pub struct View<'a> {
    pipeline: &'a mut Pipeline,
    page: &'a mut Page,
    camera: Camera,
    light: Light,
}

impl View<'_> {
    /// Draws a mesh. `place` takes it from its own coordinates to the world's.
    pub fn draw(&mut self, mesh: &Mesh, place: Affine3A, material: &Material) {
        let Pipeline { depth, points, door } = self.pipeline;
        let (camera, to_eye) = (self.camera, self.camera.view() * place);
        points.clear();
        points.extend(
            mesh.points
                .iter()
                .map(|&point| ScreenPoint::new(&camera, to_eye.transform_point3(point))),
        );
        let mut object = Object::new(self.page, depth, mesh, material, camera, self.light, place);
        let keeps_slivers = object.keeps_slivers();
        for (number, corners) in mesh.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|point| &points[point as usize]);
            if keeps_slivers || may_cover_a_pixel([a, b, c]) {
                object.triangle(number, [a, b, c], None);
            }
        }
        object.strokes();
        for passes in mesh.passes.chunk_by(|a, b| a.coat.opacity == b.coat.opacity) {
            door.narrow_to(passes[0].coat.opacity, object.depth);
            for pass in passes {
                let number = pass.triangle as usize;
                let corners = mesh.triangles[number].map(|point| &points[point as usize]);
                if keeps_slivers || may_cover_a_pixel(corners) {
                    object.triangle(number, corners, Some(pass));
                }
            }
        }
        door.open(object.depth);
    }
}

#[inline]
fn may_cover_a_pixel([a, b, c]: [&ScreenPoint; 3]) -> bool {
    let apart = |axis: usize| (a.cell[axis] ^ b.cell[axis]) | (a.cell[axis] ^ c.cell[axis]);
    apart(0).min(apart(1)) != 0
}
