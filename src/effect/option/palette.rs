//! Options that are colours.

use anyhow::Result;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;
use crate::fault::Mistake;
use crate::vga::{Color, Ramp};

/// An option that names a built-in palette or a palette file. It arrives as a gradient.
#[derive(Clone, Copy, Debug)]
pub struct PaletteOption {
    name: &'static str,
    default: &'static str,
    help: &'static str,
}

impl PaletteOption {
    /// Declares the option. The one called `palette` is what `--palette` sets.
    pub const fn new(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, default, help }
    }

    /// The same option with another default.
    #[must_use]
    pub const fn with_default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }
}

impl Declared for PaletteOption {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let kind = Kind::File("palettes");
        vec![OptionInfo { name: self.name, help: self.help, default: self.default.into(), kind }]
    }
}

impl OptionType for PaletteOption {
    type Value = Ramp;

    fn read(&self, values: &Values) -> Result<Ramp> {
        values.read(self.name, |given| values.assets().palette(given))
    }
}

/// An option that is one colour, written `RRGGBB` with or without a `#` or `0x`.
#[derive(Clone, Copy, Debug)]
pub struct ColorOption {
    name: &'static str,
    default: Color,
    help: &'static str,
}

impl ColorOption {
    /// Declares the option.
    pub const fn new(name: &'static str, default: Color, help: &'static str) -> Self {
        Self { name, default, help }
    }
}

impl Declared for ColorOption {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let default = self.default.to_rgb().map(|channel| format!("{channel:02X}")).concat();
        vec![OptionInfo { name: self.name, help: self.help, default, kind: Kind::Color }]
    }
}

impl OptionType for ColorOption {
    type Value = Color;

    fn read(&self, values: &Values) -> Result<Color> {
        values.read(self.name, |given| {
            let text = given.text.trim();
            let digits = text.strip_prefix("0x").unwrap_or(text.trim_start_matches('#'));
            match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
                Ok([_, rgb @ ..]) if digits.len() == 6 => Ok(Color::from_rgb(rgb)),
                _ => Err(Mistake::error(format!("`{}` isn't a colour like FF8000", given.text))),
            }
        })
    }
}
