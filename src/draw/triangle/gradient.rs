//! Values that change evenly across a triangle.

use glam::{DVec2, Vec2};

use crate::draw::Span;
use crate::draw::texture::fraction;

/// What all of a triangle's gradients share, so that there is one division.
pub(super) struct Basis {
    first: DVec2,
    /// How the weights of the second and third corners change, per pixel right and down.
    weights: [DVec2; 2],
}

impl Basis {
    #[inline]
    pub fn new(corners: [Vec2; 3]) -> Self {
        let first = corners[0].as_dvec2();
        let (b, c) = (corners[1].as_dvec2() - first, corners[2].as_dvec2() - first);
        let scale = 1.0 / b.perp_dot(c);
        Self { first, weights: [c.perp() * -scale, b.perp() * scale] }
    }

    /// The gradient that has these values at the corners.
    #[inline]
    pub fn through(&self, [a, b, c]: [f32; 3]) -> Gradient {
        let (a, b, c) = (f64::from(a), f64::from(b), f64::from(c));
        let step = self.weights[0] * (b - a) + self.weights[1] * (c - a);
        Gradient { origin: a - step.dot(self.first), step }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Gradient {
    /// The value at pixel (0, 0).
    origin: f64,
    step: DVec2,
}

impl Gradient {
    /// The value at a span's first pixel.
    #[inline]
    pub fn at(&self, span: Span) -> f32 {
        let (x, y) = (span.columns().start as i32, span.y() as i32);
        (self.origin + self.step.x * f64::from(x) + self.step.y * f64::from(y)) as f32
    }

    /// The change per pixel, right and down.
    #[inline]
    pub fn step(&self) -> Vec2 {
        self.step.as_vec2()
    }

    /// `(value + offset) / period` in fixed point, wrapping around at 1.
    #[inline]
    pub fn wrapping(&self, offset: f64, period: f64) -> Wrapping {
        Wrapping {
            origin: fraction((self.origin + offset) / period),
            across: fraction(self.step.x / period),
            down: fraction(self.step.y / period),
        }
    }
}

/// A gradient in 32 bits of fraction.
#[derive(Clone, Copy)]
pub(super) struct Wrapping {
    origin: u32,
    pub across: u32,
    down: u32,
}

impl Wrapping {
    /// The value at a span's first pixel.
    #[inline]
    pub fn at(self, span: Span) -> u32 {
        let across = self.across.wrapping_mul(span.columns().start as u32);
        self.origin.wrapping_add(across).wrapping_add(self.down.wrapping_mul(span.y() as u32))
    }

    /// Yields the top eight bits at each pixel of a span.
    #[inline]
    pub fn bytes(self, span: Span) -> impl FnMut() -> u8 {
        let mut value = self.at(span);
        move || {
            let byte = (value >> 24) as u8;
            value = value.wrapping_add(self.across);
            byte
        }
    }
}
