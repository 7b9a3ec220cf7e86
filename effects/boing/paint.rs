//! The balls' colours, their light, and the soft edges of their checks.

use glam::{Vec3, vec3};
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{Color, PIXEL_ASPECT, Palette, Ramp, Shades};

/// There is a run of shades for the colour, one for white, and two between them for soft edges.
const BLENDS: usize = 4;
const LEVELS: usize = 28;
pub const SKIN: Shades = Shades::new(1, BLENDS * LEVELS);

/// A point's light is kept in steps this many times finer than the shades.
const FINE: usize = 8;
/// A far ball's light is dimmed by a share that is counted out of this.
const UNDIMMED: u32 = 256;
/// Strips and bands are held to this size. Only near a check's edge are they any smaller.
const SOLID: i32 = 32;

pub fn set_colors(palette: &mut Palette, ramp: &Ramp) {
    for blend in 0..BLENDS {
        let whiteness = blend as f32 / (BLENDS - 1) as f32;
        palette.fill(Shades::new(SKIN.nth(blend * LEVELS), LEVELS), |t| {
            let white = Color::new(8, 6, 18).mix(Color::new(61, 59, 58), t * 1.25);
            let color = ramp.at(0.06 + 0.66 * t).mix(white, whiteness);
            color.mix(Color::WHITE, smoothstep(0.8, 1.05, t))
        });
    }
}

/// The light on a surface that faces along `normal`, from a lamp at the upper left.
pub fn light(normal: Vec3) -> u8 {
    let lit = normal.dot(vec3(-0.48, -0.58, 0.66));
    let gleam = smoothstep(0.95, 0.995, normal.dot(vec3(-0.36, -0.45, 0.817)));
    // The floor throws some light back at the underside.
    let rebound = smoothstep(0.55, 1.0, normal.dot(vec3(0.55, 0.83, 0.0)));
    let light = 0.14 + 0.66 * smoothstep(-0.45, 1.0, lit) + 0.2 * gleam + 0.17 * rebound;
    (light.min(1.0) * (LEVELS * FINE - 1) as f32) as u8
}

/// Steepens a sine wave until it passes from one band to the next in about a pixel.
pub fn band(sine: f32) -> i8 {
    const STEEPNESS: f32 = 280.0;
    (sine * STEEPNESS / PIXEL_ASPECT).clamp(-SOLID as f32, SOLID as f32) as i8
}

/// How one ball is painted, for its size and its distance.
pub struct Finish {
    sharpness: u16,
    brightness: u16,
}

impl Finish {
    /// The `radius` is in pixels and the `distance` in floor tiles.
    pub fn new(radius: f32, distance: f32) -> Self {
        let brightness = lerp(1.0, 0.7, smoothstep(4.0, 7.5, distance));
        Self {
            // A check's edge is softened over about a pixel, however large the ball is.
            sharpness: (radius / 9.0) as u16 + 1,
            brightness: (UNDIMMED as f32 * brightness) as u16,
        }
    }

    #[inline]
    pub fn index(&self, strip: i32, band: i8, light: u8) -> u8 {
        const WHITEST: i32 = SOLID * SOLID;
        const BLEND_WIDTH: i32 = 2 * WHITEST / BLENDS as i32;
        // The product runs from -WHITEST in a coloured check to WHITEST in a white one.
        let check = (strip * i32::from(self.sharpness)).clamp(-SOLID, SOLID) * i32::from(band);
        let blend = (check + WHITEST - 1).max(0) / BLEND_WIDTH;
        let level = u32::from(light) * u32::from(self.brightness) / (UNDIMMED * FINE as u32);
        SKIN.first() + (blend as u32 * LEVELS as u32 + level) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_is_white_where_its_strip_and_its_band_have_one_sign() {
        let white = SKIN.nth((BLENDS - 1) * LEVELS);
        for (strip, sine) in [(40, 0.5), (40, -0.5), (-40, 0.5), (-40, -0.5)] {
            let expected = if (strip > 0) == (sine > 0.0) { white } else { SKIN.first() };
            assert_eq!(Finish::new(50.0, 4.0).index(strip, band(sine), 0), expected);
        }
    }
}
