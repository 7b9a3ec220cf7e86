//! Options that are a formula for every pixel.

use anyhow::Result;
use mode13h_core::vga::WIDTH;
use mode13h_script::Field;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::{Clock, Values};

/// An option that is a formula, in the language of moving values, which may also use the pixel's
/// column `x`, its row `y`, and its distance `r` and angle in turns `a` from the centre.
#[derive(Clone, Copy, Debug)]
pub struct FormulaOption {
    name: &'static str,
    default: &'static str,
    help: &'static str,
}

/// The value of a [`FormulaOption`].
#[derive(Clone, Debug)]
pub struct Formula(Field);

impl FormulaOption {
    /// Declares the option.
    pub const fn new(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, default, help }
    }
}

impl Formula {
    /// Works it out for the whole screen, and hands over each row with its number. A value may be
    /// infinite, or not a number.
    pub fn rows(&mut self, clock: &Clock, take: impl FnMut(usize, &[f64; WIDTH])) {
        self.0.at(&clock.moment(), take);
    }
}

impl Declared for FormulaOption {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let default = self.default.into();
        vec![OptionInfo { name: self.name, help: self.help, default, kind: Kind::Formula }]
    }
}

impl OptionType for FormulaOption {
    type Value = Formula;

    fn read(&self, values: &Values) -> Result<Formula> {
        values.read(self.name, |given| Field::parse(&given.text).map(Formula))
    }
}
