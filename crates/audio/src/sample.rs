//! One instant of sound.

use mode13h_core::math::lerp;

/// Samples a second.
pub const RATE: u32 = 44_100;

/// The left side and the right.
pub type Sample = [i16; 2];

/// Zero on both sides.
pub const SILENCE: Sample = [0; 2];

/// The size of the loudest sample.
pub const FULL_SCALE: f32 = 32_768.0;

/// Blends two samples: an `amount` of 0 gives `a`, and 1 gives `b`.
pub fn mix(a: Sample, b: Sample, amount: f32) -> Sample {
    [0, 1].map(|side| lerp(f32::from(a[side]), f32::from(b[side]), amount) as i16)
}

/// Both sides as one, from -1 to 1.
pub fn mono([left, right]: Sample) -> f32 {
    f32::from(left.midpoint(right)) / FULL_SCALE
}
