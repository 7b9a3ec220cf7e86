//! PC Paintbrush pictures, which the `pcx` crate reads.

use anyhow::{Context, Result, ensure};
use pcx::Reader;

use super::decoded::{Decoded, check_size};

/// Two bytes can stand for a run of 63, of eight pixels each.
const MOST_PIXELS_PER_BYTE: usize = 252;

pub fn is_one(bytes: &[u8]) -> bool {
    Reader::from_mem(bytes).is_ok()
}

pub fn parse(bytes: &[u8]) -> Result<Decoded> {
    let mut reader = Reader::from_mem(bytes).context("it isn't a sound PCX file")?;
    let (width, height) = (usize::from(reader.width()), usize::from(reader.height()));
    check_size(width, height)?;
    ensure!(width * height / MOST_PIXELS_PER_BYTE <= bytes.len(), "it is cut short");
    let decoded = if reader.is_paletted() {
        let mut indices = vec![0; width * height];
        for row in indices.chunks_mut(width) {
            reader.next_row_paletted(row).ok().context("it is cut short")?;
        }
        let mut palette = vec![[0; 3]; 256];
        let count = reader.get_palette(palette.as_flattened_mut());
        palette.truncate(count.ok().context("the palette at its end is missing")?);
        Decoded::from_indices("PCX", width, &indices, palette, None)?
    } else {
        let (mut row, mut pixels) = (vec![[0; 3]; width], Vec::new());
        for _ in 0..height {
            reader.next_row_rgb(row.as_flattened_mut()).ok().context("it is cut short")?;
            pixels.extend(row.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
        }
        Decoded::from_rgba("PCX", width, pixels)?
    };
    Ok(decoded.painted_on_a_monitor())
}
