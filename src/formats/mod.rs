//! Loaders: bytes in, and a picture, mesh, font, palette or text art out.
//!
//! Effects don't call these. They declare an [option](crate::effect::option), and are handed the
//! result. Every error names the file.

pub(crate) mod binary;
pub(crate) mod builtin;
mod data_url;
mod file;
pub(crate) mod font;
pub(crate) mod guard;
mod kind;
mod model;
pub(crate) mod palette;
pub(crate) mod picture;
mod source;
#[cfg(test)]
mod testing;
pub(crate) mod text;
pub(crate) mod text_art;
mod tune_format;
pub(crate) mod unread;

pub use file::File;
pub(crate) use font::FontSettings;
pub use font::load_font;
pub use guard::{PanicGuard, set_panic_guard};
pub use kind::FileKind;
pub(crate) use kind::stripped;
pub(crate) use model::describe_model;
pub use model::load_model;
pub use palette::load_palette;
pub(crate) use picture::PictureSettings;
pub use picture::{Artwork, Cutout, Fit, Picture, load_picture};
pub(crate) use source::Source;
pub use text_art::{TextArt, TextCell, TextFont, load_text_art};
pub(crate) use tune_format::TuneFormat;
