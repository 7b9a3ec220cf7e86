//! RGB to YUV 4:2:0: luma for each pixel, and chroma subsampled to half the size each way.
//!
//! ffmpeg could work these out, but it takes several times as long, and the pipe would carry nearly
//! three times the bytes.

use fearless_simd::{Level, dispatch};
use glam::{USizeVec2, UVec2};

/// How much red, green and blue count towards luma, by BT.709.
const WEIGHTS: [f64; 3] = [0.2126, 0.7152, 0.0722];
/// The sums are in fixed point, with this many bits of fraction.
const FRACTION: u32 = 16;

/// Limited range: luma runs from 16 to 235, and chroma from 16 to 240 around 128.
const LUMA: Plane = Plane::new(WEIGHTS, 219.0, 16);
const CB: Plane = Plane::chroma(2);
const CR: Plane = Plane::chroma(0);

struct Plane {
    factors: [i32; 3],
    zero: i32,
}

impl Plane {
    const fn new([red, green, blue]: [f64; 3], range: f64, zero: i32) -> Self {
        let unit = range / 255.0 * (1 << FRACTION) as f64;
        Self { factors: [(red * unit) as i32, (green * unit) as i32, (blue * unit) as i32], zero }
    }

    /// One channel less the luma.
    const fn chroma(channel: usize) -> Self {
        let mut weights = [-WEIGHTS[0], -WEIGHTS[1], -WEIGHTS[2]];
        weights[channel] += 1.0;
        Self::new(weights, 112.0 / weights[channel], 128)
    }

    /// The value for the mean of some pixels.
    #[inline(always)]
    fn of<const COUNT: usize>(&self, pixels: [u32; COUNT]) -> u8 {
        let sum =
            |shift: u32| pixels.iter().map(|pixel| (pixel >> shift & 255) as i32).sum::<i32>();
        let [red, green, blue] = self.factors;
        let (weighted, bits) =
            (red * sum(16) + green * sum(8) + blue * sum(0), FRACTION + COUNT.ilog2());
        (((weighted + (1 << (bits - 1))) >> bits) + self.zero) as u8
    }
}

/// A frame in the layout that ffmpeg calls `yuv420p`, or `yuva420p` with alpha.
pub struct Yuv420 {
    size: USizeVec2,
    bytes: Vec<u8>,
}

impl Yuv420 {
    pub fn new(size: UVec2, has_alpha: bool) -> Self {
        let size = size.as_usizevec2();
        let (full, quarter) = (size.element_product(), ((size + 1) / 2).element_product());
        Self { size, bytes: vec![0; full + 2 * quarter + if has_alpha { full } else { 0 }] }
    }

    /// The pixels are `0xAARRGGBB`.
    pub fn of(&mut self, pixels: &[u32]) -> &[u8] {
        dispatch!(Level::new(), _ => self.fill(pixels));
        &self.bytes
    }

    #[inline(always)]
    fn fill(&mut self, pixels: &[u32]) {
        let (width, half) = (self.size.x, (self.size + 1) / 2);
        let (luma, rest) = self.bytes.split_at_mut(pixels.len());
        let (colors, alphas) = rest.split_at_mut(2 * half.element_product());
        let (cb, cr) = colors.split_at_mut(half.element_product());
        for (value, &pixel) in luma.iter_mut().zip(pixels) {
            *value = LUMA.of([pixel]);
        }
        for (alpha, pixel) in alphas.iter_mut().zip(pixels) {
            *alpha = (pixel >> 24) as u8;
        }
        let color_rows = cb.chunks_mut(half.x).zip(cr.chunks_mut(half.x));
        for (rows, (blues, reds)) in pixels.chunks(2 * width).zip(color_rows) {
            // A last row or column that has no partner stands in for it.
            let (upper, lower) = (&rows[..width], &rows[rows.len() - width..]);
            let edge = [upper[width - 1], lower[width - 1]];
            (blues[half.x - 1], reds[half.x - 1]) = (CB.of(edge), CR.of(edge));
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            for ((blue, red), (&[a, b], &[c, d])) in blues.iter_mut().zip(reds).zip(squares) {
                (*blue, *red) = (CB.of([a, b, c, d]), CR.of([a, b, c, d]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn colours_have_the_values_of_the_standard() {
        let bars = [
            (0x00_0000, [16, 128, 128]),
            (0xFF_FFFF, [235, 128, 128]),
            (0xFF_0000, [63, 102, 240]),
            (0x00_FF00, [173, 42, 26]),
            (0x00_00FF, [32, 240, 118]),
        ];
        for (pixel, [y, u, v]) in bars {
            assert_eq!(Yuv420::new(uvec2(2, 2), false).of(&[pixel; 4]), [y, y, y, y, u, v]);
        }
    }

    #[test]
    fn an_odd_size_keeps_its_edges_and_its_alpha() {
        let (red, blue) = (0x80FF_0000, 0xFF00_00FF);
        let planes = Yuv420::new(uvec2(3, 1), true).of(&[red, 0, blue]).to_vec();
        assert_eq!(planes, [63, 16, 32, 115, 240, 184, 118, 128, 0, 255]);
    }
}
