//! Procedural textures, and an environment map for chrome.
//!
//! The textures tile, and their indices are two runs of `STEPS`, dark to light.

use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::draw::Sprite;
use mode13h::math::{Noise, lerp, sin, smoothstep, wave};
use mode13h::vga::{Color, Palette, Ramp, Shades};

use super::shading::Skin;

const STEPS: usize = 14;
/// Index 0 is left for a mask.
pub const WARM: Shades = Shades::new(1, STEPS);
pub const COOL: Shades = WARM.then(STEPS);

const SIDE: usize = 64;

/// The colour of each index, from the useful middle of two ramps.
pub fn colors(warm: &Ramp, cool: &Ramp) -> Vec<Color> {
    let run = |ramp: &Ramp| -> [Color; STEPS] {
        std::array::from_fn(|step| ramp.at(0.12 + 0.78 * step as f32 / (STEPS - 1) as f32))
    };
    [&[Color::BLACK][..], &run(warm), &run(cool)].concat()
}

pub fn bricks(noise: Noise) -> Sprite {
    Sprite::from_fn(SIDE, SIDE, |x, y| {
        let (course, along) = (y / 16, (x + y / 16 % 2 * 16) % SIDE);
        let grain = clouds(noise, x, y, 8) - 0.5;
        if y % 16 >= 14 || along % 32 >= 30 {
            return COOL.at(0.1 + 0.3 * grain);
        }
        let tone = 0.2 * noise.cell(along as i32 / 32, course as i32);
        WARM.at(0.36 + tone + 0.5 * grain + bevel(along % 32, y % 16, 30, 14))
    })
}

/// Riveted plates, two by two.
pub fn plates(noise: Noise) -> Sprite {
    Sprite::from_fn(SIDE, SIDE, |x, y| {
        let brushed = noise.smooth(vec2(x as f32 / 16.0, y as f32), 4) * 0.07;
        let from_rivet = Vec2::from([x, y].map(|at| match (at % 32) as f32 {
            near @ ..16.0 => near - 5.0,
            far => far - 26.0,
        }));
        if from_rivet.length() < 2.3 {
            return COOL.at(0.6 - 0.18 * from_rivet.element_sum());
        }
        let tone = if (x / 32 + y / 32) % 2 == 0 { 0.26 } else { 0.5 };
        COOL.at(tone
            + brushed
            + 0.2 * (clouds(noise, x, y, 4) - 0.5)
            + bevel(x % 32, y % 32, 32, 32))
    })
}

pub fn checks(noise: Noise) -> Sprite {
    Sprite::from_fn(SIDE, SIDE, |x, y| {
        let tone = 0.35 * (clouds(noise, x, y, 4) - 0.5) + bevel(x % 16, y % 16, 16, 16);
        if (x / 16 + y / 16) % 2 == 0 { WARM.at(0.52 + tone) } else { COOL.at(0.16 + tone) }
    })
}

/// Dark stone with bright veins.
pub fn marble(noise: Noise) -> Sprite {
    Sprite::from_fn(SIDE, SIDE, |x, y| {
        let across = (x + y) as f32 / SIDE as f32 + 1.3 * clouds(noise, x, y, 2);
        match wave(across.into(), 1.0).abs() {
            vein @ ..0.26 => WARM.at(0.95 - 2.2 * vein),
            stone => COOL.at(0.1 + 0.4 * stone * smoothstep(0.1, 0.7, clouds(noise, x, y, 8))),
        }
    })
}

fn clouds(noise: Noise, x: usize, y: usize, period: u32) -> f32 {
    noise.fractal(vec2(x as f32, y as f32) * period as f32 / SIDE as f32, period, 3)
}

/// Lightens the top and left edges of a tile, and darkens the others.
fn bevel(x: usize, y: usize, width: usize, height: usize) -> f32 {
    match (x.min(y), (width - x).min(height - y)) {
        (_, 1) => -0.22,
        (0, _) => 0.22,
        _ => 0.0,
    }
}

const BALL_SIDE: usize = 128;
const SUN: Vec3 = vec3(-0.6, 0.64, -0.48);
/// The horizon is a little low, since things are mostly seen from above.
const HORIZON: f32 = -0.12;

/// Environment mapping: the picture that makes a solid look like polished metal, which is of a
/// mirrored ball in a desert.
///
/// A ball faces every way at once, so one picture of it holds all that any mirror could show. What
/// makes it metal is contrast: the palest sky meets the darkest ground at a hard horizon.
///
/// Half of the `slots` go to the `sky` and half to the `ground`.
pub fn environment_map(noise: Noise, sky: &Ramp, ground: &Ramp, slots: Shades) -> Skin {
    let above = Shades::new(1, (slots.count() - 1).min(96) / 2);
    let below = above.then(above.count());
    let mut colors = Palette::default();
    colors.ramp(above, sky);
    colors.ramp(below, ground);
    let ball = Sprite::from_fn(BALL_SIDE, BALL_SIDE, |x, y| {
        let ray = reflection((vec2(x as f32, y as f32) + 0.5) / (BALL_SIDE / 2) as f32 - 1.0);
        let hills = 0.34 * (noise.fractal(vec2(ray.x, ray.z) * 2.5 + 9.0, 64, 2) - 0.4);
        match ray.y - HORIZON - hills {
            height @ 0.0.. => above.at(sky_light(noise, ray, height)),
            depth => below.at(ground_light(ray, -depth)),
        }
    });
    Skin::new(ball, &colors.colors()[..below.end()], slots)
}

/// Which way a view ray leaves the ball, from the point `at` on a picture of radius 1.
fn reflection(at: Vec2) -> Vec3 {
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
