//! Picture files, and the ways to fit one to the screen and its palette.
//!
//! `format` picks a parser, and `load` makes a [`Picture`] of what that gives: a `bitmap`, an `animation`
//! or a `drawing`. An effect then has it fitted, and gets a [`FittedPicture`].

mod animation;
mod bitmap;
mod color_set;
pub(crate) mod common;
mod container;
mod cycle;
mod decoded;
mod drawing;
mod dropout;
mod fit;
mod fitted;
mod fitting;
mod format;
mod frames;
pub(crate) mod ilbm;
mod img;
mod load;
mod painting;
pub(crate) mod pcx;
mod profile;
mod quantize;
mod resample;
mod retouch;
mod strip;
#[cfg(feature = "svg")]
mod svg;
#[cfg(test)]
pub(crate) mod tests;
mod timing;
pub(crate) mod wal;

pub(crate) use decoded::{Decoded, OPAQUE_ENOUGH};
pub use fit::Fit;
pub use fitted::FittedPicture;
pub use fitting::Picture;
pub(crate) use format::{PictureFormat, decode, is_svg, stands_for};
pub use load::{Description, PictureSettings, describe, load_picture, load_picture_with};
pub(crate) use quantize::quantize;
pub use retouch::Cutout;
pub(crate) use strip::stripped;

#[cfg(not(feature = "svg"))]
mod svg {
    pub use read as stripped;

    pub fn read<T>(file: &crate::File) -> anyhow::Result<T> {
        crate::unread::needs_feature(file, "SVG drawings", "svg")
    }
}
