//! ICC profiles, which say what a picture's numbers mean. A phone's photo is in Display P3, and
//! looks dull if its numbers are taken for sRGB.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// A profile that moves no channel by more than this is sRGB itself, give or take rounding.
const ROUNDING: u8 = 2;
/// Pixels are converted in batches of this many, so that no second picture is needed.
const BATCH: usize = 4096;

/// The way from a picture's own colours to sRGB.
pub struct Conversion(Arc<Transform8BitExecutor>);

impl Conversion {
    /// There is none for sRGB, whose colours must stay exact, or for a profile that is broken or
    /// isn't of red, green and blue.
    pub fn from_icc(icc: &[u8]) -> Option<Self> {
        let own = ColorProfile::new_from_slice(icc).ok()?;
        if own.color_space != DataColorSpace::Rgb {
            return None;
        }
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        let transform = own.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options);
        Some(Self(transform.ok()?)).filter(Self::matters)
    }

    pub fn apply(&self, pixels: &mut [[u8; 4]]) {
        let mut converted = [[0; 4]; BATCH];
        for batch in pixels.chunks_mut(BATCH) {
            let converted = &mut converted[..batch.len()];
            if self.0.transform(batch.as_flattened(), converted.as_flattened_mut()).is_ok() {
                batch.copy_from_slice(converted);
            }
        }
    }

    pub fn apply_to_table(&self, table: &mut [[u8; 3]]) {
        for entry in table {
            let mut pixel = [[entry[0], entry[1], entry[2], u8::MAX]];
            self.apply(&mut pixel);
            entry.copy_from_slice(&pixel[0][..3]);
        }
    }

    fn matters(&self) -> bool {
        let probes = [[200, 60, 60, 255], [60, 200, 60, 255], [60, 60, 200, 255], [128; 4]];
        let mut moved = probes;
        self.apply(&mut moved);
        let mut channels = probes.as_flattened().iter().zip(moved.as_flattened());
        channels.any(|(before, after)| before.abs_diff(*after) > ROUNDING)
    }
}
