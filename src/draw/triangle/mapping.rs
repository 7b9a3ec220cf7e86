//! Which texel each pixel shows.

use std::array;

use glam::{Vec2, vec2};

use super::Corner;
use super::gradient::{Basis, Gradient, Wrapping};
use crate::draw::texture::{Place, Shifted, scaled_texel};
use crate::draw::{Span, Sprite, Texture};
use crate::vga::WIDTH;

/// Keeps rounding from wrapping a coordinate of exactly 0 round to the far side of the texture.
const NUDGE: f32 = 1.0 / (1 << 20) as f32;
/// Pixels whose divisions are done side by side, and which share a mipmap.
const RUN: usize = 8;

/// A texture laid evenly over the screen, which is right when every corner is as far away.
pub(super) struct Affine<'a> {
    pub level: &'a Sprite,
    u: Wrapping,
    v: Wrapping,
}

impl<'a> Affine<'a> {
    #[inline]
    pub fn new(texture: &'a Texture, repeats: Vec2, corners: &[Corner; 3], basis: &Basis) -> Self {
        let u = basis.through(corners.map(|corner| corner.uv.x * repeats.x));
        let v = basis.through(corners.map(|corner| corner.uv.y * repeats.y));
        let level = texture.level(|| [vec2(u.step().x, v.step().x), vec2(u.step().y, v.step().y)]);
        Self { level, u: u.wrapping(NUDGE.into(), 1.0), v: v.wrapping(NUDGE.into(), 1.0) }
    }

    /// Yields the place of each pixel of a span.
    #[inline]
    pub fn places(&self, span: Span) -> impl FnMut() -> Place + use<> {
        let mut place = Place::new(self.u.at(span), self.v.at(span));
        let step = Place::new(self.u.across, self.v.across);
        move || place.advance(step)
    }
}

/// A texture in perspective. u and v don't run evenly over the screen, but u/z, v/z and 1/z do,
/// and a division at each pixel gets them back.
pub(super) struct Perspective<'a> {
    texture: &'a Texture,
    u: Gradient,
    v: Gradient,
    nearness: Gradient,
}

impl<'a> Perspective<'a> {
    #[inline]
    pub fn new(texture: &'a Texture, repeats: Vec2, corners: &[Corner; 3], basis: &Basis) -> Self {
        let uv = corners.map(|corner| (corner.uv * repeats + NUDGE) * corner.nearness);
        Self {
            texture,
            u: basis.through(uv.map(|uv| uv.x)),
            v: basis.through(uv.map(|uv| uv.y)),
            nearness: basis.through(corners.map(|corner| corner.nearness)),
        }
    }

    /// Puts a span's texels at the start of `texels`.
    pub fn read(&self, span: Span, texels: &mut [u8; WIDTH]) {
        let (u, v, nearness) = (self.u.at(span), self.v.at(span), self.nearness.at(span));
        let (du, dv, dn) = (self.u.step(), self.v.step(), self.nearness.step());
        let runs = texels.as_chunks_mut::<RUN>().0.iter_mut();
        let mut start = 0.0;
        for run in runs.take(span.columns().len().div_ceil(RUN)) {
            let x: [f32; RUN] = array::from_fn(|i| start + i as f32);
            let z: [f32; RUN] = array::from_fn(|i| 1.0 / (nearness + dn.x * x[i]));
            let us: [f32; RUN] = array::from_fn(|i| (u + du.x * x[i]) * z[i]);
            let vs: [f32; RUN] = array::from_fn(|i| (v + dv.x * x[i]) * z[i]);
            let level = self.texture.level(|| {
                let (u, v) = ((du - dn * us[0]) * z[0], (dv - dn * vs[0]) * z[0]);
                [vec2(u.x, v.x), vec2(u.y, v.y)]
            });
            let (us, vs) = (us.map(quick_fraction), vs.map(quick_fraction));
            *run = match Shifted::new(level) {
                Some(level) => array::from_fn(|i| level.texel(Place::new(us[i], vs[i]))),
                None => array::from_fn(|i| scaled_texel(level, Place::new(us[i], vs[i]))),
            };
            start += RUN as f32;
        }
    }
}

/// A number's fraction in 32 bits, by additions alone, which vectorise where casts don't.
#[inline]
fn quick_fraction(number: f32) -> u32 {
    // Floats near this are whole numbers; those from 2 to 4 have 22 bits of fraction.
    const WHOLE: f32 = 12_582_912.0;
    let rest = number - ((number + WHOLE) - WHOLE);
    (rest + 3.0).to_bits() << 10
}
