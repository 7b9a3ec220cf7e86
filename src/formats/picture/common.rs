//! BMP, GIF, JPEG, PNG and TGA, which the `image` crate reads.

use std::io::Cursor;

use anyhow::{Result, anyhow, bail};
use image::codecs::bmp::BmpDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::decoded::{Decoded, check_size};

/// The format that the signature names. It may be one that we don't read.
pub fn format(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::*;
    match image::guess_format(bytes) {
        // Two letters can start a text too, but not with a header's length after them.
        Ok(Bmp) => (bytes.get(15..18) == Some(&[0; 3])).then_some(Bmp),
        Ok(format @ (Gif | Jpeg | Png | WebP | Tiff | Avif)) => Some(format),
        _ => bytes.ends_with(b"TRUEVISION-XFILE.\0").then_some(Tga),
    }
}

pub fn parse(bytes: &[u8], format: ImageFormat) -> Result<Decoded> {
    let name = match format {
        ImageFormat::Bmp => "BMP",
        ImageFormat::Gif => "GIF",
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::Png => "PNG",
        ImageFormat::Tga => "TGA",
        other => bail!("{other:?} pictures can't be read; save it as PNG or JPEG"),
    };
    let damaged = |error: ImageError| anyhow!("it isn't a sound {name} file: {error}");
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let mut image = image.into_rgba8();
    // Old programs wrote 32 bits a pixel and left the spare eight at zero.
    let is_old = matches!(format, ImageFormat::Bmp | ImageFormat::Tga);
    if is_old && image.pixels().all(|pixel| pixel[3] == 0) {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Ok(Decoded { palette: palette(bytes, format).unwrap_or_default(), ..Decoded::new(name, image) })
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
