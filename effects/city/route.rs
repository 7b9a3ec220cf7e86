//! The ship's lap of the town: a spline whose control points are crossroads.

use glam::{Vec3, vec3};

/// Crossroads are this far apart.
pub const BLOCK: f32 = 100.0;

/// Each letter is a block's flight to the north, east, south or west.
const HEADINGS: &[u8; 32] = b"NNNNNNEEEENNEEEESSSSWWSSSSWWWWWW";
/// The ship's height at each crossroads, four to a shot.
const HEIGHTS: [[u8; 4]; 8] = [
    [12, 9, 14, 9],
    [9, 16, 13, 12],
    [14, 20, 20, 14],
    [10, 14, 9, 12],
    [14, 16, 26, 70],
    [130, 165, 175, 165],
    [130, 70, 22, 10],
    [11, 13, 12, 12],
];
/// The ship weaves this far to each side in turn.
const WEAVE: f32 = 7.0;

pub struct Route([Vec3; HEADINGS.len()]);

impl Route {
    pub fn new() -> Self {
        let step = |number: usize| match HEADINGS[number % HEADINGS.len()] {
            b'N' => Vec3::Z,
            b'E' => Vec3::X,
            b'S' => Vec3::NEG_Z,
            _ => Vec3::NEG_X,
        };
        Self(std::array::from_fn(|number| {
            let crossroads = (0..number).map(step).sum::<Vec3>() * BLOCK;
            let is_straight = step(number) == step(number + HEADINGS.len() - 1);
            let side = if number % 2 == 0 { WEAVE } else { -WEAVE };
            let weave = Vec3::Y.cross(step(number)) * if is_straight { side } else { 0.0 };
            crossroads + weave + vec3(0.0, HEIGHTS.as_flattened()[number].into(), 0.0)
        }))
    }

    /// How many blocks of the present lap are behind a ship that has flown so many in all.
    pub fn wrapped(&self, blocks: f64) -> f32 {
        blocks.rem_euclid(self.0.len() as f64) as f32
    }

    /// The place after so many blocks. The spline is quadratic, so it cuts each corner.
    pub fn at(&self, flown: f32) -> Vec3 {
        let (nearest, t) = (flown.round(), flown - flown.round() + 0.5);
        let [before, here, after] = [-1, 0, 1]
            .map(|step| self.0[(nearest as i32 + step).rem_euclid(self.0.len() as i32) as usize]);
        before.midpoint(here).lerp(here, t).lerp(here.lerp(here.midpoint(after), t), t)
    }

    /// The way ahead, as a unit vector.
    pub fn ahead(&self, flown: f32) -> Vec3 {
        (self.at(flown + 0.1) - self.at(flown - 0.1)).normalize_or(Vec3::Z)
    }

    /// The level unit vector to the right.
    pub fn right(&self, flown: f32) -> Vec3 {
        Vec3::Y.cross(self.ahead(flown)).normalize_or(Vec3::X)
    }

    /// The angle by which a pilot leans into the bend. It starts a little before the bend does.
    pub fn bank(&self, flown: f32) -> f32 {
        let bend = (self.ahead(flown + 0.4) - self.ahead(flown - 0.25)).dot(self.right(flown));
        -2.2 * bend / (1.0 + 1.2 * bend.abs())
    }
}
