//! The sky, painted once and kept in columns, since that is how it is read.

use glam::{Vec2, vec2};
use mode13h::math::{Noise, lerp, smoothstep};
use mode13h::vga::HEIGHT;

use super::super::shared::backdrop::{distance, glow};
use super::AIR;

/// Columns to each side of straight ahead.
const REACH: i32 = 270;
const ROWS: usize = 150;
/// Its bearing and altitude, in pixels.
const SUN: Vec2 = vec2(40.0, 46.0);

/// Each column runs from the horizon up.
pub struct Panorama(Vec<[u8; ROWS]>);

impl Panorama {
    pub fn new(noise: Noise) -> Self {
        let column = |bearing: i32| {
            std::array::from_fn(|y| AIR.at(light(noise, vec2(bearing as f32, y as f32))))
        };
        Self((-REACH..=REACH).map(column).collect())
    }

    #[inline]
    pub fn at(&self, bearing: i32, altitude: i32) -> u8 {
        let column = &self.0[(bearing.clamp(-REACH, REACH) + REACH) as usize];
        column[altitude.clamp(0, ROWS as i32 - 1) as usize]
    }

    /// Fills a screen column, with plain haze below the horizon.
    pub fn paint(&self, column: &mut [u8; HEIGHT], bearing: i32, horizon: i32) {
        let (above, below) = column.split_at_mut(horizon.clamp(0, HEIGHT as i32) as usize);
        below.fill(self.at(bearing, 0));
        for (altitude, pixel) in (0..).zip(above.iter_mut().rev()) {
            *pixel = self.at(bearing, altitude);
        }
    }
}

fn light(noise: Noise, at: Vec2) -> f32 {
    let (wide, near) = (glow(at, SUN, 270.0), glow(at, SUN, 60.0));
    let air = lerp(0.52, 0.16, smoothstep(0.0, 140.0, at.y)) + 0.2 * wide + 0.17 * near * near;
    let air = lerp(air, 1.0, smoothstep(11.0, 9.0, distance(at, SUN)));
    let height = smoothstep(14.0, 56.0, at.y);
    if height == 0.0 {
        return air;
    }
    // Clouds lie on a ceiling, so they too are divided by distance.
    let on_ceiling = vec2(at.x * 1.3, 620.0) / (at.y + 34.0);
    let cloud = smoothstep(0.47, 0.76, noise.fractal(on_ceiling, 64, 3)) * height;
    lerp(air, 0.56 + 0.3 * wide + 0.1 * near, cloud)
}
