//! A sky with stars, mountains and perhaps a sun or a moon, as light for a backdrop.

use glam::{Vec2, vec2};
use mode13h::math::{Noise, lerp, smoothstep};
use mode13h::vga::WIDTH;

use super::backdrop::{distance, glow};

pub struct Sky {
    noise: Noise,
    horizon: f32,
    /// The light at the horizon, from 0 to 1.
    haze: f32,
    /// The sun or moon has a centre and a radius.
    disc: Option<(Vec2, f32)>,
    /// The far and the near mountains' heights in each column, in pixels.
    ridges: [[f32; WIDTH]; 2],
}

impl Sky {
    pub fn new(noise: Noise, horizon: f32, haze: f32) -> Self {
        Self { noise, horizon, haze, disc: None, ridges: [[0.0; WIDTH]; 2] }
    }

    pub fn with_disc(self, center: Vec2, radius: f32) -> Self {
        Self { disc: Some((center, radius)), ..self }
    }

    /// They part in the middle, to frame whatever is shown there.
    pub fn with_mountains(self, height: f32) -> Self {
        let ridge = |row: f32, height: f32| {
            std::array::from_fn(|x| {
                let valley = 0.12 + smoothstep(20.0, 170.0, (x as f32 - 160.0).abs());
                height * valley * crags(self.noise, vec2(x as f32 / 46.0, row), 64)
            })
        };
        Self { ridges: [ridge(3.5, height), ridge(11.5, height * 0.55)], ..self }
    }

    /// Below the horizon is the sky's mirror image.
    pub fn light(&self, at: Vec2) -> f32 {
        let altitude = (self.horizon - at.y).abs();
        let at = at.with_y(self.horizon - altitude);
        let [far, near] = self.ridges.each_ref().map(|ridge| ridge[at.x as usize % WIDTH]);
        let mist = smoothstep(22.0, -6.0, altitude);
        if altitude < near {
            return self.haze * (0.1 + 0.22 * mist);
        }
        if altitude < far {
            return self.haze * (0.34 + 0.3 * mist);
        }
        let low = smoothstep(190.0, -10.0, altitude * 1.25);
        let air = self.haze * (0.06 + 0.94 * low * low);
        let Some((center, radius)) = self.disc else { return air + self.star(at) * (1.0 - low) };
        let halo = glow(at, center, radius * 3.2);
        let air = air + 0.26 * halo * halo + self.star(at) * (1.0 - low) * (1.0 - halo);
        let seas = smoothstep(0.4, 0.7, self.noise.fractal(at / 9.0, 64, 3))
            * smoothstep(40.0, 20.0, radius);
        let face = 0.93 + 0.1 * (center.y - at.y) / radius - 0.14 * seas;
        lerp(air, face, smoothstep(radius + 0.8, radius - 0.8, distance(at, center)))
    }

    fn star(&self, at: Vec2) -> f32 {
        let luck = smoothstep(0.99, 1.0, self.noise.cell(at.x as i32, at.y as i32));
        luck * luck * luck * 0.9
    }
}

/// Folds noise at its middle, which turns round hills into sharp peaks. It runs from 0 to 1.
pub fn crags(noise: Noise, at: Vec2, period: u32) -> f32 {
    let fold =
        |scale: u32| 1.0 - (2.0 * noise.smooth(at * scale as f32, period * scale) - 1.0).abs();
    0.62 * fold(1) + 0.25 * fold(2) + 0.09 * fold(5) + 0.04 * fold(11)
}
