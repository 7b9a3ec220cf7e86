//! The shapes that the tunnel takes in turn.

use glam::Vec2;
use mode13h::math::cos;

use crate::shared::measures::direction;

/// A ring with so many lobes, which are so deep.
#[derive(Clone, Copy)]
pub struct Lobes {
    count: f32,
    depth: f32,
}

pub const OUTLINES: [Lobes; 4] = [
    Lobes { count: 3.0, depth: 0.0 },
    Lobes { count: 4.0, depth: 0.07 },
    Lobes { count: 3.0, depth: 0.0 },
    Lobes { count: 6.0, depth: 0.06 },
];

/// One dot of a ring.
pub struct Spoke {
    pub direction: Vec2,
    /// How far out it is in each of the outlines, in radii.
    pub reach: [f32; OUTLINES.len()],
}

impl Spoke {
    pub fn at(angle: f32) -> Self {
        let reach = |Lobes { count, depth }| 0.97 - depth * (1.0 + cos(count * angle));
        Self { direction: direction(angle), reach: OUTLINES.map(reach) }
    }
}
