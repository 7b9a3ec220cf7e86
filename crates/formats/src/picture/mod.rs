//! Picture files, and the ways to fit one to the screen and its palette.
//!
//! `format` picks a parser, and `load` makes a [`Picture`] of what that gives: a `bitmap`, a `film`
//! or an `svg` drawing. An effect then has it fitted, and gets an [`FittedPicture`].

mod artwork;
mod bitmap;
mod census;
mod common;
mod container;
mod cycle;
mod decoded;
mod dropout;
mod film;
mod fit;
mod fitting;
mod format;
mod frames;
mod ilbm;
mod img;
mod load;
mod painting;
mod pcx;
mod profile;
mod quantize;
mod resample;
mod retouch;
mod strip;
mod svg;
#[cfg(test)]
pub mod tests;
mod timing;
mod wal;

pub use artwork::FittedPicture;
pub(crate) use decoded::{Decoded, OPAQUE_ENOUGH};
pub use fit::Fit;
pub use fitting::Picture;
pub use format::{decode, has_extension, has_signature};
pub use load::load_picture;
pub use load::{PictureSettings, describe, load_picture_with};
pub(crate) use quantize::quantize;
pub use retouch::Cutout;
pub use strip::stripped;
