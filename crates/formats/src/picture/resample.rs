//! Changing a picture's size.

use glam::{IVec2, UVec2, Vec2, Vec4, ivec2, uvec2, vec4};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Pixel, Rgba, RgbaImage};

use super::decoded::OPAQUE_ENOUGH;

/// The middle `share` of an image's width and height, brought to `size`.
#[derive(Clone, Copy, Debug)]
pub struct Crop {
    pub share: Vec2,
    pub size: UVec2,
}

type Image<P> = ImageBuffer<P, Vec<u8>>;

pub fn size_of<P: Pixel<Subpixel = u8>>(image: &Image<P>) -> UVec2 {
    image.dimensions().into()
}

/// A rectangle of an image's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Region {
    /// The smallest region that holds every pixel of at least this opacity, if there are any.
    pub fn around(image: &RgbaImage, opacity: u8) -> Option<Self> {
        let shows = |pixel: &[u8; 4]| pixel[3] >= opacity;
        let rows = (0..).zip(image.as_chunks().0.chunks(image.width() as usize));
        let spans = rows.filter_map(|(y, row)| {
            let (left, right) = (row.iter().position(shows)?, row.iter().rposition(shows)?);
            Some(Self { corner: uvec2(left as u32, y), size: uvec2((right - left) as u32 + 1, 1) })
        });
        spans.reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        let corner = self.corner.min(other.corner);
        Self { corner, size: (self.corner + self.size).max(other.corner + other.size) - corner }
    }

    pub fn cut_from<P: Pixel<Subpixel = u8> + 'static>(self, image: &Image<P>) -> Image<P> {
        imageops::crop_imm(image, self.corner.x, self.corner.y, self.size.x, self.size.y).to_image()
    }
}

/// The middle of an image: `size` pixels, or as many as it has.
pub fn middle<P: Pixel<Subpixel = u8> + 'static>(image: &Image<P>, size: UVec2) -> Image<P> {
    let size = size.min(size_of(image));
    Region { corner: (size_of(image) - size) / 2, size }.cut_from(image)
}

impl Crop {
    /// How many of an image's pixels are in view.
    pub fn source_size(self, whole: UVec2) -> UVec2 {
        (whole.as_vec2() * self.share).round().as_uvec2().clamp(UVec2::ONE, whole)
    }

    /// Repeats or drops pixels, so that no new colour appears.
    pub fn nearest<P: Pixel<Subpixel = u8>>(self, image: &Image<P>) -> Image<P> {
        let seen = self.source_size(size_of(image));
        let corner = (size_of(image) - seen) / 2;
        let (seen, size) = (seen.as_u64vec2(), self.size.as_u64vec2());
        Image::from_fn(self.size.x, self.size.y, |x, y| {
            let at = (UVec2::new(x, y).as_u64vec2() * 2 + 1) * seen / (size * 2);
            image[(corner + at.as_uvec2()).into()]
        })
    }

    /// Colours are weighted by their opacity, or the unseen ones would bleed into the edges.
    pub fn smooth(self, image: &RgbaImage) -> RgbaImage {
        let mut seen = middle(image, self.source_size(size_of(image)));
        scale_by_opacity(&mut seen, |channel, alpha| channel * alpha / 255);
        let mut resized = imageops::resize(&seen, self.size.x, self.size.y, FilterType::CatmullRom);
        scale_by_opacity(&mut resized, |channel, alpha| channel * 255 / alpha.max(1));
        resized
    }

    /// Gives each pixel the mean of the area that it covers. This is meant for shrinking, where it
    /// is a little softer than [`smooth`](Self::smooth) and quick enough for an animation.
    pub fn averaged(self, image: &RgbaImage) -> RgbaImage {
        let seen = self.source_size(size_of(image));
        let corner = ((size_of(image) - seen) / 2).as_usizevec2();
        let (columns, rows) = (overlaps(seen.x, self.size.x), overlaps(seen.y, self.size.y));
        let (pixels, width) = (image.as_chunks::<4>().0, image.width() as usize);
        let mut sums = vec![Vec4::ZERO; self.size.element_product() as usize];
        for row in &rows {
            let source = &pixels[(corner.y + row.from) * width + corner.x..];
            let target = &mut sums[row.to * self.size.x as usize..];
            for column in &columns {
                let [red, green, blue, alpha] = source[column.from].map(f32::from);
                target[column.to] +=
                    vec4(red, green, blue, 1.0) * (alpha * row.share * column.share);
            }
        }
        let mut small = RgbaImage::new(self.size.x, self.size.y);
        for (pixel, sum) in small.pixels_mut().zip(sums) {
            pixel.0 = ((sum / sum.w.max(f32::MIN_POSITIVE)).with_w(sum.w) + 0.5).as_u8vec4().into();
        }
        small
    }
}

/// The pixel `from` of a row or column makes up this `share` of the pixel `to` of a shorter one.
struct Contribution {
    from: usize,
    to: usize,
    share: f32,
}

/// Both are laid along a line of `long * short` units, on which all their edges are whole numbers.
fn overlaps(long: u32, short: u32) -> Vec<Contribution> {
    let (long, short) = (long as usize, short as usize);
    let of_pixel = |to: usize| {
        let (start, end) = (to * long, (to + 1) * long);
        (start / short..end.div_ceil(short)).map(move |from| {
            let units = end.min((from + 1) * short) - start.max(from * short);
            Contribution { from, to, share: units as f32 / long as f32 }
        })
    };
    (0..short).flat_map(of_pixel).collect()
}

fn scale_by_opacity(image: &mut RgbaImage, scale: impl Fn(u32, u32) -> u32) {
    for Rgba([color @ .., alpha]) in image.pixels_mut().filter(|pixel| pixel[3] != u8::MAX) {
        *color = color.map(|channel| scale(channel.into(), (*alpha).into()).min(255) as u8);
    }
}

/// Averages blocks of `factor` by `factor` pixels: the quick first step down from a huge photo.
pub fn shrunk(image: &RgbaImage, factor: u32) -> RgbaImage {
    let block = UVec2::splat(factor).min(size_of(image));
    let size = size_of(image) / block;
    let mut small = RgbaImage::new(size.x, size.y);
    let (width, block) = (image.width() as usize, block.as_usizevec2());
    let bands = image.as_chunks::<4>().0.chunks_exact(width * block.y);
    for (band, row) in bands.zip(small.rows_mut()) {
        for (x, pixel) in row.enumerate() {
            let mut sums = [0; 4];
            let members = band.chunks_exact(width).flat_map(|row| &row[x * block.x..][..block.x]);
            members.for_each(|&[red, green, blue, alpha]| {
                for (sum, channel) in sums.iter_mut().zip([red, green, blue, 1]) {
                    *sum += u64::from(channel) * u64::from(alpha);
                }
            });
            pixel.0 = sums.map(|sum| (sum / sums[3].max(1)) as u8);
            pixel[3] = (sums[3] / block.element_product() as u64) as u8;
        }
    }
    small
}

/// Anything fainter is rounding noise.
const MIN_ALPHA: u8 = 2;

/// Dropout control, as font rasterisers have it. A pixel is either drawn or a hole, so a line that
/// covers less than half of each pixel would vanish from a clear ground.
///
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
