//! Picture files, and the ways to fit one to the screen and its palette.

mod artwork;
mod common;
mod cycle;
mod decoded;
mod fitting;
mod ilbm;
mod img;
mod pcx;
mod quantize;
mod resample;
#[cfg(test)]
pub(crate) mod tests;
mod wal;

use anyhow::{Result, bail};
pub use artwork::Artwork;
pub(crate) use decoded::Decoded;
pub use fitting::{Fit, Picture};
use image::ImageFormat;
pub(crate) use quantize::quantize;

use super::File;
use crate::vga::{Color, Ramp};

/// What a picture file leaves unsaid.
#[derive(Clone, Debug, Default)]
pub(crate) struct PictureSettings {
    /// For the formats that hold only indices.
    pub palette: Option<Ramp>,
    /// Added to every eight-bit channel.
    pub brightness: i16,
}

/// Reads a BMP, GIF, ILBM, IMG, JPEG, PBM, PCX, PNG, TGA or WAL picture.
pub fn load_picture(file: &File) -> Result<Picture> {
    load_picture_with(file, &PictureSettings::default())
}

pub(crate) fn load_picture_with(file: &File, settings: &PictureSettings) -> Result<Picture> {
    let mut decoded = decode(file, settings.palette.as_ref())?;
    decoded.brighten(settings.brightness);
    Ok(Picture::new(decoded))
}

/// The picture at its full size and depth.
pub(crate) fn decode(file: &File, palette: Option<&Ramp>) -> Result<Decoded> {
    let palette = palette.map(|ramp| ramp.stops().iter().copied().map(Color::to_rgb).collect());
    file.parse(|bytes| match Format::by_content(bytes).or_else(|| Format::by_name(file)) {
        Some(Format::Common(format)) => common::parse(bytes, format),
        Some(Format::Ilbm) => ilbm::parse(bytes),
        Some(Format::Img) => img::parse(bytes, palette),
        Some(Format::Pcx) => pcx::parse(bytes),
        Some(Format::Wal) => wal::parse(bytes, || palette.map_or_else(|| wal::colormap(file), Ok)),
        None => bail!("it isn't a BMP, GIF, ILBM, IMG, JPEG, PBM, PCX, PNG, TGA or WAL picture"),
    })
}

/// Whether the start of a file has a picture's signature.
pub(crate) fn has_signature(bytes: &[u8]) -> bool {
    Format::by_content(bytes).is_some()
}

pub(crate) fn has_extension(file: &File) -> bool {
    Format::by_name(file).is_some()
}

#[derive(Clone, Copy)]
enum Format {
    Common(ImageFormat),
    Ilbm,
    Img,
    Pcx,
    Wal,
}

impl Format {
    fn by_content(bytes: &[u8]) -> Option<Self> {
        (common::format(bytes).map(Self::Common))
            .or_else(|| ilbm::is_one(bytes).then_some(Self::Ilbm))
            .or_else(|| wal::is_one(bytes).then_some(Self::Wal))
            .or_else(|| pcx::is_one(bytes).then_some(Self::Pcx))
    }

    fn by_name(file: &File) -> Option<Self> {
        Some(match file.extension().as_str() {
            "bmp" => Self::Common(ImageFormat::Bmp),
            "gif" => Self::Common(ImageFormat::Gif),
            "jpg" | "jpeg" => Self::Common(ImageFormat::Jpeg),
            "png" => Self::Common(ImageFormat::Png),
            "tga" => Self::Common(ImageFormat::Tga),
            "lbm" | "bbm" | "iff" | "ilbm" => Self::Ilbm,
            "img" => Self::Img,
            "pcx" => Self::Pcx,
            "wal" => Self::Wal,
            _ => return None,
        })
    }
}
