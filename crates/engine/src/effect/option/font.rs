//! The option that is a font.

use mode13h_formats::FileKind;
use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;
use mode13h_core::draw::Font;
use mode13h_formats::FontSettings;
use mode13h_formats::error::UsageError;
use mode13h_formats::parse::size;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;

const NAME: &str = "font";
const CELL: &str = "font-cell";
const CHARACTERS: &str = "font-chars";

/// The option `font`: `display`, `serif`, `round`, `small`, or a font file. The options `font-cell`
/// and `font-chars` come with it.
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
        let (default, kind) = (self.default.into(), Kind::File(FileKind::Font));
        let also = |name, default: &str, kind, help| OptionInfo {
            name,
            help,
            default: default.into(),
            kind,
        };
        vec![
            OptionInfo { name: NAME, help: "The lettering", default, kind },
            also(CELL, "auto", Kind::Size, "The cells of a font sheet, such as 32x32"),
            also(
                CHARACTERS,
                "",
                Kind::Text,
                "A font sheet's characters in order, or a code page such as cp850",
            ),
        ]
    }

    fn font(&self, values: &Values) -> Option<Arc<Font>> {
        self.read(values).ok()
    }
}

impl OptionType for FontOption {
    type Value = Arc<Font>;

    fn read(&self, values: &Values) -> Result<Arc<Font>> {
        let settings = FontSettings {
            cell: values.read(CELL, |given| cell_size(&given.text))?,
            characters: values.read_if_given(CHARACTERS, |given| Ok(given.text.to_string()))?,
        };
        values.read(NAME, |given| values.assets().font_with(given, &settings))
    }
}

/// `32x24`, or `32` for a square, or `auto` to have it found.
pub fn cell_size(text: &str) -> Result<Option<UVec2>> {
    if text.is_empty() || text.eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    let size = size::parse(text, UVec2::splat(200)).map(Some);
    size.ok_or_else(|| {
        UsageError::error(format!("`{text}` isn't a size like 32x32, up to 200x200"))
    })
}
