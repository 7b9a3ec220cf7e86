//! The shapes, each with the same number of corners.

use std::f32::consts::TAU;

use super::{CORNERS, Corners};
use crate::shared::measures::direction;

/// Each shape is a pattern of radii, and how many times that goes round.
const SHAPES: [(&[f32], usize); 7] = [
    (&[1.1, 0.48], 5),
    (&[0.98], 6),
    (&[1.0, 1.0, 0.72, 0.72], 10),
    (&[1.15], 3),
    (&[1.08, 0.42, 0.95], 4),
    (&[1.1, 0.68], 12),
    (&[1.05], 4),
];

/// Spreads [`CORNERS`] points evenly over a shape's sides.
fn spread((radii, repeats): (&[f32], usize)) -> Corners {
    let sides = radii.len() * repeats;
    let corner =
        |number: usize| direction(number as f32 / sides as f32 * TAU) * radii[number % radii.len()];
    std::array::from_fn(|point| {
        let (side, along) = (point * sides / CORNERS, point * sides % CORNERS);
        corner(side).lerp(corner(side + 1), along as f32 / CORNERS as f32)
    })
}

pub fn all() -> Vec<Corners> {
    SHAPES.map(spread).into()
}
