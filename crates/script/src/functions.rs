//! The operators and functions. Each works on whole rows, and a single number is a row of one.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};

use super::arithmetic::{atan2, floor, noise, pow, sin};

/// Replaces each number of the first row. The other rows are the second and third arguments.
pub type Work = fn(&mut [f64], &[f64], &[f64]);

/// Makes [`Work`] of a function of one, two or three numbers.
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
    work: impl Fn(f64, f64, f64) -> f64,
) {
    if let ([a], [b], [c]) = (&mut *first, second, third) {
        *a = work(*a, *b, *c);
        return;
    }
    dispatch!(Level::new(), _ => {
        for ((a, &b), &c) in first.iter_mut().zip(second).zip(third) {
            *a = work(*a, b, c);
        }
    });
}

pub const NEGATE: Work = each!(|a| -a);
pub const POWER: Work = each!(|a, b| pow(a, b));

/// The operators that go from left to right, the loosest first. A longer sign comes before one that
/// it starts with.
pub const OPERATORS: [&[(&str, Work)]; 3] = [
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
    pub takes: RangeInclusive<usize>,
    pub work: Work,
}

const fn function(name: &'static str, takes: usize, work: Work) -> Function {
    Function { name, takes: takes..=takes, work }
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
    Function { name: "noise", takes: 1..=3, work: each!(|x, y, z| noise(x, y, z)) },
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
