//! What stands on a block. Its middle is the origin, and the streets' middles are 50 away.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::math::{cos, lerp, sin};

use super::inks::{LAMP, LEAF, SHADED_LEAF};
use super::model::Material::{Plain, Windows};
use super::model::{CLAY, METAL, Model, OCTAGON, Prism, SQUARE, STONE, Style};
use super::ship::BLOCK;

/// Buildings keep this near the middle of their block.
pub const LOT: f32 = 27.0;
const STREET: f32 = BLOCK / 2.0;

/// `random` gives a fixed number from 0 to 1 for each key.
pub fn tower(model: &mut Model, height: f32, random: impl Fn(i32) -> f32) {
    let walls = Windows(Style::ALL[(random(0) * 4.0) as usize % Style::ALL.len()]);
    let base = Prism::cuboid(Vec3::ZERO, Vec2::splat(LOT - 1.0), 8.0);
    let shops = model.prism(base, Windows(Style::Curtain));
    let awning = model.prism(shops.above(1.06, 1.6), Plain(STONE));
    let top = match (random(1) * 4.0) as u8 {
        0 => {
            let drum = Prism { plan: OCTAGON, ..awning.above(0.86, height * 0.8) };
            let drum = model.prism(drum, walls);
            let rim = model.prism(drum.above(1.1, 3.0), Plain(STONE));
            model.prism(rim.above(0.75, height * 0.08).tapered(0.5), Plain(METAL))
        }
        1 => [(0.9, 0.45), (0.76, 0.3), (0.68, 0.17)].iter().fold(awning, |below, step| {
            let storeys = model.prism(below.above(step.0, height * step.1), walls);
            model.prism(storeys.above(1.05, 1.6), Plain(STONE))
        }),
        2 => {
            let shaft = model.prism(awning.above(0.74, height * 0.72), walls);
            let eaves = model.prism(shaft.above(1.08, 2.0), Plain(STONE));
            model.prism(eaves.above(0.9, height * 0.2).tapered(0.1), Plain(CLAY))
        }
        _ => {
            let half = |side: f32, depth: f32, height: f32| {
                let foot = awning.above(1.0, 0.0).foot + Vec3::X * side * 12.5;
                Prism::cuboid(foot, vec2(12.5, depth), height)
            };
            let side = (random(2) - 0.5).signum();
            model.prism(half(side, 25.0, height * 0.5), Windows(Style::Punched));
            let slab = model.prism(half(-side, 21.0, height * 0.88), walls);
            model.prism(slab.above(0.55, 5.0), Plain(METAL))
        }
    };
    let mast = Prism { radii: Vec2::splat(0.9), ..top.above(1.0, height * 0.16 * random(3)) };
    model.prism(mast.tapered(0.0), Plain(STONE));
}

/// The landmark, which shows over all the roofs.
pub fn needle(model: &mut Model) {
    let base = Prism { plan: OCTAGON, ..Prism::cuboid(Vec3::ZERO, Vec2::splat(22.0), 36.0) };
    let base = model.prism(base.tapered(0.4), Plain(STONE));
    let stem = model.prism(base.above(1.0, 124.0).tapered(0.55), Plain(STONE));
    let bowl = model.prism(stem.above(1.0, 12.0).tapered(5.0), Plain(CLAY));
    let deck = model.prism(bowl.above(0.94, 2.0), Plain([LAMP; 4]));
    let deck = model.prism(deck.above(1.05, 7.0), Windows(Style::Curtain));
    let roof = model.prism(deck.above(1.08, 8.0).tapered(0.14), Plain(STONE));
    model.prism(roof.above(1.0, 56.0).tapered(0.0), Plain(STONE));
}

pub fn park(model: &mut Model, random: impl Fn(i32) -> f32) {
    for tree in 0..9 {
        let jitter = vec3(random(tree), 0.5, random(tree + 9)) - 0.5;
        let foot = vec3((tree % 3 - 1) as f32, 0.0, (tree / 3 - 1) as f32) * 19.0 + jitter * 8.0;
        let trunk = model.prism(Prism::cuboid(foot, Vec2::splat(0.8), 4.0), Plain(CLAY));
        let crown = trunk.above(6.5, lerp(13.0, 24.0, random(tree + 18))).tapered(0.0);
        model.prism(crown, Plain([SHADED_LEAF, SHADED_LEAF, SHADED_LEAF, LEAF]));
    }
}

/// The street that an arch or a bridge spans lies on the `toward` side of its block.
pub fn arch(model: &mut Model, toward: Vec3) {
    const STONES: usize = 8;
    let (span, spring, top, depth) = (20.0, 17.0, 54.0, 8.0);
    let (center, along) = (toward * STREET, toward.cross(Vec3::Y));
    let radii = |across: f32, deep: f32| {
        let radii = (toward * across + along * deep).abs();
        vec2(radii.x, radii.z)
    };
    for side in [-1.0, 1.0] {
        let pier = Prism::cuboid(center + toward * side * (span + 5.0), radii(5.0, depth), top);
        model.prism(pier, Plain(STONE));
        let (front, right) = (along * side, (along * side).cross(Vec3::Y));
        let curve = |stone: usize| {
            let angle = PI * stone as f32 / STONES as f32;
            center + (Vec3::Y * sin(angle) - right * cos(angle)) * span + Vec3::Y * spring
        };
        for stone in 0..STONES {
            let [from, to] = [stone, stone + 1].map(curve);
            let [a, d] = [from, to].map(|point| point + front * depth);
            model.face([a, a.with_y(top), d.with_y(top), d], Plain(STONE));
            model.face([from, a, d, to], Plain(CLAY));
        }
        model.sign(center + front * (depth + 0.6) + Vec3::Y * 45.5, front, 50.0);
    }
    let cornice = Prism::cuboid(center + Vec3::Y * top, radii(span + 12.0, depth + 2.0), 3.0);
    let cornice = model.prism(cornice, Plain(CLAY));
    model.prism(cornice.above(0.85, 7.0).tapered(0.6), Plain(STONE));
}

pub fn bridge(model: &mut Model, toward: Vec3) {
    let radii = Vec2::splat(5.0) + vec2(toward.x, toward.z).abs() * 28.0;
    let deck = Prism::cuboid(toward * STREET + Vec3::Y * 31.0, radii, 1.5);
    let deck = model.prism(deck, Plain(STONE));
    let gallery = model.prism(deck.above(0.95, 6.0), Windows(Style::Curtain));
    model.prism(gallery.above(1.06, 1.5), Plain(STONE));
}

pub fn street_lamps(model: &mut Model) {
    for (corner, next) in SQUARE.iter().zip(SQUARE.iter().cycle().skip(1)) {
        let at = corner.lerp(*next, 0.3) * (LOT + 4.0);
        let post = Prism::cuboid(vec3(at.x, 0.0, at.y), Vec2::splat(0.3), 10.0);
        let post = model.prism(post, Plain(METAL));
        model.prism(post.above(2.0, 1.4).tapered(1.6), Plain([LAMP; 4]));
    }
}

/// A car at the origin, which drives along a level axis.
pub fn car(ahead: Vec3) -> Model {
    let mut model = Model::default();
    let radii = Vec2::splat(1.5) + vec2(ahead.x, ahead.z).abs() * 1.9;
    let body = model.prism(Prism::cuboid(Vec3::ZERO, radii, 1.4), Plain(STONE));
    model.prism(body.above(0.7, 1.1).tapered(0.7), Plain(METAL));
    model
}
