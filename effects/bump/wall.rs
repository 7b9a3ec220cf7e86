//! The wall behind the title: rings of hewn stones, each tilted and weathered in its own way.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{Noise, atan2, lerp, smoothstep};
use mode13h::vga::{CENTER, PIXEL_ASPECT};

/// A ring is this many pixels wide.
const COURSE: f32 = 27.0;
/// A stone is about this many pixels long.
const LENGTH: f32 = 44.0;

/// Where a pixel lies on its stone.
struct Stone {
    /// The nearest joint is this many pixels away.
    margin: f32,
    /// The pixel is this far along the stone and across it, from its middle.
    off: Vec2,
    luck: f32,
}

fn stone(at: Vec2, noise: Noise) -> Stone {
    let chips = vec2(noise.fractal(at / 9.0, 256, 2), noise.fractal(at / 9.0 + 99.0, 256, 2)) - 0.5;
    let from_center = (at - CENTER) * vec2(1.0, PIXEL_ASPECT) + chips * 3.0;
    let radius = from_center.length();
    let ring = (radius / COURSE).floor();
    let stones = (TAU * (ring + 0.5) * COURSE / LENGTH).round();
    let turns = atan2(from_center.y, from_center.x) / TAU + noise.cell(ring as i32, -1);
    let round = (turns * stones).rem_euclid(stones);
    let size = vec2(TAU * radius / stones, COURSE);
    let off = (vec2(round.fract(), radius / COURSE - ring) - 0.5) * size;
    let margin = (size / 2.0 - off.abs()).min_element();
    Stone { margin, off, luck: noise.cell(ring as i32, round as i32) }
}

pub fn height(at: Vec2, noise: Noise) -> f32 {
    let Stone { margin, off, luck } = stone(at, noise);
    let tilt = (luck - 0.5) * (off.x + off.y) * 0.12;
    let grain = 4.2 * noise.fractal(at / 13.0, 256, 4);
    let crack = smoothstep(0.025, 0.0, (noise.fractal(at / 37.0 + 50.0, 256, 3) - 0.5).abs());
    smoothstep(0.0, 4.5, margin) * (3.2 + tilt) + grain - crack * luck * luck
}

/// The share of the light that it gives back.
pub fn tone(at: Vec2, noise: Noise) -> f32 {
    let Stone { margin, luck, .. } = stone(at, noise);
    lerp(0.25, lerp(0.72, 1.0, luck), smoothstep(0.2, 1.8, margin))
}
