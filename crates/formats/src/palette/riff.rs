//! Microsoft palettes: a RIFF file whose `data` chunk has a count and four bytes for each colour.

use anyhow::Result;

use super::Rgb;
use crate::binary::Fields;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"PAL ")
}

/// Writers get the sizes wrong, so the count is what is believed.
pub fn parse(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut fields = Fields(bytes);
    fields.take(12)?;
    while fields.take(4)? != b"data" {
        let length = fields.u32_le()?;
        fields.take(length.saturating_add(length % 2))?;
    }
    let (_length, _version, count) = (fields.u32_le()?, fields.u16_le()?, fields.u16_le()?);
    let entries = fields.take(count * 4)?.as_chunks().0;
    Ok(entries.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect())
}
