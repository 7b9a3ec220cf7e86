//! Value noise: random numbers on a grid, eased between.

use glam::Vec2;

use super::{ease, lerp};

/// An endless field of smooth random values from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    seed: u32,
}

impl Noise {
    /// The field that belongs to `seed`.
    #[inline]
    pub fn new(seed: u32) -> Self {
        Self { seed }
    }

    /// The value at a grid point, unrelated to its neighbours'.
    #[inline]
    pub fn cell(self, x: i32, y: i32) -> f32 {
        let mut bits = (x as u32).wrapping_mul(0x9E37_79B1)
            ^ (y as u32).wrapping_mul(0x85EB_CA77)
            ^ self.seed.wrapping_add(1).wrapping_mul(0xC2B2_AE3D);
        for _ in 0..2 {
            bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
        }
        (bits >> 8) as f32 / (1 << 24) as f32
    }

    /// Hills about one unit wide, which repeat every `period` units in x and y.
    #[inline]
    pub fn smooth(self, at: Vec2, period: u32) -> f32 {
        let period = period.clamp(1, i32::MAX as u32) as i32;
        let corner = at.floor();
        // Dividing is slow, and most points lie in the first period.
        let wrap =
            |line: i32| if (0..period).contains(&line) { line } else { line.rem_euclid(period) };
        let (x0, y0) = (wrap(corner.x as i32), wrap(corner.y as i32));
        let (x1, y1) = (wrap(x0 + 1), wrap(y0 + 1));
        let across = ease(at.x - corner.x);
        let row = |y| lerp(self.cell(x0, y), self.cell(x1, y), across);
        lerp(row(y0), row(y1), ease(at.y - corner.y))
    }

    /// Fractal Brownian motion, as for clouds: `octaves` of [`smooth`](Self::smooth), each twice as
    /// fine and half as strong.
    pub fn fractal(self, at: Vec2, period: u32, octaves: u32) -> f32 {
        let (mut sum, mut total) = (0.0, 0.0);
        for octave in 0..octaves.clamp(1, 16) {
            let scale = 1u32 << octave;
            let layer = Self::new(self.seed.wrapping_add(octave));
            sum += layer.smooth(at * scale as f32, period.saturating_mul(scale)) / scale as f32;
            total += 1.0 / scale as f32;
        }
        sum / total
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn noise_tiles_and_spreads_over_its_range() {
        let noise = Noise::new(7);
        let at = vec2(1.25, 2.5);
        assert_eq!(noise.fractal(at, 4, 3), noise.fractal(at + vec2(4.0, -8.0), 4, 3));
        let mut quarters = [0; 4];
        for cell in 0..4000 {
            quarters[(noise.cell(cell % 64, cell / 64) * 4.0) as usize] += 1;
        }
        assert!(quarters.iter().all(|count| (900..1100).contains(count)), "{quarters:?}");
    }
}
