//! Values that change evenly across a triangle.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{DVec2, Vec2};

use crate::draw::texture::fraction;
use crate::vga::WIDTH;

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
    pub fn around<S: Simd>(&self, near: u32, addresses: u32x16<S>) -> f32x16<S> {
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
