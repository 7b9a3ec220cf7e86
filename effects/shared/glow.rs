//! Dots, lines and stars of light.
//!
//! Anti-aliasing: each pixel's shade depends on its exact distance from the shape, so edges are
//! smooth and slow movement doesn't step. Where two lights in the same shades meet, the brighter
//! one stays.

use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, Shades, WIDTH};

/// Light below this share of the shades isn't drawn: over another picture it would look like soot.
const FAINTEST: f32 = 0.14;
/// A dot with a smaller radius than this is one pixel.
const SPECK: f32 = 1.1;

/// Turns a light, which runs from 0 to 1 along some shades, into an index.
#[derive(Clone, Copy)]
struct LightRamp {
    shades: Shades,
    steps: f32,
}

impl LightRamp {
    fn new(shades: Shades) -> Self {
        Self { shades, steps: f32::from(shades.last() - shades.first()) }
    }

    #[inline]
    fn shine(self, pixel: &mut u8, light: f32) {
        // Adding 2 to the 23rd leaves a number, rounded, in a float's low bits. A cast is slower.
        let step = (light.clamp(0.0, 1.0) * self.steps + 8_388_608.0).to_bits() as u8;
        let beneath = if *pixel <= self.shades.last() { *pixel } else { 0 };
        let lit = self.shades.first().wrapping_add(step).max(beneath);
        *pixel = if light < FAINTEST { *pixel } else { lit };
    }
}

/// A round dot that is brightest in its middle.
#[inline]
pub fn dot(page: &mut Page, at: Vec2, radius: f32, shades: Shades, light: f32) {
    let ramp = LightRamp::new(shades);
    if radius < SPECK {
        if let Some(pixel) = page.get_mut((at.x + 0.5) as i32, (at.y + 0.5) as i32) {
            ramp.shine(pixel, light);
        }
        return;
    }
    let (radii, screen) = (vec2(radius, radius / PIXEL_ASPECT), vec2(WIDTH as f32, HEIGHT as f32));
    let [first, end] =
        [at - radii, at + radii].map(|edge| (edge + 1.0).clamp(Vec2::ZERO, screen).as_uvec2());
    let step = radii.recip();
    let Vec2 { x: left, y: mut down } = (first.as_vec2() - at) * step;
    for row in &mut page.rows_mut()[first.y as usize..end.y as usize] {
        let mut across = left;
        for pixel in &mut row[first.x as usize..end.x as usize] {
            ramp.shine(pixel, light * (1.0 - down * down - across * across));
            across += step.x;
        }
        down += step.y;
    }
}

/// A line that reaches `radius` pixels to each side. Each end has its own light.
pub fn beam(page: &mut Page, [from, to]: [Vec2; 2], radius: f32, shades: Shades, lights: [f32; 2]) {
    let (normal, ramp) = ((to - from).perp().normalize_or(Vec2::Y), LightRamp::new(shades));
    // Each pixel of a thin line is widened along whichever axis lies more across it.
    let side = if normal.x.abs() > normal.y.abs() { Vec2::X } else { Vec2::Y };
    let (normal, gain, side) = (normal / radius, normal.dot(side) / radius, side.as_ivec2());
    let reach = (1.0 / gain.abs() + 0.4) as i32;
    draw::line_points(from, to, |middle, along| {
        let light = lights[0] + (lights[1] - lights[0]) * along;
        let mut at = middle - side * reach;
        let mut out = normal.dot(at.as_vec2() - from);
        for _ in 0..2 * reach + 1 {
            if let Some(pixel) = page.get_mut(at.x, at.y) {
                ramp.shine(pixel, light * (1.0 - out * out));
            }
            (at, out) = (at.wrapping_add(side), out + gain);
        }
    });
}

/// A glint: a dot with four rays that are `reach` pixels long.
pub fn star(page: &mut Page, at: Vec2, reach: f32, shades: Shades, light: f32) {
    for ray in [Vec2::X, Vec2::NEG_X, Vec2::Y / PIXEL_ASPECT, Vec2::NEG_Y / PIXEL_ASPECT] {
        beam(page, [at, at + ray * reach], 1.1, shades, [1.2 * light, 0.3 * light]);
    }
    dot(page, at, reach / 3.0, shades, 1.3 * light);
}
