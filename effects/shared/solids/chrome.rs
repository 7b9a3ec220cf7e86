//! The picture that makes a solid look like polished metal: a mirrored ball in a desert.
//!
//! A ball faces every way at once, so one picture of it holds all that any mirror could show. What
//! makes it metal is contrast: the palest sky meets the darkest ground at a hard horizon.

use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::draw::Sprite;
use mode13h::math::{Noise, lerp, sin, smoothstep};
use mode13h::vga::{Palette, Ramp, Shades};

use crate::shared::surface::skin::Skin;

const SIDE: usize = 128;
const SUN: Vec3 = vec3(-0.6, 0.64, -0.48);
/// The horizon is a little low, since things are mostly seen from above.
const HORIZON: f32 = -0.12;

/// Half of the `slots` go to the `sky` and half to the `ground`.
pub fn skin(noise: Noise, sky: &Ramp, ground: &Ramp, slots: Shades) -> Skin {
    let above = Shades::new(1, (slots.count() - 1).min(96) / 2);
    let below = above.then(above.count());
    let mut colors = Palette::default();
    colors.ramp(above, sky);
    colors.ramp(below, ground);
    let ball = Sprite::from_fn(SIDE, SIDE, |x, y| {
        let ray = bounce((vec2(x as f32, y as f32) + 0.5) / (SIDE / 2) as f32 - 1.0);
        let hills = 0.34 * (noise.fractal(vec2(ray.x, ray.z) * 2.5 + 9.0, 64, 2) - 0.4);
        match ray.y - HORIZON - hills {
            height @ 0.0.. => above.at(sky_light(noise, ray, height)),
            depth => below.at(ground_light(ray, -depth)),
        }
    });
    Skin::new(ball, &colors.colors()[..below.end()], slots)
}

/// Which way a line of sight leaves the ball, from the point `at` on a picture of radius 1.
fn bounce(at: Vec2) -> Vec3 {
    let at = at.clamp_length_max(1.0);
    let normal = vec3(at.x, -at.y, -(1.0 - at.length_squared()).max(0.0).sqrt());
    Vec3::Z.reflect(normal)
}

fn sky_light(noise: Noise, ray: Vec3, height: f32) -> f32 {
    let overhead = vec2(ray.x, ray.z) / (height + 0.35);
    let clouds = smoothstep(0.52, 0.72, noise.fractal(overhead * 1.6 + 20.0, 64, 2));
    let air = lerp(1.0, 0.24, smoothstep(-0.15, 0.95, height));
    air + 0.2 * clouds + smoothstep(0.5, 0.2, ray.distance(SUN))
}

fn ground_light(ray: Vec3, depth: f32) -> f32 {
    let underfoot = vec2(ray.x, ray.z) / (depth + 0.3);
    let check = (4.0 * sin(3.0 * underfoot.x) * sin(3.0 * underfoot.y)).clamp(-1.0, 1.0);
    smoothstep(-0.08, 0.8, depth) * (0.74 + 0.12 * check)
}
