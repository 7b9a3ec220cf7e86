//! Any picture that can be written as one formula, which is worked out for every pixel.
//!
//! The formula knows the pixel's column `x` and row `y`, its distance `r` and its angle `a` from the
//! centre, the time `t` and the music. Only the fraction of its result counts, so a value that keeps
//! growing runs through the palette again and again: `r / 40` is rings, `a * 6` is rays, their sum
//! is a spiral, and taking `t` away sets it turning.

use anyhow::Result;
use mode13h::effect::option::{Formula, FormulaOption, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::vga::{Ramp, Screen, Shades};

/// Index 0 is left out, since it would be see-through in a stack.
const SHADES: Shades = Shades::new(1, 128);

/// The shade for the fraction of a value.
#[cfg(test)]
fn plain_shade(value: f64) -> u8 {
    // shade = the fraction of the value * the number of shades, rounded down
    SHADES.first() + ((value - value.floor()) * SHADES.count() as f64) as u8
}

/// The same, in a form that vectorises. What isn't a number gets the first shade.
fn shade(value: f64) -> u8 {
    // Magic-number rounding: a float of this size has no bits to spare for a fraction. Adding it to
    // a number rounds that to a whole one, and leaves it in the lowest bits. A cast would do one
    // pixel at a time.
    const MAGIC: f64 = 1.5 * (1_u64 << (f64::MANTISSA_DIGITS - 1)) as f64;
    // This turns rounding to the nearest step into rounding down.
    const NEARLY_HALF: f64 = 0.499_999;
    let steps = (value * SHADES.count() as f64 - NEARLY_HALF + MAGIC).to_bits();
    SHADES.first() + if value.is_nan() { 0 } else { (steps % SHADES.count() as u64) as u8 }
}

/// A flower that opens for ever. The rings are `sqrt(r)`, the `abs(sin(..))` bends them into
/// petals, and the `clamp` dims them toward the corners.
const FLOWER: &str = "fract(sqrt(r)/2.2 - t/3 - abs(sin(a*7*pi + sin(r/60 - t/2)*2))*0.8)^2 \
    * clamp(1.2 - r/260 + 0.1*pulse(2), 0, 0.99)";

const PIXEL: FormulaOption = FormulaOption::new(
    "pixel",
    FLOWER,
    "A formula of x, y, r, a and t; its fraction is the colour",
);
const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "From 0 up to 1");

pub const EFFECT: Definition =
    Definition::new::<Graph>("formula", "Your own formula, for every pixel")
        .with_options(&[&PIXEL, &PALETTE]);

struct Graph {
    formula: Formula,
    ramp: Ramp,
}

impl Effect for Graph {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { formula: setup.get(&PIXEL)?, ramp: setup.get(&PALETTE)? })
    }

    fn color_count(&self) -> usize {
        SHADES.end()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.ramp(SHADES, &self.ramp);
        self.formula.rows(clock, |y, values| page.rows_mut()[y] = values.map(shade));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shade_goes_by_the_fraction_alone() {
        for value in (-2000..2000).map(|step| f64::from(step) / 512.0) {
            assert_eq!(shade(value), plain_shade(value), "{value}");
        }
        assert_eq!([f64::NAN, f64::INFINITY].map(shade), [1, 1]);
    }
}
