//! The option that is text art.

use mode13h_formats::FileKind;
use std::sync::Arc;

use anyhow::Result;
use mode13h_formats::TextArt;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;

const NAME: &str = "text-art";

/// The option `text-art`: an ANSI, NFO or DIZ file.
/// Left empty it is `None`, and the effect shows its own.
#[derive(Clone, Copy, Debug)]
pub struct TextArtOption {
    help: &'static str,
}

impl TextArtOption {
    /// Declares the option.
    pub const fn new(help: &'static str) -> Self {
        Self { help }
    }
}

impl Declared for TextArtOption {
    fn name(&self) -> &'static str {
        NAME
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let kind = Kind::File(FileKind::TextArt);
        vec![OptionInfo { name: NAME, help: self.help, default: String::new(), kind }]
    }
}

impl OptionType for TextArtOption {
    type Value = Option<Arc<TextArt>>;

    fn read(&self, values: &Values) -> Result<Self::Value> {
        values.read_if_given(NAME, |given| values.assets().text_art(given))
    }
}
