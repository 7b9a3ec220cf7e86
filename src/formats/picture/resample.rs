//! Changing a picture's size.

use glam::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Pixel, Rgba, RgbaImage};

/// The middle `share` of an image's width and height, brought to `size`.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub share: Vec2,
    pub size: UVec2,
}

type Image<P> = ImageBuffer<P, Vec<u8>>;

pub fn size_of<P: Pixel<Subpixel = u8>>(image: &Image<P>) -> UVec2 {
    image.dimensions().into()
}

/// The middle of an image: `size` pixels, or as many as it has.
pub fn middle<P: Pixel<Subpixel = u8> + 'static>(image: &Image<P>, size: UVec2) -> Image<P> {
    let size = size.min(size_of(image));
    let corner = (size_of(image) - size) / 2;
    imageops::crop_imm(image, corner.x, corner.y, size.x, size.y).to_image()
}

impl View {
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
