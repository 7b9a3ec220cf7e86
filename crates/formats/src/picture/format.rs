//! Hands each format of picture to its parser.

use anyhow::{Result, bail};
use image::ImageFormat;
use mode13h_core::vga::{Color, Ramp};

use super::decoded::Decoded;
use super::drawing::Drawing;
use super::{common, ilbm, img, pcx, svg, wal};
use crate::format::Format;
use crate::{File, FileKind, text, unread};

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
    let decoded = match PictureFormat::of(file) {
        Some(PictureFormat::Svg) => return svg::read(file).map(Parsed::Drawing),
        Some(PictureFormat::Common(format)) => {
            file.parse(|bytes| common::parse(bytes, format, file))
        }
        Some(PictureFormat::Ilbm) => file.parse(ilbm::parse),
        Some(PictureFormat::Img) => file.parse(|bytes| img::parse(bytes, palette)),
        Some(PictureFormat::Pcx) => file.parse(pcx::parse),
        Some(PictureFormat::Wal) => file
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

/// Whether a file that was given as a font or a palette, which is its `kind`, is a picture of one.
pub fn stands_for(kind: FileKind, file: &File) -> bool {
    let is_signed = |kind| Format::of_kind_by_signature(kind, file.bytes()).is_some();
    is_signed(FileKind::Picture) || (PictureFormat::of(file).is_some() && !is_signed(kind))
}

/// Whether a file starts as XML does, and soon opens an `svg` element that isn't in a web page.
pub fn is_svg(bytes: &[u8]) -> bool {
    let start = text::opening(bytes).to_ascii_lowercase();
    start.trim_start().starts_with('<')
        && start.split_once("<svg").is_some_and(|(before, _)| !before.contains("<html"))
}

#[derive(Clone, Copy, PartialEq)]
pub enum PictureFormat {
    Common(ImageFormat),
    Ilbm,
    Img,
    Pcx,
    Svg,
    Wal,
}

impl PictureFormat {
    pub fn of(file: &File) -> Option<Self> {
        let signed = Format::of_kind_by_signature(FileKind::Picture, file.bytes());
        match signed.or_else(|| Format::by_extension(file))? {
            Format::Picture(format) => Some(format),
            _ => None,
        }
    }
}
