//! Loaders: bytes in, and a picture, mesh, font or palette out.
//!
//! Effects don't call these. They declare an [option](crate::effect::option), and are handed the
//! result. Every error names the file.

pub(crate) mod builtin;
mod file;
mod font;
mod palette;
pub(crate) mod text;

pub use file::File;
pub use font::load_font;
pub use palette::load_palette;
