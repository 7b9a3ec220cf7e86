//! Interpolation across a triangle: gradients for shade and depth, and texture mapping, which is
//! affine or perspective-correct.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{DVec2, Vec2, vec2, vec3};

use super::Vertex;
use super::batch::{Addresses, Blocks};
use crate::draw::Texture;
use crate::draw::simd::{vectorized, widened};
use crate::draw::texture::fraction;
use crate::vga::WIDTH;

/// What all of a triangle's gradients share, so that there is one division.
pub(super) struct Basis {
    first: DVec2,
    /// How the barycentric weights of the second and third vertices change, per pixel right and down.
    weights: [DVec2; 2],
}

impl Basis {
    #[inline]
    pub fn new(vertices: [Vec2; 3]) -> Self {
        let first = vertices[0].as_dvec2();
        let (b, c) = (vertices[1].as_dvec2() - first, vertices[2].as_dvec2() - first);
        let scale = 1.0 / b.perp_dot(c);
        Self { first, weights: [c.perp() * -scale, b.perp() * scale] }
    }

    /// The gradient that has these values at the vertices.
    #[inline]
    pub fn through(&self, [a, b, c]: [f32; 3]) -> Gradient {
        let (a, b, c) = (f64::from(a), f64::from(b), f64::from(c));
        let step = self.weights[0] * (b - a) + self.weights[1] * (c - a);
        Gradient { origin: a - step.dot(self.first), step }
    }
}

/// A value that is linear over the screen: a plane equation.
#[derive(Clone, Copy)]
pub(super) struct Gradient {
    /// The value at pixel (0, 0).
    origin: f64,
    step: DVec2,
}

impl Gradient {
    #[inline]
    pub fn at(&self, address: u32) -> f32 {
        let (x, y) = (address % WIDTH as u32, address / WIDTH as u32);
        (self.origin + self.step.x * f64::from(x) + self.step.y * f64::from(y)) as f32
    }

    /// The values at these addresses, which needn't be near each other.
    #[inline(always)]
    pub fn at_each<S: Simd>(&self, addresses: u32x16<S>) -> f32x16<S> {
        let rows = rows(addresses);
        let x = (addresses - rows * WIDTH as u32).cast_signed().to_float::<f32x16<S>>().widen();
        let y = rows.cast_signed().to_float::<f32x16<S>>().widen();
        let first = x.0 * self.step.x + y.0 * self.step.y + self.origin;
        first.narrow(x.1 * self.step.x + y.1 * self.step.y + self.origin)
    }

    /// Finds the values more quickly. Single precision is enough when they are measured from
    /// `near`, a pixel of the triangle.
    #[inline(always)]
    fn around<S: Simd>(&self, near: u32, addresses: u32x16<S>) -> f32x16<S> {
        let (x, y) = (near % WIDTH as u32, near / WIDTH as u32);
        let rows = rows(addresses);
        let right: f32x16<S> = (addresses - rows * WIDTH as u32 - x).cast_signed().to_float();
        let down: f32x16<S> = (rows - y).cast_signed().to_float();
        right * self.step().x + down * self.step().y + self.at(near)
    }

    /// The change per pixel, right and down.
    #[inline]
    pub fn step(&self) -> Vec2 {
        self.step.as_vec2()
    }

    /// Turns `(value + offset) / period` into fixed point, which wraps around at 1.
    #[inline]
    pub fn fixed_point(&self, offset: f64, period: f64) -> FixedGradient {
        FixedGradient {
            origin: fraction((self.origin + offset) / period),
            across: fraction(self.step.x / period),
            down: fraction(self.step.y / period),
        }
    }
}

/// A gradient in 32 bits of fraction.
#[derive(Clone, Copy)]
pub(super) struct FixedGradient {
    origin: u32,
    pub across: u32,
    down: u32,
}

impl FixedGradient {
    /// The values at these addresses. An address counts a row as 320 steps across, which the step
    /// down makes up for.
    #[inline(always)]
    pub fn at<S: Simd>(self, addresses: u32x16<S>) -> u32x16<S> {
        let down = self.down.wrapping_sub(self.across.wrapping_mul(WIDTH as u32));
        addresses * self.across + rows(addresses) * down + self.origin
    }
}

/// The row of each address: a division by 320, exact for any 16 bits.
#[inline(always)]
fn rows<S: Simd>(addresses: u32x16<S>) -> u32x16<S> {
    (addresses * (1u32 << 24).div_ceil(WIDTH as u32)) >> 24
}

/// This keeps rounding from wrapping a coordinate of exactly 0 to the far side of the texture.
const NUDGE: f32 = 1.0 / (1 << 19) as f32;
/// A triangle's size in pixels times its relative range of depth. Below this, ignoring
/// perspective moves no texel by more than an eighth of a pixel.
const AFFINE_TOLERANCE: f32 = 0.5;

/// Whether a triangle is so small, or so square on, that affine mapping will do.
#[inline]
fn can_be_affine([a, b, c]: &[Vertex; 3]) -> bool {
    let size = (b.at - a.at).abs().max((c.at - a.at).abs()).max((c.at - b.at).abs()).max_element();
    let nearness = vec3(a.nearness, b.nearness, c.nearness);
    let (farthest, nearest) = (nearness.min_element(), nearness.max_element());
    (nearest - farthest) * size <= AFFINE_TOLERANCE * farthest
}

/// A texture laid over a triangle.
pub(super) struct Mapping<'a> {
    pub texture: &'a Texture,
    u: Gradient,
    v: Gradient,
    /// Perspective correction: u and v aren't linear over the screen. But u/z, v/z and this, 1/z,
    /// are, and a division at each pixel gets them back.
    nearness: Option<Gradient>,
}

impl<'a> Mapping<'a> {
    #[inline]
    pub fn new(texture: &'a Texture, repeats: Vec2, vertices: &[Vertex; 3], basis: &Basis) -> Self {
        let is_affine = can_be_affine(vertices);
        let uv = |vertex: &Vertex| {
            if is_affine {
                vertex.uv * repeats
            } else {
                (vertex.uv * repeats + NUDGE) * vertex.nearness
            }
        };
        let [a, b, c] = vertices;
        let nearness = (!is_affine).then(|| basis.through([a.nearness, b.nearness, c.nearness]));
        let [a, b, c] = [uv(a), uv(b), uv(c)];
        let (u, v) = (basis.through([a.x, b.x, c.x]), basis.through([a.y, b.y, c.y]));
        Self { texture, u, v, nearness }
    }

    /// Works out which of the texture's texels shows at each address.
    pub fn find(&self, addresses: &Addresses, offsets: &mut Blocks) {
        match &self.nearness {
            None => vectorized!(simd => self.affine(simd, addresses, offsets)),
            Some(nearness) => {
                vectorized!(simd => self.perspective(simd, nearness, addresses, offsets))
            }
        }
    }

    #[inline(always)]
    fn affine<S: Simd>(&self, simd: S, addresses: &Addresses, offsets: &mut Blocks) {
        let (du, dv) = (self.u.step(), self.v.step());
        let level = self.texture.uniform_level(simd, [vec2(du.x, dv.x), vec2(du.y, dv.y)]);
        let (u, v) = (self.u.fixed_point(NUDGE.into(), 1.0), self.v.fixed_point(NUDGE.into(), 1.0));
        for (offsets, addresses) in offsets.iter_mut().zip(addresses) {
            let addresses = widened(simd, addresses);
            level.offsets(u.at(addresses), v.at(addresses)).store_array(offsets);
        }
    }

    #[inline(always)]
    fn perspective<S: Simd>(
        &self,
        simd: S,
        nearness: &Gradient,
        addresses: &Addresses,
        offsets: &mut Blocks,
    ) {
        let near = addresses.first().map_or(0, |addresses| addresses[0].into());
        let (u_over_z, v_over_z, nearness) = (self.u, self.v, *nearness);
        let (du, dv, dn) = (self.u.step(), self.v.step(), nearness.step());
        let (has_mipmaps, full_size) = (self.texture.has_mipmaps(), self.texture.full_size(simd));
        for (offsets, addresses) in offsets.iter_mut().zip(addresses) {
            let addresses = widened(simd, addresses);
            let z = 1.0 / nearness.around(near, addresses);
            let (u, v) =
                (u_over_z.around(near, addresses) * z, v_over_z.around(near, addresses) * z);
            let level = if has_mipmaps {
                self.texture.level([
                    [(du.x - u * dn.x) * z, (dv.x - v * dn.x) * z],
                    [(du.y - u * dn.y) * z, (dv.y - v * dn.y) * z],
                ])
            } else {
                full_size
            };
            level.offsets(quick_fraction(u), quick_fraction(v)).store_array(offsets);
        }
    }
}

/// A number's fraction in 32 bits, by additions alone, since casts differ between processors.
#[inline(always)]
fn quick_fraction<S: Simd>(number: f32x16<S>) -> u32x16<S> {
    // Floats near this are whole numbers; those from 2 to 4 have 22 bits of fraction.
    const WHOLE: f32 = 12_582_912.0;
    let rest = number - ((number + WHOLE) - WHOLE);
    (rest + 3.0).to_bits() << 10
}
