//! The sky, and the haze on the ground. Both go by how steep a pixel's line of sight is.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use mode13h::draw::Paint;
use mode13h::effect::Setup;
use mode13h::math::{Noise, atan2, lerp};
use mode13h::vga::{Shades, WIDTH};

use super::brush::Brush;
use super::inks::{FOG_LEVELS, HORIZON, SKY};
use super::masonry::SUN;
use crate::shared::measures::direction;

const CLOUDS: i32 = 44;
/// The sun and the clouds are drawn this far from the camera, wherever that is.
const FAR: f32 = 1000.0;

pub struct Sky {
    noise: Noise,
    is_shown: bool,
}

/// The place on the sky's ramp of what is at some slope above the horizon.
#[inline]
fn glow(slope: f32) -> f32 {
    HORIZON / (1.0 + slope * (0.5 + 4.5 * slope))
}

impl Sky {
    pub fn new(setup: &Setup) -> Self {
        Self { noise: setup.noise(), is_shown: setup.is_bottom() }
    }

    /// The page holds the ground in its clear inks. `fog` gives how thick the fog is at a share of
    /// the visibility.
    pub fn draw(&self, brush: &mut Brush, fog: impl Fn(f32) -> f32) {
        let [corner, right, below] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|at| brush.ray(at).y);
        let (across, down) = (right - corner, below - corner);
        let (height, haze) = (brush.eye.at.y / brush.visibility, Shades::new(0, FOG_LEVELS));
        // Thick fog climbs the sky.
        let clearness = (brush.visibility / 500.0).min(1.0);
        for (y, row) in brush.page.rows_mut().iter_mut().enumerate() {
            let left = corner + down * y as f32;
            for (x, pixel) in (0..WIDTH).zip(row) {
                let slope = left + across * x as f32;
                if slope < 0.0 {
                    *pixel += haze.dithered(fog(height / -slope), x, y);
                } else {
                    *pixel = u8::from(self.is_shown) * SKY.dithered(glow(slope * clearness), x, y);
                }
            }
        }
        if self.is_shown {
            self.draw_sun_and_clouds(brush, clearness);
        }
    }

    fn draw_sun_and_clouds(&self, brush: &mut Brush, clearness: f32) {
        let mut oval = |azimuth: f32, center: Vec2, radii: Vec2, lift: f32| {
            let turn = Quat::from_rotation_y(azimuth);
            let outline: [Vec3; 14] = std::array::from_fn(|corner| {
                let angle = TAU * corner as f32 / 14.0;
                let at = center + radii * direction(angle);
                brush.eye.at + turn * vec3(at.x, at.y, 1.0) * FAR
            });
            let shade = glow(center.y * clearness) + lift * clearness;
            brush.flat(&outline, &Paint::color(SKY.at(shade)));
        };
        for (radius, lift) in [(0.1, 0.1), (0.08, 0.2), (0.064, 0.4)] {
            oval(atan2(SUN.x, SUN.z), vec2(0.0, 0.12), Vec2::splat(radius), lift);
        }
        for cloud in 0..CLOUDS {
            let luck = |what| self.noise.cell(cloud, what);
            let (azimuth, slope) = (TAU * cloud as f32 / CLOUDS as f32, lerp(0.12, 0.62, luck(0)));
            let radii = vec2(lerp(0.08, 0.22, luck(1)), 0.004 + 0.02 * slope);
            oval(azimuth, vec2(0.0, slope), radii, 0.16);
            oval(azimuth, vec2(0.05, slope + radii.y), radii * 0.8, 0.05);
        }
    }
}
