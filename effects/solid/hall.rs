//! A round hall of arches, open to the dusk, with a polished floor. It is ray-traced once, as
//! precalc.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use mode13h::effect::Setup;
use mode13h::math::{Noise, atan2, lerp, phase, sin, smoothstep};
use mode13h::vga::{Color, Ramp, Shades};

use super::BACKGROUND;
use crate::shared::studio::{EYE, FLOOR, Studio};

/// These are in world units, in which a solid's radius is 1.
const RADIUS: f32 = 9.0;
const BAY: f32 = TAU * RADIUS / 18.0;
const HALF_ARCH: f32 = 1.0;
/// The round top of an arch starts this high above the floor.
const SPRING: f32 = 3.0;
/// A tile of the floor is this long from corner to corner.
const DIAGONAL: f32 = 1.55;
/// At the wall, a pixel is about this wide. Edges are anti-aliased by as much.
const PIXEL: f32 = 0.045;

/// Its colours go in the slots that follow `after`.
pub fn studio(setup: &Setup, after: Shades) -> Result<Studio> {
    let (color, noise) = (setup.get(&BACKGROUND)?, setup.noise());
    let ramp = Ramp::new([Color::BLACK, color, color.mix(Color::WHITE, 0.7)]);
    Studio::painted(setup, ramp, after, |ray| light(noise, ray))
}

/// How bright things are along a line of sight, from 0 to 1.
fn light(noise: Noise, ray: Vec3) -> f32 {
    let reach = to_wall(ray);
    let hit = EYE + ray * reach;
    let wall = wall(noise, atan2(hit.x, hit.z) * RADIUS, (hit.y - FLOOR).abs());
    if hit.y >= FLOOR {
        return wall;
    }
    // A ray that bounces off the floor meets the wall as far up as it would have gone down.
    let distance = (FLOOR - EYE.y) / ray.y;
    let at = (EYE + ray * distance).xz();
    let [across, along] = [at.x + at.y, at.x - at.y].map(|way| sin(way / DIAGONAL * TAU / 2.0));
    let sharpness = 160.0 / (distance * distance);
    let check = (across * sharpness).clamp(-1.0, 1.0) * (along * sharpness).clamp(-1.0, 1.0);
    let veins = noise.fractal(at * 2.0 + 40.0, 64, 2) - 0.5;
    let pool = smoothstep(5.5, 0.0, at.length());
    let stone = (0.07 + 0.33 * pool) * (1.0 + 0.42 * check + 0.3 * veins);
    stone + 0.5 * wall * smoothstep(1.5, 9.0, distance)
}

/// Ray-cylinder intersection: how far a ray goes before it leaves the hall.
fn to_wall(ray: Vec3) -> f32 {
    let (from, way) = (EYE.xz(), ray.xz());
    let (nearest, pace) = (-from.dot(way), way.length_squared());
    let room = nearest * nearest - pace * (from.length_squared() - RADIUS * RADIUS);
    (nearest + room.sqrt()) / pace
}

fn wall(noise: Noise, around: f32, height: f32) -> f32 {
    let aside = (phase(around.into(), BAY.into()) - 0.5) * BAY;
    let out = vec2(aside, (height - SPRING).max(0.0)).length() - HALF_ARCH;
    let moulding = smoothstep(0.1, 0.0, (out - 0.1).abs()) * 0.2 + smoothstep(0.4, 0.3, out) * 0.05;
    let joint = smoothstep(0.0, 0.12, phase(height.into(), 0.5));
    let stone = (0.09 + 0.08 * joint + moulding) * smoothstep(7.0, 1.0, height);
    lerp(dusk(noise, vec2(around, height)), stone, smoothstep(-PIXEL, PIXEL, out))
}

/// What shows through the arches.
fn dusk(noise: Noise, at: Vec2) -> f32 {
    let ridge = 0.3 + 1.5 * noise.fractal(vec2(at.x * 0.5 + 30.0, 0.5), 64, 3);
    let clouds = noise.fractal(at * vec2(0.3, 1.6) + 30.0, 64, 2) - 0.5;
    let sky = lerp(1.15, 0.25, smoothstep(0.0, 4.2, at.y)) + 0.25 * clouds;
    lerp(0.3 - 0.1 * at.y, sky, smoothstep(-PIXEL, PIXEL, at.y - ridge))
}
