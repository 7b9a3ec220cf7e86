//! Which texel each pixel shows.

use glam::{Vec2, Vec3, vec2, vec3};

use super::Corner;
use super::gradient::{Basis, Gradient, Wrapping};
use crate::draw::texture::{Place, Shifted, scaled_texel};
use crate::draw::{Span, Sprite, Texture};
use crate::vga::WIDTH;

/// Keeps rounding from wrapping a coordinate of exactly 0 round to the far side of the texture.
const NUDGE: f32 = 1.0 / (1 << 20) as f32;
/// Pixels whose divisions are done side by side.
const BATCH: usize = 4;
/// Pixels that share a mipmap.
const RUN: usize = 32;
/// A triangle's size in pixels times its relative range of depth. Below this, ignoring
/// perspective moves no texel by more than an eighth of a pixel.
const UNSEEN_PERSPECTIVE: f32 = 0.5;

/// Whether a triangle is so small, or so square on, that it needs no division.
#[inline]
pub(super) fn looks_flat([a, b, c]: &[Corner; 3]) -> bool {
    let size = (b.at - a.at).abs().max((c.at - a.at).abs()).max((c.at - b.at).abs()).max_element();
    let nearness = vec3(a.nearness, b.nearness, c.nearness);
    let (farthest, nearest) = (nearness.min_element(), nearness.max_element());
    (nearest - farthest) * size <= UNSEEN_PERSPECTIVE * farthest
}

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
        let mut from = vec3(self.u.at(span), self.v.at(span), self.nearness.at(span));
        let (du, dv, dn) = (self.u.step(), self.v.step(), self.nearness.step());
        let step = vec3(du.x, dv.x, dn.x);
        let batches = &mut texels.as_chunks_mut().0[..span.columns().len().div_ceil(BATCH)];
        for run in batches.chunks_mut(RUN / BATCH) {
            let level = self.texture.level(|| {
                let middle = from + step * ((run.len() - 1) * BATCH / 2) as f32;
                let z = 1.0 / middle.z;
                let (u, v) = ((du - dn * middle.x * z) * z, (dv - dn * middle.y * z) * z);
                [vec2(u.x, v.x), vec2(u.y, v.y)]
            });
            match Shifted::new(level) {
                Some(level) => divide(run, from, step, move |place| level.texel(place)),
                None => divide(run, from, step, |place| scaled_texel(level, place)),
            }
            from += step * RUN as f32;
        }
    }
}

/// Fills a run with texels. `from` and `step` hold u/z, v/z and 1/z.
#[inline]
fn divide(run: &mut [[u8; BATCH]], from: Vec3, step: Vec3, texel: impl Fn(Place) -> u8) {
    let (mut us, mut vs) = ([0; RUN], [0; RUN]);
    let run = run.as_flattened_mut();
    for ((u, v), x) in us.iter_mut().zip(&mut vs).zip(0..run.len() as i32) {
        let at = from + step * x as f32;
        let z = 1.0 / at.z;
        (*u, *v) = (quick_fraction(at.x * z), quick_fraction(at.y * z));
    }
    for ((slot, &u), &v) in run.iter_mut().zip(&us).zip(&vs) {
        *slot = texel(Place::new(u, v));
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
