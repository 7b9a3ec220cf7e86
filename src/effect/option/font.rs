//! The option that is a font.

use std::sync::Arc;

use anyhow::Result;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::draw::Font;
use crate::effect::Values;

const NAME: &str = "font";

/// The option `font`: `display`, `small`, or a font file.
#[derive(Clone, Copy, Debug)]
pub struct FontOption {
    default: &'static str,
}

impl FontOption {
    /// Declares the option.
    pub const fn new(default: &'static str) -> Self {
        Self { default }
    }
}

impl Declared for FontOption {
    fn name(&self) -> &'static str {
        NAME
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let (default, kind) = (self.default.into(), Kind::File("fonts"));
        vec![OptionInfo { name: NAME, help: "The lettering", default, kind }]
    }

    fn font(&self, values: &Values) -> Option<Arc<Font>> {
        self.read(values).ok()
    }
}

impl OptionType for FontOption {
    type Value = Arc<Font>;

    fn read(&self, values: &Values) -> Result<Arc<Font>> {
        values.read(NAME, |given| values.assets().font(given))
    }
}
