//! BMP, GIF, JPEG, PNG, TGA and WebP, which the `image` crate reads.

use std::io::Cursor;

use anyhow::{Result, anyhow};
use image::codecs::bmp::BmpDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::container::{is_cut_short, png_chunk};
use super::decoded::{Decoded, check_size};
use super::profile::Conversion;
use crate::File;

/// The format that the signature names.
pub fn format(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::*;
    match image::guess_format(bytes) {
        // Two letters can start a text too, but not with a header's length after them.
        Ok(Bmp) => (bytes.get(15..18) == Some(&[0; 3])).then_some(Bmp),
        Ok(format @ (Gif | Jpeg | Png | WebP)) => Some(format),
        _ => bytes.ends_with(b"TRUEVISION-XFILE.\0").then_some(Tga),
    }
}

/// Of an animation, this gives the first frame. Warnings go to `file`, which is or holds the bytes.
pub fn parse(bytes: &[u8], format: ImageFormat, file: &File) -> Result<Decoded> {
    let name = match format {
        ImageFormat::Bmp => "BMP",
        ImageFormat::Gif => "GIF",
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::Png => "PNG",
        ImageFormat::WebP => "WebP",
        _ => "TGA",
    };
    let is_cut = is_cut_short(bytes, format);
    let damaged = |error| match error {
        ImageError::IoError(_) => anyhow!("it is cut short"),
        _ if is_cut => anyhow!("it is cut short"),
        _ => anyhow!("it isn't a sound {name} file: {error}"),
    };
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    let corrections = Corrections::of(bytes, &mut decoder);
    let mut image = corrections.apply(DynamicImage::from_decoder(decoder).map_err(damaged)?);
    if is_cut {
        file.warn(format!("the {name} is cut short, and is shown as far as it goes"));
    }
    // Old programs wrote 32 bits a pixel and left the spare eight at zero.
    let is_old = matches!(format, ImageFormat::Bmp | ImageFormat::Tga);
    if is_old && image.pixels().all(|pixel| pixel[3] == 0) {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    let mut palette = palette(bytes, format).unwrap_or_default();
    if let Some(conversion) = &corrections.conversion {
        conversion.apply_to_table(&mut palette);
    }
    Ok(Decoded { palette, ..Decoded::new(name, image) })
}

/// What a file's metadata says must be done to its pixels.
pub struct Corrections {
    orientation: Orientation,
    conversion: Option<Conversion>,
}

impl Corrections {
    pub fn of(bytes: &[u8], decoder: &mut impl ImageDecoder) -> Self {
        let icc = decoder.icc_profile().ok().flatten();
        let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
        // `image` doesn't look past a PNG's pixels, which is where ImageMagick puts its EXIF.
        let exif = png_chunk(bytes, b"eXIf").unwrap_or(&exif);
        // Some writers copy a JPEG's EXIF into other formats with its label still on.
        let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        Self {
            orientation: Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms),
            conversion: icc.and_then(|icc| Conversion::from_icc(&icc)),
        }
    }

    pub fn apply(&self, mut image: DynamicImage) -> RgbaImage {
        image.apply_orientation(self.orientation);
        let mut image = image.into_rgba8();
        if let Some(conversion) = &self.conversion {
            conversion.apply(image.as_chunks_mut().0);
        }
        image
    }
}

fn palette(bytes: &[u8], format: ImageFormat) -> Option<Vec<[u8; 3]>> {
    let triplets = |table: &[u8]| table.as_chunks().0.to_vec();
    match format {
        ImageFormat::Bmp => Some(BmpDecoder::new(Cursor::new(bytes)).ok()?.get_palette()?.to_vec()),
        ImageFormat::Gif => {
            let flags = bytes.get(10).filter(|&flags| flags & 0x80 != 0)?;
            bytes.get(13..13 + (6 << (flags & 7))).map(triplets)
        }
        ImageFormat::Png => {
            let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
            reader.info().palette.as_deref().map(triplets)
        }
        _ => None,
    }
}
