//! The palette of a picture.

use std::collections::BTreeSet;

use super::Rgb;
use crate::formats::picture::Decoded;

const BANDS: usize = 16;

/// Its own table; or its colours as they come, which suits a strip of swatches; or a photo's tones.
pub fn colors(decoded: Decoded) -> Vec<Rgb> {
    if !decoded.palette.is_empty() {
        return decoded.palette;
    }
    let opaque = decoded.pixels().iter().filter(|pixel| pixel[3] >= 128);
    let pixels = opaque.map(|&[red, green, blue, _]| [red, green, blue]);
    let mut seen = BTreeSet::new();
    let colors: Vec<_> = pixels.clone().filter(|&color| seen.insert(color)).take(257).collect();
    if colors.len() <= 256 && decoded.format != "JPEG" { colors } else { tones(pixels) }
}

/// The mean colour of each band of brightness: a smooth ramp from dark to light.
fn tones(pixels: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
    let mut bands = [[0; 4]; BANDS];
    for [red, green, blue] in pixels.map(|color| color.map(u64::from)) {
        let band = (77 * red + 150 * green + 29 * blue) as usize * BANDS / (256 * 256);
        for (sum, value) in bands[band].iter_mut().zip([red, green, blue, 1]) {
            *sum += value;
        }
    }
    let filled = bands.into_iter().filter(|band| band[3] > 0);
    filled.map(|[sums @ .., count]| sums.map(|sum| (sum / count) as u8)).collect()
}
