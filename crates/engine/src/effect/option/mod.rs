//! An effect's options. Each is declared once, as a constant with its default and a line of help.
//!
//! ```
//! use mode13h::effect::option::{Count, PaletteOption};
//!
//! const STARS: Count = Count::new("stars", 600, 1..=20_000, "How many stars there are");
//! const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The stars' colours");
//! ```
//!
//! [`Definition::with_options`](super::Definition::with_options) lists them, and
//! [`Setup::get`](super::Setup::get) gives their values. The option types are only those here.

mod choice;
mod font;
mod formula;
mod info;
pub mod layer;
mod model;
mod number;
mod palette;
mod picture;
mod text;
mod text_art;

use std::sync::Arc;

use anyhow::Result;
pub use choice::{Choice, Switch};
pub use font::FontOption;
pub use font::cell_size;
pub use formula::{Formula, FormulaOption};
pub use info::Kind;
pub use info::OptionInfo;
pub use layer::{ANGLE, SIZE, X, Y, of_every_layer};
pub use model::ModelOption;
pub use number::{Count, Number, Ranged};
pub use palette::{ColorOption, PaletteOption};
pub use picture::PictureOption;
pub use text::Text;
pub use text_art::TextArtOption;

use mode13h_core::draw::Font;

use super::Values;

/// An option, and the type of its value.
pub trait OptionType: sealed::Declared {
    /// What [`Setup::get`](super::Setup::get) gives for it.
    type Value;

    /// Parses its value, and loads any file that it names.
    fn read(&self, values: &Values) -> Result<Self::Value>;
}

/// An option of any type, for listing.
pub trait AnyOption: sealed::Declared {
    /// Reads the value only to see that it can be read.
    fn check(&self, values: &Values) -> Result<()>;
}

impl<O: OptionType> AnyOption for O {
    fn check(&self, values: &Values) -> Result<()> {
        self.read(values).map(drop)
    }
}

pub(crate) mod sealed {
    use super::*;

    pub trait Declared: Sync {
        fn name(&self) -> &'static str;

        /// Itself, then any options that go with it.
        fn infos(&self) -> Vec<OptionInfo>;

        /// Its font, if it is one.
        fn font(&self, _values: &Values) -> Option<Arc<Font>> {
            None
        }

        /// Its text, if that is put on the screen.
        fn words(&self, _values: &Values) -> Option<String> {
            None
        }
    }
}
