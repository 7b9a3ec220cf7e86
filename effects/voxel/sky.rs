//! The sky, painted once and kept in columns, since that is how it is read.

use glam::{Vec2, vec2};
use mode13h::math::{Noise, lerp, smoothstep};

use super::shades::AIR;
use crate::shared::scenery::backdrop::{distance, glow};

/// The sky has this many columns to each side of straight ahead.
const REACH: i32 = 416;
/// The horizon is never further down the screen than this.
const ROWS: usize = 206;
/// The water mirrors the sky up to this altitude.
const MIRRORED: i32 = 141;
/// The sun has this bearing and altitude, in pixels.
const SUN: Vec2 = vec2(40.0, 46.0);

/// Each column runs down to the horizon.
pub struct Panorama(Vec<[u8; ROWS]>);

impl Panorama {
    pub fn new(noise: Noise) -> Self {
        let place = |bearing: i32, y: usize| vec2(bearing as f32, (ROWS - 1 - y) as f32);
        // Clouds are long and low, so one column in four is enough of them.
        let sparse = (-REACH..=REACH + 4).step_by(4);
        let clouds: Vec<[f32; ROWS]> = sparse
            .map(|bearing| std::array::from_fn(|y| cloud(noise, place(bearing, y))))
            .collect();
        let column = |bearing: i32| {
            let x = (bearing + REACH) as usize;
            let cloud =
                |y: usize| lerp(clouds[x / 4][y], clouds[x / 4 + 1][y], (x % 4) as f32 / 4.0);
            std::array::from_fn(|y| AIR.at(light(place(bearing, y), cloud(y))))
        };
        Self((-REACH..=REACH).map(column).collect())
    }

    #[inline]
    pub fn at(&self, bearing: i32, altitude: i32) -> u8 {
        self.column(bearing)[ROWS - 1 - altitude.clamp(0, MIRRORED) as usize]
    }

    #[inline]
    fn column(&self, bearing: i32) -> &[u8; ROWS] {
        &self.0[(bearing.clamp(-REACH, REACH) + REACH) as usize]
    }

    /// Fills the top of a screen column, with plain haze below the horizon.
    pub fn paint(&self, rows: &mut [u8], bearing: i32, horizon: i32) {
        let column = &self.column(bearing)[ROWS - horizon.clamp(0, ROWS as i32) as usize..];
        let (above, below) = rows.split_at_mut(column.len().min(rows.len()));
        above.copy_from_slice(&column[..above.len()]);
        below.fill(self.at(bearing, 0));
    }
}

fn light(at: Vec2, cloud: f32) -> f32 {
    let (wide, near) = (glow(at, SUN, 270.0), glow(at, SUN, 60.0));
    let air = lerp(0.52, 0.16, smoothstep(0.0, 140.0, at.y)) + 0.2 * wide + 0.17 * near * near;
    let air = lerp(air, 1.0, smoothstep(11.0, 9.0, distance(at, SUN)));
    lerp(air, 0.56 + 0.3 * wide + 0.1 * near, cloud)
}

/// Clouds lie on a ceiling, so they too are divided by distance.
fn cloud(noise: Noise, at: Vec2) -> f32 {
    let on_ceiling = vec2(at.x * 1.3, 620.0) / (at.y + 34.0);
    smoothstep(0.47, 0.76, noise.fractal(on_ceiling, 64, 4)) * smoothstep(14.0, 56.0, at.y)
}
