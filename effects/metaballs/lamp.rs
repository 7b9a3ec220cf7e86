//! The lamp's colours: wax, its halo, and the liquid behind.

use glam::{Vec2, vec2};
use mode13h::math::{Noise, smoothstep};
use mode13h::vga::{CENTER, Shades};

use crate::effects::shared::scenery::backdrop::{distance, glow};

pub const WAX: Shades = Shades::new(1, 56);
pub const LIQUID: Shades = WAX.then(48);

/// `depth` is 0 at a drop's edge and nears 1 where many overlap.
pub fn wax(depth: f32, slope: f32) -> u8 {
    let body = 0.24 + 0.56 * smoothstep(-0.1, 0.85, depth) + 0.17 * slope;
    let rim = smoothstep(0.14, 0.02, depth) * (0.16 + 0.3 * (-slope).max(0.0));
    let shine = smoothstep(0.3, 0.6, slope) * smoothstep(0.24, 0.46, depth);
    // The outermost pixel is darker, which smooths the edge.
    WAX.at((body + rim + 0.4 * shine) * (0.6 + 0.4 * smoothstep(0.0, 0.03, depth)))
}

/// Shafts of light from below, and bubbles that are out of focus.
pub fn liquid(noise: Noise, at: Vec2) -> f32 {
    let lamp = vec2(CENTER.x, 300.0);
    let shafts = noise.smooth(vec2(13.0 * (at.x - lamp.x) / (lamp.y - at.y), 0.0), 64);
    let bubbles = |side: f32| {
        let cell = (at / side).floor();
        let luck = |which: i32| noise.cell(cell.x as i32 + 100 * which, cell.y as i32);
        let center = (cell + 0.3 + 0.4 * vec2(luck(1), luck(2))) * side;
        let out = distance(at, center) / (side * (0.1 + 0.19 * luck(3)));
        smoothstep(1.0, 0.85, out) * (0.4 + 0.6 * out * out) * luck(4)
    };
    0.09 + glow(at, lamp, 430.0) * (0.26 + 0.36 * shafts) + 0.15 * bubbles(47.0)
}

/// `nearness` is 0 far from any wax, and `edge` at its rim.
pub fn halo(nearness: f32, edge: f32) -> u8 {
    LIQUID.at(0.4 * smoothstep(-0.15, 0.7, nearness) * nearness / edge)
}
