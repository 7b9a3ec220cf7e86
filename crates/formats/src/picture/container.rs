//! The chunks and segments of picture files, for what their decoders don't tell.

use image::ImageFormat;

use crate::binary::Fields;

/// Whether a file stops before the end that its format marks. Decoders may fill in the rest
/// without a word. BMP and TGA mark none, and theirs don't.
pub fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Gif => {
            matches!(gif_frames(bytes, usize::MAX), Err(gif::DecodingError::UnexpectedEof))
        }
        ImageFormat::Jpeg => {
            let has_end = |scans: &[u8]| scans.windows(2).any(|marker| marker == [0xFF, 0xD9]);
            bytes.starts_with(&[0xFF, 0xD8]) && !jpeg_scans(bytes).is_some_and(has_end)
        }
        ImageFormat::Png => bytes.starts_with(PNG_SIGNATURE) && png_chunk(bytes, b"IEND").is_none(),
        ImageFormat::WebP => {
            let mut riff = Fields(bytes.strip_prefix(b"RIFF").unwrap_or_default());
            riff.u32_le().is_ok_and(|length| length > riff.0.len())
        }
        _ => false,
    }
}

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";

/// The data of the first chunk with this name, if the bytes are a PNG that has one.
pub fn png_chunk<'a>(bytes: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut fields = Fields(bytes.strip_prefix(PNG_SIGNATURE)?);
    loop {
        let (length, found) = (fields.u32_be().ok()?, fields.array().ok()?);
        let data = fields.take(length).ok()?;
        if found == *name {
            return Some(data);
        }
        let _checksum = fields.take(4).ok()?;
    }
}

/// All from the first scan on. The segments before it are skipped by their lengths, since a
/// thumbnail in one has markers of its own.
fn jpeg_scans(bytes: &[u8]) -> Option<&[u8]> {
    let mut fields = Fields(bytes);
    loop {
        match fields.0 {
            [0xFF, 0xDA, scans @ ..] => return Some(scans),
            &[0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] => {
                fields.take(2 + usize::from(u16::from_be_bytes([high, low]))).ok()?
            }
            _ => fields.take(1).ok()?,
        };
    }
}

/// Counts a GIF's frames, up to `max`, without unpacking their pixels.
pub fn gif_frames(bytes: &[u8], max: usize) -> Result<usize, gif::DecodingError> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let (mut decoder, mut count) = (options.read_info(bytes)?, 0);
    while count < max && decoder.next_frame_info()?.is_some() {
        count += 1;
    }
    Ok(count)
}
