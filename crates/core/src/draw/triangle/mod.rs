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
use paint::{Blend, Source};
pub use paint::{Paint, Vertex};
use raster::Scanlines;
pub(crate) use raster::{first_pixel, snapped};
use shader::{Shader, ShaderSource};

use super::simd::vectorized;
use crate::vga::{HEIGHT, MEMORY_ROWS, Page, WIDTH};

/// A z-buffer: how near the nearest thing drawn at each pixel is. It holds 1/z, or nearness, which
/// unlike z is linear across a triangle on the screen.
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
    pub(crate) fn row(&mut self, y: usize) -> &mut [f32; WIDTH] {
        &mut self.0[y]
    }

    /// The buffer is laid out like a page's memory, spare rows and all.
    #[inline]
    fn memory(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }
}

/// Depth bias: it lets a blended layer pass the depth test of the very surface that it lies on.
const BLEND_DEPTH_BIAS: f32 = 1.001;

thread_local! {
    /// One batch is used over and over. Clearing a new one would cost more than a small triangle.
    static BATCH: RefCell<Batch> = const { RefCell::new(Batch::EMPTY) };
}

/// Fills a triangle, whichever way round its vertices go.
#[inline]
pub fn triangle(page: &mut Page, vertices: &[Vertex; 3], paint: &Paint) {
    fill(page, None, vertices, paint);
}

/// Fills a triangle where it passes the depth test: where it is nearer than the z-buffer.
pub fn depth_triangle(
    page: &mut Page,
    depth: &mut DepthBuffer,
    vertices: &[Vertex; 3],
    paint: &Paint,
) {
    let [a, b, c] = vertices;
    let places = [snapped(a.at), snapped(b.at), snapped(c.at)];
    if paint.is_textured() || !matches!(paint.blend, Blend::Opaque) || !raster::is_tiny(places) {
        return fill(page, Some(depth), vertices, paint);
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

fn fill(page: &mut Page, depth: Option<&mut DepthBuffer>, vertices: &[Vertex; 3], paint: &Paint) {
    let [a, b, c] = vertices;
    let places = [snapped(a.at), snapped(b.at), snapped(c.at)];
    let Some(mut scanlines) = Scanlines::new(places) else { return };

    let is_evenly_lit = a.shade == b.shade && b.shade == c.shade;
    let is_one_color = !paint.is_textured()
        && !matches!(paint.blend, Blend::Masked)
        && (is_evenly_lit || matches!((paint.source, paint.light), (Source::Color(_), None)));
    let is_direct = depth.is_none() && matches!(paint.blend, Blend::Opaque);
    if is_one_color && is_direct {
        let index = paint.index(a.shade);
        return vectorized!(simd => shader::fill_flat(simd, page, scanlines, index));
    }

    let basis = Basis::new(places);
    let shades = |first: u8| {
        basis.through([a.shade, b.shade, c.shade]).fixed_point(f64::from(first) + 0.5, 256.0)
    };
    if is_direct
        && let (Source::Gradient(first), None, None) = (paint.source, paint.second, paint.light)
    {
        let shades = shades(first);
        return vectorized!(simd => shader::fill_gouraud(simd, page, scanlines, shades));
    }

    let mapping = |texture, repeats| Mapping::new(texture, repeats, vertices, &basis);
    let shader = Shader {
        first: match paint.source {
            _ if is_one_color => ShaderSource::Color(paint.index(a.shade)),
            Source::Color(index) => ShaderSource::Color(index),
            Source::Gradient(first) => ShaderSource::Gradient(shades(first)),
            Source::Texture(texture) => ShaderSource::Texture(mapping(texture, paint.repeats)),
        },
        second: paint.second.map(|(texture, table)| (mapping(texture, Vec2::ONE), table)),
        light: paint.light.filter(|_| !is_one_color).map(|table| (shades(0), table)),
        blend: paint.blend,
    };
    let bias = if paint.blend_table().is_some() { BLEND_DEPTH_BIAS } else { 1.0 };
    let mut test = depth.map(|buffer| DepthTest {
        buffer,
        nearness: basis.through([a.nearness * bias, b.nearness * bias, c.nearness * bias]),
        writes: matches!(paint.blend, Blend::Opaque),
    });
    BATCH.with_borrow_mut(|batch| {
        while !scanlines.is_done() {
            let pixels = batch.gather(&mut scanlines, test.as_mut());
            shader.paint(page, pixels, test.as_mut());
        }
    });
}
