//! The 3D pipeline, which draws meshes through a z-buffer.
//!
//! Every point is projected once. A triangle is then culled as early as can be: if no pixel centre
//! is within its bounds, as with most of a dense mesh, or if it faces away. Only the rest are lit.

mod object;
#[cfg(test)]
mod tests;

use glam::Affine3A;
use object::{Object, ScreenPoint};

use super::{Camera, Coat, Light, Material, Mesh};
use crate::draw::DepthBuffer;
use crate::vga::{HEIGHT, Page, Shades, WIDTH};

/// A z-buffer and scratch space. Keep one, and take a [`View`] of it for each frame.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    depth: DepthBuffer,
    points: Vec<ScreenPoint>,
    door: ScreenDoor,
}

impl Pipeline {
    /// Starts a frame: clears the z-buffer, but not the page.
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

/// The dither repeats after this many pixels.
const DITHER_PERIOD: usize = 4;

/// Screen-door transparency: a translucent face is drawn in only some of its pixels, in an ordered
/// dither. That needs no sorting and no mixed colours in the palette, and works over any layer.
///
/// The z-buffer is the stencil: a pixel is shut by making it nearer than anything.
/// This holds the column and the row of each pixel that is shut, and the nearness that it had.
#[derive(Clone, Debug, Default)]
struct ScreenDoor(Vec<(u16, u16, f32)>);

impl ScreenDoor {
    /// Shuts all but the pixels that show a face of this opacity.
    fn narrow_to(&mut self, opacity: u8, depth: &mut DepthBuffer) {
        let share = f32::from(opacity) / f32::from(Coat::OPAQUE);
        for y in 0..HEIGHT {
            let row = depth.row(y);
            for first in
                (0..DITHER_PERIOD).filter(|&x| Shades::new(0, 2).dithered(share, x, y) == 0)
            {
                if row[first].is_finite() {
                    let shut = |x: usize| std::mem::replace(&mut row[x], f32::INFINITY);
                    let columns = (first..WIDTH).step_by(DITHER_PERIOD);
                    let pixels = columns.clone().zip(columns.map(shut));
                    self.0.extend(pixels.map(|(x, nearness)| (x as u16, y as u16, nearness)));
                }
            }
        }
    }

    fn open(&mut self, depth: &mut DepthBuffer) {
        for (x, y, nearness) in self.0.drain(..) {
            depth.row(y.into())[usize::from(x)] = nearness;
        }
    }
}
