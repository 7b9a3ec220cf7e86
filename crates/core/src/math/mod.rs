//! A sine table, easing and noise. Every function gives the same numbers on every platform.

mod ease;
mod noise;
mod sine;
mod time;

pub use ease::{Step, ease, lerp, overshoot, smoothstep};
pub use noise::Noise;
pub use sine::pulse;
pub use sine::{cos, phase, sin, spin, wave};
pub use time::TICKS_PER_SECOND;
pub use time::Time;

/// The angle of the point (`x`, `y`) in radians, from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e to the power of `x`.
pub fn exp(x: f32) -> f32 {
    libm::expf(x)
}

/// The natural logarithm of `x`.
pub fn ln(x: f32) -> f32 {
    libm::logf(x)
}

/// `base` to the power of `exponent`.
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}
