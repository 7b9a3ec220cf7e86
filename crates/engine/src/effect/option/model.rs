//! The option that is a model.

use mode13h_formats::FileKind;
use std::sync::Arc;

use anyhow::Result;
use mode13h_core::scene::Mesh;

use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType};
use crate::effect::Values;

const NAME: &str = "model";

/// The option `model`: one of the built-in [shapes](mode13h_core::scene::shapes), or a model file. It
/// arrives centred, with a radius of 1. Left empty it is `None`, and the effect shows its own.
#[derive(Clone, Copy, Debug)]
pub struct ModelOption {
    help: &'static str,
}

impl ModelOption {
    /// Declares the option.
    pub const fn new(help: &'static str) -> Self {
        Self { help }
    }
}

impl Declared for ModelOption {
    fn name(&self) -> &'static str {
        NAME
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let kind = Kind::File(FileKind::Model);
        vec![OptionInfo { name: NAME, help: self.help, default: String::new(), kind }]
    }
}

impl OptionType for ModelOption {
    type Value = Option<Arc<Mesh>>;

    fn read(&self, values: &Values) -> Result<Self::Value> {
        values.read_if_given(NAME, |given| values.assets().model(given))
    }
}
