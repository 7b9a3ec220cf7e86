//! Tells the formats of pictures apart, and hands each to its parser.

use anyhow::{Result, bail};
use image::ImageFormat;
use mode13h_core::vga::{Color, Ramp};

use super::decoded::Decoded;
use super::svg::{self, Drawing};
use super::{common, ilbm, img, pcx, wal};
use crate::{File, unread};

/// Where pixels are needed and no size is given, an SVG is drawn no longer than this on a side.
const LONGEST_DRAWN: u32 = 1024;

/// What a picture file holds.
pub enum Parsed {
    Pixels(Decoded),
    Drawing(Drawing),
}

/// `palette` is for the formats that hold only indices.
pub fn parse(file: &File, palette: Option<&Ramp>) -> Result<Parsed> {
    unread::refuse(file)?;
    let palette = palette.map(|ramp| ramp.stops().iter().copied().map(Color::to_rgb).collect());
    let decoded = match Format::by_content(file.bytes()).or_else(|| Format::by_name(file)) {
        Some(Format::Svg) => return Drawing::read(file).map(Parsed::Drawing),
        Some(Format::Common(format)) => file.parse(|bytes| common::parse(bytes, format, file)),
        Some(Format::Ilbm) => file.parse(ilbm::parse),
        Some(Format::Img) => file.parse(|bytes| img::parse(bytes, palette)),
        Some(Format::Pcx) => file.parse(pcx::parse),
        Some(Format::Wal) => file
            .parse(|bytes| wal::parse(bytes, || palette.map_or_else(|| wal::colormap(file), Ok))),
        None => file.parse(|_| {
            bail!(
                "it isn't a BMP, GIF, ILBM, IMG, JPEG, PBM, PCX, PNG, SVG, TGA, WAL or WebP picture"
            )
        }),
    };
    decoded.map(Parsed::Pixels)
}

/// Gives the picture at its full size and depth, or the first frame of an animation.
pub fn decode(file: &File, palette: Option<&Ramp>) -> Result<Decoded> {
    Ok(match parse(file, palette)? {
        Parsed::Pixels(decoded) => decoded,
        Parsed::Drawing(drawing) => {
            let side = drawing.stated_size().max_element().min(LONGEST_DRAWN);
            Decoded::new("SVG", drawing.render_within(side as f32))
        }
    })
}

/// Whether the start of a file has a picture's signature.
pub fn has_signature(bytes: &[u8]) -> bool {
    Format::by_content(bytes).is_some()
}

pub fn has_extension(file: &File) -> bool {
    Format::by_name(file).is_some()
}

#[derive(Clone, Copy)]
enum Format {
    Common(ImageFormat),
    Ilbm,
    Img,
    Pcx,
    Svg,
    Wal,
}

impl Format {
    fn by_content(bytes: &[u8]) -> Option<Self> {
        (common::format(bytes).map(Self::Common))
            .or_else(|| ilbm::is_one(bytes).then_some(Self::Ilbm))
            .or_else(|| wal::is_one(bytes).then_some(Self::Wal))
            .or_else(|| pcx::is_one(bytes).then_some(Self::Pcx))
            .or_else(|| svg::is_one(bytes).then_some(Self::Svg))
    }

    fn by_name(file: &File) -> Option<Self> {
        Some(match file.extension().as_str() {
            "bmp" => Self::Common(ImageFormat::Bmp),
            "gif" => Self::Common(ImageFormat::Gif),
            "jpg" | "jpeg" => Self::Common(ImageFormat::Jpeg),
            "png" | "apng" => Self::Common(ImageFormat::Png),
            "tga" => Self::Common(ImageFormat::Tga),
            "webp" => Self::Common(ImageFormat::WebP),
            "svg" | "svgz" => Self::Svg,
            "lbm" | "bbm" | "iff" | "ilbm" => Self::Ilbm,
            "img" => Self::Img,
            "pcx" => Self::Pcx,
            "wal" => Self::Wal,
            _ => return None,
        })
    }
}
