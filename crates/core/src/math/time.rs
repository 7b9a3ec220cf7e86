//! Show time, as a whole number.

use std::ops::{Add, AddAssign, Mul, Sub};
use std::time::Duration;

/// Simulations advance at the refresh rate of mode 13h.
pub const TICKS_PER_SECOND: u32 = 70;

/// 70, the common frame rates and the common sample rates all divide this. In floats,
/// `k / 70 * 70` falls short of `k` for one frame in forty, and a tick would come late.
const UNITS_PER_SECOND: u64 = 705_600_000;
const UNITS_PER_TICK: u64 = UNITS_PER_SECOND / TICKS_PER_SECOND as u64;

/// A moment of the show, or a length of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u64);

impl Time {
    /// The start of the show, or no time at all.
    pub const ZERO: Self = Self(0);

    /// The nearest time; zero for a negative or NaN.
    #[inline]
    pub const fn from_seconds(seconds: f64) -> Self {
        Self((seconds * UNITS_PER_SECOND as f64 + 0.5) as u64)
    }

    /// The length of so many [ticks](TICKS_PER_SECOND).
    #[inline]
    pub const fn from_ticks(ticks: u64) -> Self {
        Self(ticks.saturating_mul(UNITS_PER_TICK))
    }

    /// The length of so many samples. `rate` must be one of the common sample rates.
    #[inline]
    pub const fn from_samples(samples: u64, rate: u32) -> Self {
        Self(samples.saturating_mul(UNITS_PER_SECOND / rate as u64))
    }

    /// How many samples begin before it.
    #[inline]
    pub const fn samples(self, rate: u32) -> u64 {
        self.0.div_ceil(UNITS_PER_SECOND / rate as u64)
    }

    /// How many whole periods it has, and what is left over.
    #[inline]
    pub fn div_rem(self, period: Self) -> (u64, Self) {
        (self.0 / period.0.max(1), Self(self.0 % period.0.max(1)))
    }

    /// The time in seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / UNITS_PER_SECOND as f64
    }

    /// How many ticks have been completed.
    #[inline]
    pub const fn ticks(self) -> u64 {
        self.0 / UNITS_PER_TICK
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        Self::from_seconds(duration.as_secs_f64())
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<u64> for Time {
    type Output = Self;

    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// Stops at zero.
impl Sub for Time {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_at_70_hz_has_its_tick() {
        for frame in (0..10_000).chain(181_440_000..181_441_000) {
            assert_eq!(Time::from_seconds(frame as f64 / 70.0).ticks(), frame);
        }
    }
}
