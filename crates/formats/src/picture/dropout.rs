//! Dropout control, as font rasterisers have it. A pixel is either drawn or a hole, so a line that
//! covers less than half of each pixel would vanish from a clear ground.

use glam::{IVec2, ivec2};
use image::RgbaImage;

use super::decoded::OPAQUE_ENOUGH;
use super::resample::size_of;

/// Anything fainter is rounding noise.
const MIN_ALPHA: u8 = 2;

/// Makes the crest of each faint, thin line opaque. Soft edges, shadows and veils stay as they are.
pub fn keep_hairlines(image: &mut RgbaImage) {
    let size = size_of(image);
    let alpha = |at: IVec2| {
        let at = at.as_uvec2();
        if at.cmplt(size).all() { image[at.into()][3] } else { 0 }
    };
    let around = |at: IVec2| (0..9).map(move |n| at + ivec2(n % 3 - 1, n / 3 - 1));
    let is_hairline = |&at: &IVec2| {
        let own = alpha(at);
        // Non-maximum suppression. A line midway between two pixels goes to the second, and the
        // diagonals find where lines cross.
        let falls = |step| u32::from(alpha(at + step)) * 3 < u32::from(own) * 2;
        let peaks = |step: IVec2| own >= alpha(at - step) && own > alpha(at + step);
        let is_crest = IVec2::AXES.iter().any(|&step| peaks(step) && (falls(step) || falls(-step)))
            || [ivec2(1, 1), ivec2(1, -1)].iter().any(|&step| falls(step) && falls(-step));
        // A top-hat filter: no block of 3x3 that holds the pixel is even half as opaque throughout.
        is_crest && around(at).all(|middle| around(middle).any(|near| alpha(near) < own / 2))
    };
    let faint = image
        .enumerate_pixels()
        .filter(|(.., pixel)| (MIN_ALPHA..OPAQUE_ENOUGH).contains(&pixel[3]));
    let lines: Vec<_> =
        faint.map(|(x, y, _)| ivec2(x as i32, y as i32)).filter(is_hairline).collect();
    for at in lines {
        image[at.as_uvec2().into()][3] = u8::MAX;
    }
}
