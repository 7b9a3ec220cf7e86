//! The balls: where they are, and how they are shaded.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{cos, lerp, phase, sin, smoothstep, spin};
use mode13h::vga::{CENTER, Color, PIXEL_ASPECT, Palette, Ramp, Shades};
use smallvec::SmallVec;

use crate::shared::dials::{PlacementDials, Steering};
use crate::shared::options::SPEED;

pub const MAX_BALLS: usize = 6;

/// A ball's radius and its leap are measured in floor tiles.
const RADIUS: f32 = 0.76;
const LEAP: f32 = 1.3;
/// A landing squashes a ball to this share of its height.
const FLATTEST: f32 = 0.86;
/// A ball lands once in this many beats.
const BOUNCE: f64 = 2.0;
/// A ball goes round the ring in this many seconds.
const LAP_SECONDS: f64 = 15.0;
/// A ball spins by a pair of checks in this many seconds.
const PAIR_SECONDS: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Ball {
    /// The point of the floor under it.
    pub ground: Vec3,
    /// Its centre is this far above the floor.
    pub height: f32,
    pub radii: Vec2,
    /// This runs from 0 at one landing to 1 at the next.
    pub flight: f32,
    /// It has spun this far, where 256 is a pair of checks.
    pub turn: u8,
}

/// The ring of balls in one frame.
pub struct Ring {
    /// The farthest comes first.
    pub balls: SmallVec<[Ball; MAX_BALLS]>,
    pub time: f64,
    /// The ring is this many pixels from its usual place.
    pub shift: Vec2,
    pub yaw: f32,
    pub pitch: f32,
}

/// Where the balls are. They go round a ring, and every second one lands a beat later.
pub struct Motion {
    count: usize,
    speed: Dial,
    steering: Steering,
    placement: PlacementDials,
}

impl Motion {
    pub fn new(setup: &Setup, count: usize) -> Result<Self> {
        let (speed, steering) = (setup.dial(&SPEED)?, Steering::new(setup)?);
        Ok(Self { count, speed, steering, placement: PlacementDials::new(setup)? })
    }

    pub fn at(&self, clock: &Clock) -> Ring {
        let (time, placement) = (self.speed.integral(clock), self.placement.at(clock));
        let (yaw, pitch) = (self.steering.yaw(clock), self.steering.pitch(clock));
        let ball = |number: usize| {
            let round =
                spin(time, LAP_SECONDS) + TAU * number as f32 / self.count as f32 - 0.25 - yaw;
            let flight = phase(clock.beat() + number as f64, BOUNCE);
            let radius = RADIUS * placement.size;
            // Squash and stretch: the arc dips below the floor, and the ball is squashed by as
            // much.
            let height = radius * FLATTEST + LEAP * 4.0 * flight * (1.0 - flight);
            let squash = (height / radius).min(1.0);
            Ball {
                ground: vec3(2.15 * sin(round), 0.0, 5.5 - 1.85 * cos(round)),
                height,
                radii: vec2(1.0 / squash.sqrt(), squash) * radius,
                flight,
                turn: (phase(time * [1.0, -1.0][number % 2], PAIR_SECONDS) * 256.0) as u8,
            }
        };
        let mut balls: SmallVec<[Ball; MAX_BALLS]> = (0..self.count).map(ball).collect();
        balls.sort_unstable_by(|a, b| b.ground.z.total_cmp(&a.ground.z));
        Ring { balls, time, shift: placement.center - CENTER, yaw, pitch }
    }
}

/// There is a run of shades for the colour, one for white, and two between them for soft edges.
const BLENDS: usize = 4;
const LEVELS: usize = 28;
pub const BALL_SHADES: Shades = Shades::new(1, BLENDS * LEVELS);

/// A point's light is kept in steps this many times finer than the shades.
const FINE: usize = 8;
/// A far ball's light is dimmed by a share that is counted out of this.
const UNDIMMED: u32 = 256;
/// Strips and bands are held to this size. Only near a check's edge are they any smaller.
const SOLID: i32 = 32;

pub fn set_colors(palette: &mut Palette, ramp: &Ramp) {
    for blend in 0..BLENDS {
        let whiteness = blend as f32 / (BLENDS - 1) as f32;
        palette.fill(Shades::new(BALL_SHADES.nth(blend * LEVELS), LEVELS), |t| {
            let white = Color::new(8, 6, 18).mix(Color::new(61, 59, 58), t * 1.25);
            let color = ramp.at(0.06 + 0.66 * t).mix(white, whiteness);
            color.mix(Color::WHITE, smoothstep(0.8, 1.05, t))
        });
    }
}

/// Diffuse and specular light on a surface with this `normal`, from a lamp at the upper left.
pub fn light(normal: Vec3) -> u8 {
    let lit = normal.dot(vec3(-0.48, -0.58, 0.66));
    let specular = smoothstep(0.95, 0.995, normal.dot(vec3(-0.36, -0.45, 0.817)));
    // The floor throws some light back at the underside.
    let bounce_light = smoothstep(0.55, 1.0, normal.dot(vec3(0.55, 0.83, 0.0)));
    let light = 0.14 + 0.66 * smoothstep(-0.45, 1.0, lit) + 0.2 * specular + 0.17 * bounce_light;
    (light.min(1.0) * (LEVELS * FINE - 1) as f32) as u8
}

/// Anti-aliasing: steepens a sine wave until it passes from one band to the next in about a pixel.
pub fn band(sine: f32) -> i8 {
    const STEEPNESS: f32 = 280.0;
    (sine * STEEPNESS / PIXEL_ASPECT).clamp(-SOLID as f32, SOLID as f32) as i8
}

/// How one ball is painted, for its size and its distance.
pub struct Shader {
    sharpness: u16,
    brightness: u16,
}

impl Shader {
    /// The `radius` is in pixels and the `distance` in floor tiles.
    pub fn new(radius: f32, distance: f32) -> Self {
        let brightness = lerp(1.0, 0.7, smoothstep(4.0, 7.5, distance));
        Self {
            // Anti-aliasing: a check's edge is softened over about a pixel, however large the ball
            // is.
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
        BALL_SHADES.first() + (blend as u32 * LEVELS as u32 + level) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_is_white_where_its_strip_and_its_band_have_one_sign() {
        let white = BALL_SHADES.nth((BLENDS - 1) * LEVELS);
        for (strip, sine) in [(40, 0.5), (40, -0.5), (-40, 0.5), (-40, -0.5)] {
            let expected = if (strip > 0) == (sine > 0.0) { white } else { BALL_SHADES.first() };
            assert_eq!(Shader::new(50.0, 4.0).index(strip, band(sine), 0), expected);
        }
    }
}
