//! The operators and functions. Each works on whole rows, and a single number is a row of one.
//!
//! They may run for every pixel of every frame. So `sin`, `atan2` and `floor` use only the basic
//! operations: they give the same numbers on every platform, and the compiler can vectorise them.
//! The tests hold each to the plain version in libm.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2, TAU};
use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};
use mode13h_core::math::{Noise, ease, lerp};

/// Replaces each number of the first row. The other rows are the second and third arguments.
pub type Kernel = fn(&mut [f64], &[f64], &[f64]);

/// Makes a [`Kernel`] of a function of one, two or three numbers.
macro_rules! each {
    (|$a:ident| $result:expr) => {
        each!(|$a, _b, _c| $result)
    };
    (|$a:ident, $b:ident| $result:expr) => {
        each!(|$a, $b, _c| $result)
    };
    (|$a:ident, $b:ident, $c:ident| $result:expr) => {
        |first: &mut [f64], second: &[f64], third: &[f64]| {
            over_rows(
                first,
                second,
                third,
                #[inline(always)]
                |$a: f64, $b: f64, $c: f64| $result,
            )
        }
    };
}

/// The loop is compiled once for each set of vector instructions, and a row gets the widest. They
/// all give the same numbers.
#[inline(always)]
fn over_rows(
    first: &mut [f64],
    second: &[f64],
    third: &[f64],
    kernel: impl Fn(f64, f64, f64) -> f64,
) {
    if let ([a], [b], [c]) = (&mut *first, second, third) {
        *a = kernel(*a, *b, *c);
        return;
    }
    dispatch!(Level::new(), _ => {
        for ((a, &b), &c) in first.iter_mut().zip(second).zip(third) {
            *a = kernel(*a, b, c);
        }
    });
}

pub const NEGATE: Kernel = each!(|a| -a);
pub const POWER: Kernel = each!(|a, b| pow(a, b));

/// The operators that go from left to right, the loosest first. A longer sign comes before one that
/// it starts with.
pub const OPERATORS: [&[(&str, Kernel)]; 3] = [
    &[
        ("<=", each!(|a, b| f64::from(a <= b))),
        (">=", each!(|a, b| f64::from(a >= b))),
        ("==", each!(|a, b| f64::from(a == b))),
        ("!=", each!(|a, b| f64::from(a != b))),
        ("<", each!(|a, b| f64::from(a < b))),
        (">", each!(|a, b| f64::from(a > b))),
    ],
    &[("+", each!(|a, b| a + b)), ("-", each!(|a, b| a - b))],
    &[
        ("*", each!(|a, b| a * b)),
        ("/", each!(|a, b| a / b)),
        // The remainder has the divisor's sign, so a pattern repeats evenly through zero.
        ("%", each!(|a, b| a - b * floor(a / b))),
    ],
];

pub struct Function {
    pub name: &'static str,
    /// How many arguments it takes. Those that are left out are 0.
    pub arity: RangeInclusive<usize>,
    pub kernel: Kernel,
}

const fn function(name: &'static str, arity: usize, kernel: Kernel) -> Function {
    Function { name, arity: arity..=arity, kernel }
}

pub const FUNCTIONS: &[Function] = &[
    function("sin", 1, each!(|a| sin(a))),
    function("cos", 1, each!(|a| sin(a + FRAC_PI_2))),
    function("abs", 1, each!(|a| a.abs())),
    function("min", 2, each!(|a, b| lesser(a, b))),
    function("max", 2, each!(|a, b| greater(a, b))),
    function("floor", 1, each!(|a| floor(a))),
    function("fract", 1, each!(|a| a - floor(a))),
    function("sqrt", 1, each!(|a| a.sqrt())),
    function("clamp", 3, each!(|a, low, high| lesser(greater(a, low), high))),
    function("mix", 3, each!(|a, b, share| a + (b - a) * share)),
    function("hypot", 2, each!(|a, b| (a * a + b * b).sqrt())),
    function("atan2", 2, each!(|y, x| atan2(y, x))),
    function("xor", 2, each!(|a, b| (floor(a) as i64 ^ floor(b) as i64) as f64)),
    Function { name: "noise", arity: 1..=3, kernel: each!(|x, y, z| noise(x, y, z)) },
];

/// `f64::min` may give either of 0 and -0, by the platform.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// From here up, a float has no fraction to lose.
const ALL_WHOLE: f64 = (1_u64 << 51) as f64;

/// Adding a number this large pushes the fraction off the end of a float.
#[inline(always)]
fn round(x: f64) -> f64 {
    const ROUNDER: f64 = 3.0 * ALL_WHOLE;
    if x.abs() < ALL_WHOLE { (x + ROUNDER) - ROUNDER } else { x }
}

#[inline(always)]
pub fn floor(x: f64) -> f64 {
    let nearest = round(x);
    if nearest > x { nearest - 1.0 } else { nearest }
}

/// The Taylor series x - x³/3! + x⁵/5! - …, after folding the angle into a quarter turn either way.
#[inline(always)]
fn sin(radians: f64) -> f64 {
    const TERMS: [f64; 7] = [1.0, -6.0, 120.0, -5040.0, 362_880.0, -39_916_800.0, 6_227_020_800.0];
    let turns = radians * (1.0 / TAU);
    let turn = turns - round(turns);
    let x = TAU * if turn.abs() > 0.25 { 0.5_f64.copysign(turn) - turn } else { turn };
    odd_series(x, TERMS).clamp(-1.0, 1.0)
}

/// The Taylor series z - z³/3 + z⁵/5 - …, after folding the point into a sixteenth of a turn.
#[inline(always)]
pub fn atan2(y: f64, x: f64) -> f64 {
    const TERMS: [f64; 7] = [1.0, -3.0, 5.0, -7.0, 9.0, -11.0, 13.0];
    const TAN_OF_A_SIXTEENTH: f64 = SQRT_2 - 1.0;
    let is_steep = y.abs() > x.abs();
    let (low, high) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let is_near_diagonal = low > high * TAN_OF_A_SIXTEENTH;
    let (base, over, under) =
        if is_near_diagonal { (FRAC_PI_4, low - high, low + high) } else { (0.0, low, high) };
    let eighth = base + odd_series(if under == 0.0 { 0.0 } else { over / under }, TERMS);
    let quarter = if is_steep { FRAC_PI_2 - eighth } else { eighth };
    (if x < 0.0 { PI - quarter } else { quarter }).copysign(y)
}

/// The sum of x, x³, x⁵ and so on, each over its divisor, by Horner's rule.
#[inline(always)]
fn odd_series(x: f64, divisors: [f64; 7]) -> f64 {
    x * divisors.iter().rfold(0.0, |sum, divisor| sum * (x * x) + 1.0 / divisor)
}

/// Squares and cubes are by far the commonest powers, and need no logarithm.
#[inline(always)]
fn pow(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        3.0 => base * base * base,
        _ => libm::pow(base, exponent),
    }
}

/// Value noise: smooth hills from 0 to 1, about one unit wide. Each whole `z` has its own seed.
#[inline(always)]
fn noise(x: f64, y: f64, z: f64) -> f64 {
    let split = |at: f64| (floor(at) as i64 as i32, ease((at - floor(at)) as f32));
    let [(x, across), (y, down), (z, deep)] = [split(x), split(y), split(z)];
    let slice = |z: i32| {
        let noise = Noise::new(z as u32);
        let row = |y| lerp(noise.cell(x, y), noise.cell(x.wrapping_add(1), y), across);
        lerp(row(y), row(y.wrapping_add(1)), down)
    };
    let near = slice(z);
    f64::from(if deep == 0.0 { near } else { lerp(near, slice(z.wrapping_add(1)), deep) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_functions_agree_with_the_plain_ones() {
        let numbers = || (-300..=300).map(|step| f64::from(step) * 0.125).chain([1e7 + 0.5, -3e18]);
        for x in numbers() {
            assert_eq!(floor(x), libm::floor(x));
            assert!(x.abs() > 1e9 || (sin(x) - libm::sin(x)).abs() < 1e-8, "sin({x})");
            for y in numbers() {
                assert!((atan2(y, x) - libm::atan2(y, x)).abs() < 2e-7, "atan2({y}, {x})");
            }
        }
        assert_eq!([sin(0.0), sin(FRAC_PI_2), sin(PI)], [0.0, 1.0, 0.0]);
    }
}
