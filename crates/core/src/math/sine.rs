//! Waves and spins from a sine lookup table.
//!
//! Time comes in as `f64`: after a day an `f32` of seconds moves in steps of half a frame.

use std::f64::consts::TAU;

const STEPS: usize = 1024;

/// One turn, with the first entry repeated so that interpolation needn't wrap.
static TABLE: [f32; STEPS + 1] = {
    let mut table = [0.0; STEPS + 1];
    let mut step = 0;
    while step <= STEPS / 2 {
        let value = taylor_sine(step as f64 * TAU / STEPS as f64) as f32;
        table[step] = value;
        table[STEPS - step] = -value;
        step += 1;
    }
    table
};

/// A sine that the compiler can work out, exact to `f32` from 0 to π.
const fn taylor_sine(x: f64) -> f64 {
    let (mut sum, mut term, mut power) = (0.0, x, 1.0);
    while power < 30.0 {
        sum += term;
        term *= -x * x / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

#[inline]
fn sine_of_turns(turns: f64) -> f32 {
    const FRACTION_BITS: u32 = 16;
    const ONE: i64 = 1 << FRACTION_BITS;
    let position = (turns * (STEPS as i64 * ONE) as f64) as i64;
    let step = (position >> FRACTION_BITS) as usize % STEPS;
    let fraction = (position & (ONE - 1)) as f32 / ONE as f32;
    TABLE[step] + (TABLE[step + 1] - TABLE[step]) * fraction
}

/// The sine of an angle, to five decimals.
#[inline]
pub fn sin(radians: impl Into<f64>) -> f32 {
    sine_of_turns(radians.into() * (1.0 / TAU))
}

/// The cosine of an angle, to five decimals.
#[inline]
pub fn cos(radians: impl Into<f64>) -> f32 {
    sine_of_turns(radians.into() * (1.0 / TAU) + 0.25)
}

/// Jumps to 1 once in every `period`, and dies away to 0 before the next.
#[inline]
pub fn pulse(time: f64, period: f64) -> f32 {
    let since = phase(time, period);
    libm::expf(-3.0 * since) * (1.0 - since)
}

/// A sine wave from -1 to 1 that starts at 0, rising, and repeats every `period`.
#[inline]
pub fn wave(time: f64, period: f64) -> f32 {
    sine_of_turns(time / period)
}

/// How far `time` is through a cycle that repeats every `period`, from 0 to 1.
#[inline]
pub fn phase(time: f64, period: f64) -> f32 {
    (time / period).rem_euclid(1.0) as f32
}

/// The angle, from 0 to 2π, of something that turns once every `period`.
#[inline]
pub fn spin(time: f64, period: f64) -> f32 {
    phase(time, period) * std::f32::consts::TAU
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_libm_near_zero_and_after_a_month() {
        for start in [-10.0, 30.0 * 86_400.0] {
            for step in 0..2000 {
                let x = start + f64::from(step) * 0.01;
                assert!((f64::from(sin(x)) - libm::sin(x)).abs() < 1e-5, "sin {x}");
                assert!((f64::from(cos(x)) - libm::cos(x)).abs() < 1e-5, "cos {x}");
            }
        }
    }

    #[test]
    fn cycles_wrap_in_both_directions() {
        assert_eq!(phase(9.0, 4.0), 0.25);
        assert_eq!(phase(-1.0, 4.0), 0.75);
        assert_eq!(wave(1.0, 4.0), 1.0);
    }
}
