//! Triangles: flat, Gouraud-shaded, textured, lit, blended and depth-tested.
//!
//! One rasteriser yields spans. A source of texels runs along each, and a store takes them to the
//! page.

mod fillers;
mod gradient;
mod mapping;
mod paint;
mod raster;
mod store;
#[cfg(test)]
mod tests;

use fillers::{Layer, affine, gouraud, layered, plain};
use glam::Vec2;
use gradient::Basis;
use mapping::{Affine, Perspective, looks_flat};
pub use paint::Paint;
use paint::{Blend, Source};
use raster::Outline;
pub(crate) use raster::{first_pixel, snapped};
use store::Store;

use super::DepthBuffer;
use crate::vga::Page;

/// A corner of a triangle: `Corner::new(at).uv(Vec2::X).shade(20.0)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Corner {
    pub(crate) at: Vec2,
    pub(crate) uv: Vec2,
    pub(crate) shade: f32,
    /// 1/z.
    pub(crate) nearness: f32,
}

impl Corner {
    /// A corner at a place on the screen, with texture coordinates and shade 0, at depth 1.
    #[inline]
    pub const fn new(at: Vec2) -> Self {
        Self { at, uv: Vec2::ZERO, shade: 0.0, nearness: 1.0 }
    }

    /// Its place on the [texture](super::Texture).
    #[inline]
    pub const fn uv(self, uv: Vec2) -> Self {
        Self { uv, ..self }
    }

    /// Its step of a [gradient](Paint::gradient), or its level of [light](Paint::lit): 0 to 255.
    #[inline]
    pub const fn shade(self, shade: f32) -> Self {
        Self { shade, ..self }
    }

    /// Its distance along the line of sight, above 0.
    #[inline]
    pub const fn depth(self, depth: f32) -> Self {
        Self { nearness: 1.0 / depth, ..self }
    }
}

/// Fills a triangle, whichever way round its corners go.
pub fn triangle(page: &mut Page, corners: &[Corner; 3], paint: &Paint) {
    fill(page, None, corners, paint);
}

/// Fills a triangle where it is nearer than all that `depth` has seen.
pub fn depth_triangle(
    page: &mut Page,
    depth: &mut DepthBuffer,
    corners: &[Corner; 3],
    paint: &Paint,
) {
    fill(page, Some(depth), corners, paint);
}

fn fill(page: &mut Page, depth: Option<&mut DepthBuffer>, corners: &[Corner; 3], paint: &Paint) {
    let [a, b, c] = corners;
    let places = [snapped(a.at), snapped(b.at), snapped(c.at)];
    let Some(outline) = Outline::new(places) else { return };

    let is_evenly_lit = a.shade == b.shade && b.shade == c.shade;
    let is_one_color = !paint.is_textured()
        && !matches!(paint.blend, Blend::Masked)
        && (is_evenly_lit || matches!((paint.source, paint.light), (Source::Color(_), None)));
    if is_one_color && depth.is_none() && matches!(paint.blend, Blend::Opaque) {
        let index = paint.index(a.shade);
        return outline.spans(|span| span.pixels(page).fill(index));
    }

    let basis = Basis::new(places);
    let shades = |first: u8| {
        basis.through([a.shade, b.shade, c.shade]).wrapping(f64::from(first) + 0.5, 256.0)
    };
    let store = Store {
        page,
        depth: depth.map(|depth| (depth, basis.through([a.nearness, b.nearness, c.nearness]))),
        light: paint.light.filter(|_| !is_one_color).map(|table| (table, shades(0))),
        blend: paint.blend,
    };

    match (paint.source, paint.second) {
        _ if is_one_color => plain(&outline, store, paint.index(a.shade)),
        (Source::Color(index), None) => plain(&outline, store, index),
        (Source::Gradient(first), None) => gouraud(&outline, store, shades(first)),
        (Source::Texture(texture), None) if looks_flat(corners) => {
            affine(&outline, store, &Affine::new(texture, paint.repeats, corners, &basis));
        }
        (source, second) => {
            let mapped = |texture, repeats| Perspective::new(texture, repeats, corners, &basis);
            let first = match source {
                Source::Color(index) => Layer::Color(index),
                Source::Gradient(first) => Layer::Gradient(shades(first)),
                Source::Texture(texture) => Layer::Texture(mapped(texture, paint.repeats)),
            };
            let second = second.map(|(texture, table)| (mapped(texture, Vec2::ONE), table));
            layered(&outline, store, &first, second);
        }
    }
}
