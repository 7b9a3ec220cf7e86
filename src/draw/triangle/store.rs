//! A texel's way to the page: through light, blending and the depth test.
//!
//! Each step chooses once a span, and wraps the step before in a closure. Inlined, every
//! combination becomes one tight loop.

use super::gradient::{Gradient, Wrapping};
use super::paint::Blend;
use crate::draw::{DepthBuffer, Span, Table};
use crate::vga::Page;

/// Lets a blended layer pass the depth test of the very surface that it lies on.
const DECAL_LIFT: f32 = 1.001;

pub(super) struct Store<'a> {
    pub page: &'a mut Page,
    pub depth: Option<(&'a mut DepthBuffer, Gradient)>,
    pub light: Option<(&'a Table, Wrapping)>,
    pub blend: Blend<'a>,
}

impl Store<'_> {
    /// Draws a span, calling `texel` once for each pixel.
    #[inline(always)]
    pub fn span(&mut self, span: Span, texel: impl FnMut() -> u8) {
        match self.light {
            None => self.blended(span, texel, |texel| texel),
            Some((table, levels)) => {
                let mut level = levels.bytes(span);
                self.blended(span, texel, move |texel| table.get(level(), texel));
            }
        }
    }

    #[inline(always)]
    fn blended(
        &mut self,
        span: Span,
        mut texel: impl FnMut() -> u8,
        mut lit: impl FnMut(u8) -> u8,
    ) {
        match self.blend {
            Blend::Opaque => self.tested::<true>(span, |_| Some(lit(texel()))),
            Blend::Masked => self.tested::<true>(span, |_| {
                let texel = texel();
                let index = lit(texel);
                (texel != 0).then_some(index)
            }),
            Blend::Table(table) => {
                self.tested::<false>(span, |below| Some(table.get(lit(texel()), below)));
            }
        }
    }

    /// What `HIDES` goes into the depth buffer.
    #[inline(always)]
    fn tested<const HIDES: bool>(&mut self, span: Span, mut over: impl FnMut(u8) -> Option<u8>) {
        let pixels = span.pixels(self.page);
        let Some((buffer, gradient)) = &mut self.depth else {
            for pixel in pixels {
                *pixel = over(*pixel).unwrap_or(*pixel);
            }
            return;
        };
        let lift = if HIDES { 1.0 } else { DECAL_LIFT };
        let (mut nearness, step) = (gradient.at(span) * lift, gradient.step().x * lift);
        for (pixel, nearest) in pixels.iter_mut().zip(&mut buffer.row(span.y())[span.columns()]) {
            if let Some(index) = over(*pixel)
                && nearness > *nearest
            {
                *pixel = index;
                if HIDES {
                    *nearest = nearness;
                }
            }
            nearness += step;
        }
    }
}
