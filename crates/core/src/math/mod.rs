//! A sine table, easing and noise. Every function gives the same numbers on every platform.

mod noise;
mod sine;
mod time;

pub use noise::Noise;
pub use sine::{cos, phase, pulse, sin, spin, wave};
pub use time::{TICKS_PER_SECOND, Time};

/// The angle of the point (`x`, `y`) in radians, from -π to π.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e to the power of `x`.
#[inline]
pub fn exp(x: f32) -> f32 {
    libm::expf(x)
}

/// The natural logarithm of `x`.
#[inline]
pub fn ln(x: f32) -> f32 {
    libm::logf(x)
}

/// `base` to the power of `exponent`.
#[inline]
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}

/// The linear light that an sRGB channel from 0 to 1 stands for.
pub fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.040_45 { value / 12.92 } else { pow((value + 0.055) / 1.055, 2.4) }
}

/// Linear interpolation: the value `t` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// An S-curve from 0 to 1, flat at both ends and beyond them.
#[inline]
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 0 at `from`, 1 at `to`, and an S-curve between. `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    ease((x - from) / (to - from))
}

/// From 0 to 1 with a fast start, passing the goal by a tenth before it settles.
#[inline]
pub fn overshoot(t: f32) -> f32 {
    let left = t.clamp(0.0, 1.0) - 1.0;
    1.0 + left * left * (2.7 * left + 1.7)
}

/// A moment in a sequence that rests on one state and then changes to the next, for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    count: usize,
    blend: f32,
}

impl Step {
    /// Each state lasts `period`, of which the last `change` is spent becoming the next.
    pub fn at(time: f64, period: f64, change: f64) -> Self {
        let changing = time.rem_euclid(period) - (period - change);
        Self {
            count: time.div_euclid(period) as usize,
            blend: if changing > 0.0 { (changing / change) as f32 } else { 0.0 },
        }
    }

    /// How many changes are complete.
    #[inline]
    pub fn count(self) -> usize {
        self.count
    }

    /// 0 while resting, then evenly up to 1 during the change.
    #[inline]
    pub fn blend(self) -> f32 {
        self.blend
    }

    /// The places of this state and the next in a list of `states` that repeats.
    #[inline]
    pub fn pair(self, states: usize) -> (usize, usize) {
        let states = states.max(1);
        let now = self.count % states;
        (now, (now + 1) % states)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_run_from_zero_to_one() {
        assert_eq!([ease(-1.0), ease(0.5), ease(2.0)], [0.0, 0.5, 1.0]);
        assert_eq!([smoothstep(8.0, 4.0, 9.0), smoothstep(8.0, 4.0, 4.0)], [0.0, 1.0]);
        assert!(overshoot(0.0).abs() < 1e-6 && overshoot(0.6) > 1.05 && overshoot(1.0) == 1.0);
    }

    #[test]
    fn a_step_rests_and_then_changes() {
        assert_eq!(Step::at(2.9, 4.0, 1.0).blend(), 0.0);
        let step = Step::at(11.5, 4.0, 1.0);
        assert_eq!((step.count(), step.blend(), step.pair(3)), (2, 0.5, (2, 0)));
    }
}
