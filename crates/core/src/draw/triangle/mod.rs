//! Triangles: flat, Gouraud-shaded, textured, lit, blended and z-buffered.
//!
//! One rasteriser yields a run for each scanline. The simplest paints fill those directly. For the
//! rest, the pixels that show are listed in a batch, and a shader takes the list to the page.

mod batch;
mod interpolate;
mod paint;
mod raster;
mod shader;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::fmt;

use batch::{Batch, DepthTest};
use glam::{Vec2, vec3};
use interpolate::{Basis, Mapping};
use paint::{Compositing, Pigment};
pub use paint::{Paint, Vertex};
use raster::Outline;
pub(crate) use raster::{first_pixel, snapped};
use shader::{FittedPigment, Shader};

use super::simd::vectorized;
use crate::vga::{HEIGHT, MEMORY_ROWS, Page, WIDTH};

/// How near the nearest thing drawn at each pixel is. It holds 1/z, which unlike z runs evenly
/// across a triangle on the screen.
#[derive(Clone)]
pub struct DepthBuffer(Vec<[f32; WIDTH]>);

impl Default for DepthBuffer {
    fn default() -> Self {
        Self(vec![[0.0; WIDTH]; MEMORY_ROWS])
    }
}

impl fmt::Debug for DepthBuffer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("DepthBuffer").finish_non_exhaustive()
    }
}

impl DepthBuffer {
    /// Makes every pixel infinitely far.
    pub fn clear(&mut self) {
        self.0[..HEIGHT].as_flattened_mut().fill(0.0);
    }

    #[inline]
    pub fn row(&mut self, y: usize) -> &mut [f32; WIDTH] {
        &mut self.0[y]
    }

    /// The buffer is laid out like a page's memory, spare rows and all.
    #[inline]
    pub(super) fn memory(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }
}

/// This lets a blended layer pass the depth test of the very surface that it lies on.
const BLEND_LIFT: f32 = 1.001;

thread_local! {
    /// One batch is used over and over. Clearing a new one would cost more than a small triangle.
    static BATCH: RefCell<Batch> = const { RefCell::new(Batch::EMPTY) };
}

/// Fills a triangle, whichever way round its corners go.
pub fn triangle(page: &mut Page, corners: &[Vertex; 3], paint: &Paint) {
    fill(page, None, corners, paint);
}

/// Fills a triangle where it is nearer than all that `depth` has seen.
pub fn depth_triangle(
    page: &mut Page,
    depth: &mut DepthBuffer,
    corners: &[Vertex; 3],
    paint: &Paint,
) {
    let [a, b, c] = corners;
    let places = [snapped(a.at), snapped(b.at), snapped(c.at)];
    if paint.is_textured()
        || !matches!(paint.blend, Compositing::Opaque)
        || !raster::is_tiny(places)
    {
        return fill(page, Some(depth), corners, paint);
    }
    let (memory, nearest) = (page.memory(), depth.memory());
    let (shades, nearness) =
        (vec3(a.shade, b.shade, c.shade), vec3(a.nearness, b.nearness, c.nearness));
    raster::tiny_pixels(places, |address, weights| {
        let nearness = weights.dot(nearness);
        if nearness > nearest[address] {
            nearest[address] = nearness;
            memory[address] = paint.index(weights.dot(shades));
        }
    });
}

fn fill(page: &mut Page, depth: Option<&mut DepthBuffer>, corners: &[Vertex; 3], paint: &Paint) {
    let [a, b, c] = corners;
    let places = [snapped(a.at), snapped(b.at), snapped(c.at)];
    let Some(mut outline) = Outline::new(places) else { return };

    let is_evenly_lit = a.shade == b.shade && b.shade == c.shade;
    let is_one_color = !paint.is_textured()
        && !matches!(paint.blend, Compositing::Masked)
        && (is_evenly_lit || matches!((paint.source, paint.light), (Pigment::Color(_), None)));
    let is_direct = depth.is_none() && matches!(paint.blend, Compositing::Opaque);
    if is_one_color && is_direct {
        let index = paint.index(a.shade);
        return vectorized!(simd => shader::fill_flat(simd, page, outline, index));
    }

    let basis = Basis::new(places);
    let shades = |first: u8| {
        basis.through([a.shade, b.shade, c.shade]).wrapping(f64::from(first) + 0.5, 256.0)
    };
    if is_direct
        && let (Pigment::Gradient(first), None, None) = (paint.source, paint.second, paint.light)
    {
        let shades = shades(first);
        return vectorized!(simd => shader::fill_gouraud(simd, page, outline, shades));
    }

    let mapping = |texture, repeats| Mapping::new(texture, repeats, corners, &basis);
    let shader = Shader {
        first: match paint.source {
            _ if is_one_color => FittedPigment::Color(paint.index(a.shade)),
            Pigment::Color(index) => FittedPigment::Color(index),
            Pigment::Gradient(first) => FittedPigment::Gradient(shades(first)),
            Pigment::Texture(texture) => FittedPigment::Texture(mapping(texture, paint.repeats)),
        },
        second: paint.second.map(|(texture, table)| (mapping(texture, Vec2::ONE), table)),
        light: paint.light.filter(|_| !is_one_color).map(|table| (shades(0), table)),
        blend: paint.blend,
    };
    let lift = if paint.blend_table().is_some() { BLEND_LIFT } else { 1.0 };
    let mut test = depth.map(|buffer| DepthTest {
        buffer,
        nearness: basis.through([a.nearness * lift, b.nearness * lift, c.nearness * lift]),
        writes: matches!(paint.blend, Compositing::Opaque),
    });
    BATCH.with_borrow_mut(|batch| {
        while !outline.is_done() {
            let pixels = batch.gather(&mut outline, test.as_mut());
            shader.paint(page, pixels, test.as_mut());
        }
    });
}
