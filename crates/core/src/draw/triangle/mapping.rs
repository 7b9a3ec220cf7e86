//! Which texel each pixel shows.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{Vec2, vec2, vec3};

use super::batch::{Addresses, Blocks};
use super::corner::Vertex;
use super::gradient::{Basis, Gradient};
use crate::draw::Texture;
use crate::draw::vector::{vectorized, widened};

/// This keeps rounding from wrapping a coordinate of exactly 0 to the far side of the texture.
const NUDGE: f32 = 1.0 / (1 << 19) as f32;
/// A triangle's size in pixels times its relative range of depth. Below this, ignoring
/// perspective moves no texel by more than an eighth of a pixel.
const UNSEEN_PERSPECTIVE: f32 = 0.5;

/// Whether a triangle is so small, or so square on, that it needs no division.
#[inline]
fn looks_flat([a, b, c]: &[Vertex; 3]) -> bool {
    let size = (b.at - a.at).abs().max((c.at - a.at).abs()).max((c.at - b.at).abs()).max_element();
    let nearness = vec3(a.nearness, b.nearness, c.nearness);
    let (farthest, nearest) = (nearness.min_element(), nearness.max_element());
    (nearest - farthest) * size <= UNSEEN_PERSPECTIVE * farthest
}

/// A texture laid over a triangle.
pub(super) struct Mapping<'a> {
    pub texture: &'a Texture,
    u: Gradient,
    v: Gradient,
    /// In perspective, u and v don't run evenly over the screen. But u/z, v/z and this, 1/z, do,
    /// and a division at each pixel gets them back.
    nearness: Option<Gradient>,
}

impl<'a> Mapping<'a> {
    #[inline]
    pub fn new(texture: &'a Texture, repeats: Vec2, corners: &[Vertex; 3], basis: &Basis) -> Self {
        let is_flat = looks_flat(corners);
        let uv = |corner: &Vertex| {
            if is_flat {
                corner.uv * repeats
            } else {
                (corner.uv * repeats + NUDGE) * corner.nearness
            }
        };
        let [a, b, c] = corners;
        let nearness = (!is_flat).then(|| basis.through([a.nearness, b.nearness, c.nearness]));
        let [a, b, c] = [uv(a), uv(b), uv(c)];
        let (u, v) = (basis.through([a.x, b.x, c.x]), basis.through([a.y, b.y, c.y]));
        Self { texture, u, v, nearness }
    }

    /// Works out which of the texture's texels shows at each address.
    pub fn find(&self, addresses: &Addresses, offsets: &mut Blocks) {
        match &self.nearness {
            None => vectorized!(simd => self.evenly(simd, addresses, offsets)),
            Some(nearness) => {
                vectorized!(simd => self.receding(simd, nearness, addresses, offsets))
            }
        }
    }

    #[inline(always)]
    fn evenly<S: Simd>(&self, simd: S, addresses: &Addresses, offsets: &mut Blocks) {
        let (du, dv) = (self.u.step(), self.v.step());
        let level = self.texture.even_level(simd, [vec2(du.x, dv.x), vec2(du.y, dv.y)]);
        let (u, v) = (self.u.wrapping(NUDGE.into(), 1.0), self.v.wrapping(NUDGE.into(), 1.0));
        for (offsets, addresses) in offsets.iter_mut().zip(addresses) {
            let addresses = widened(simd, addresses);
            level.offsets(u.at(addresses), v.at(addresses)).store_array(offsets);
        }
    }

    #[inline(always)]
    fn receding<S: Simd>(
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
