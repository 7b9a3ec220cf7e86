//! The shapes that the balls make.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use mode13h::math::{cos, sin};
use mode13h::scene::Mesh;

use crate::shared::measures::GOLDEN_ANGLE;
use crate::shared::solids::sketch;

pub const BALLS: usize = 72;
/// A model is cut down to this many.
const MAX_BALLS: usize = 360;
/// A formation has a radius of about 1, and each of its balls has this.
pub const BALL_RADIUS: f32 = 0.145;

#[derive(Clone, Copy)]
pub struct Bead {
    pub place: Vec3,
    pub is_accent: bool,
}

/// The formations that are drawn in formations.txt take turns with three that are worked out.
pub fn formations() -> Vec<Vec<Bead>> {
    let worked_out = |ball: fn(usize, f32) -> Bead| {
        (0..BALLS).map(|i| ball(i, i as f32 / BALLS as f32)).collect()
    };
    let torus = worked_out(|i, _| {
        let (around, tube) =
            ((i / 4) as f32 / 18.0 * TAU, (i % 4) as f32 * PI / 2.0 + (i / 4) as f32 * PI / 6.0);
        let radius = 0.8 + 0.21 * cos(tube);
        Bead {
            place: vec3(radius * cos(around), radius * sin(around), 0.21 * sin(tube)),
            is_accent: i % 4 == 0,
        }
    });
    let globe = worked_out(|i, t| {
        let (y, golden_turn) = (1.0 - 2.0 * t - 1.0 / BALLS as f32, i as f32 * GOLDEN_ANGLE);
        let ring = (1.0 - y * y).sqrt();
        Bead {
            place: vec3(ring * cos(golden_turn), y, ring * sin(golden_turn)) * 0.92,
            is_accent: y.abs() < 0.25,
        }
    });
    let helix = worked_out(|i, t| {
        let around = t * TAU * 1.75 + (i % 2) as f32 * PI;
        Bead {
            place: vec3(3.2 * t - 1.6, 0.5 * cos(around), 0.5 * sin(around)),
            is_accent: i % 2 == 0,
        }
    });
    let lines: Vec<_> =
        include_str!("formations.txt").lines().filter(|line| !line.starts_with(';')).collect();
    let drawn = lines
        .split(|line| line.trim().is_empty())
        .filter(|rows| !rows.is_empty())
        .map(drawn_formation);
    let mut drawn = drawn.filter(|balls| !balls.is_empty());
    let mut all: Vec<_> = [torus, helix, globe]
        .into_iter()
        .flat_map(|one| [Some(one), drawn.next()])
        .flatten()
        .collect();
    all.extend(drawn);
    all
}

/// Bands of the accent colour help the eye to follow the shape.
pub fn model_formation(mesh: &Mesh) -> Vec<Bead> {
    let ball = |place: Vec3| Bead { place, is_accent: (0.15..0.45).contains(&place.y.abs()) };
    sketch::points(mesh, MAX_BALLS).into_iter().map(ball).collect()
}

fn drawn_formation(rows: &[&str]) -> Vec<Bead> {
    let mut balls = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (z, slice) in row.split_whitespace().enumerate() {
            let marks = slice.chars().enumerate().filter(|(_, mark)| *mark != '.');
            balls.extend(marks.map(|(x, mark)| Bead {
                place: vec3(x as f32, -(y as f32), z as f32),
                is_accent: mark == 'o',
            }));
        }
    }
    let middle = balls.iter().map(|ball| ball.place).sum::<Vec3>() / balls.len() as f32;
    balls
        .iter()
        .map(|&ball| Bead { place: (ball.place - middle) * BALL_RADIUS * 2.05, ..ball })
        .collect()
}
