//! The ship, and the route that it flies.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::math::{atan2, smoothstep};
use mode13h::scene::Light;

use super::inks::{BLACK, HULL, TRIM};
use super::model::SUN;
use super::renderer::Renderer;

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

/// The ship's lap of the town: a spline whose control points are crossroads.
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

    /// The place after so many blocks. It is a quadratic B-spline, so it cuts each corner.
    pub fn at(&self, flown: f32) -> Vec3 {
        let (nearest, t) = (flown.round(), flown - flown.round() + 0.5);
        let [before, here, after] = [-1, 0, 1]
            .map(|step| self.0[(nearest as i32 + step).rem_euclid(self.0.len() as i32) as usize]);
        before.midpoint(here).lerp(here, t).lerp(here.lerp(here.midpoint(after), t), t)
    }

    /// The spline's tangent, as a unit vector.
    pub fn ahead(&self, flown: f32) -> Vec3 {
        (self.at(flown + 0.1) - self.at(flown - 0.1)).normalize_or(Vec3::Z)
    }

    /// The level unit vector to the right.
    pub fn right(&self, flown: f32) -> Vec3 {
        Vec3::Y.cross(self.ahead(flown)).normalize_or(Vec3::X)
    }

    /// Banking: the angle by which a pilot leans into the bend. It starts a little before the bend
    /// does.
    pub fn bank(&self, flown: f32) -> f32 {
        let bend = (self.ahead(flown + 0.4) - self.ahead(flown - 0.25)).dot(self.right(flown));
        -2.2 * bend / (1.0 + 1.2 * bend.abs())
    }
}

/// The ship rolls right over after so many blocks of its lap.
const ROLLS: [f32; 3] = [14.4, 23.0, 29.2];

const NOSE: Vec3 = vec3(0.0, -0.3, 10.0);
const BROW: Vec3 = vec3(0.0, 0.7, 4.6);
const CROWN: Vec3 = vec3(0.0, 2.7, 0.6);
const SILL: Vec3 = vec3(1.3, 1.2, 0.8);
const SPINE: Vec3 = vec3(0.0, 1.7, -4.6);
const CHEEK: Vec3 = vec3(2.0, -0.1, 2.4);
const SHOULDER: Vec3 = vec3(2.0, 0.9, -4.8);
const HIP: Vec3 = vec3(2.9, -1.1, -4.6);
const KEEL: Vec3 = vec3(0.0, -2.0, -3.6);
const ELBOW: Vec3 = vec3(6.2, -0.3, -2.2);
const ELBOW_BACK: Vec3 = vec3(6.2, -0.3, -5.4);
const TIP: Vec3 = vec3(8.8, -1.7, -6.4);
const CLAW: Vec3 = vec3(7.0, -0.9, 2.4);
const FIN: Vec3 = vec3(3.5, 4.2, -6.8);
const FIN_FOOT: Vec3 = vec3(1.7, 0.6, -0.8);
const NOZZLE: Vec3 = vec3(1.4, 0.0, -4.8);

#[derive(Clone, Copy)]
enum Material {
    Hull,
    Trim,
    Glass,
}

/// This is the right half. The left is its mirror image.
const TRIANGLES: [(Material, [Vec3; 3]); 15] = [
    (Material::Trim, [NOSE, BROW, CHEEK]),
    (Material::Hull, [BROW, SILL, CHEEK]),
    (Material::Glass, [BROW, CROWN, SILL]),
    (Material::Trim, [CROWN, SPINE, SILL]),
    (Material::Hull, [SILL, SPINE, SHOULDER]),
    (Material::Hull, [SILL, SHOULDER, CHEEK]),
    (Material::Hull, [CHEEK, SHOULDER, ELBOW]),
    (Material::Hull, [SHOULDER, ELBOW_BACK, ELBOW]),
    (Material::Trim, [CLAW, ELBOW_BACK, TIP]),
    (Material::Trim, [FIN_FOOT, FIN, SHOULDER]),
    (Material::Trim, [NOSE, CHEEK, KEEL]),
    (Material::Hull, [CHEEK, HIP, KEEL]),
    (Material::Hull, [CHEEK, ELBOW_BACK, HIP]),
    (Material::Glass, [SPINE, KEEL, SHOULDER]),
    (Material::Glass, [SHOULDER, KEEL, HIP]),
];
const MIRRORS: [Vec3; 2] = [Vec3::ONE, vec3(-1.0, 1.0, 1.0)];

/// The ship: a few dozen triangles, each in one shade, and two flames.
pub struct Ship(Affine3A);

impl Ship {
    pub fn new(route: &Route, flown: f32) -> Self {
        let rolls: f32 = ROLLS.iter().map(|at| smoothstep(at - 0.7, at + 0.7, flown)).sum();
        let turn = look_rotation(route.ahead(flown), route.bank(flown) + TAU * rolls);
        Self(Affine3A::from_rotation_translation(turn, route.at(flown)))
    }

    fn triangles(&self) -> impl Iterator<Item = (Material, [Vec3; 3])> {
        MIRRORS.into_iter().flat_map(move |mirror| {
            TRIANGLES
                .map(|(material, triangle)| (material, triangle.map(|at| self.place(at * mirror))))
        })
    }

    fn place(&self, point: Vec3) -> Vec3 {
        self.0.transform_point3(point)
    }

    /// The shadow falls below and ahead, whatever the sun says, so that a chase has it in view.
    pub fn draw_shadow(&self, renderer: &mut Renderer) {
        let lead = self.0.transform_vector3(Vec3::Z) * 14.0;
        for (_, triangle) in self.triangles() {
            renderer
                .flat(&triangle.map(|at| (at + lead).with_y(0.0)), &Paint::color(BLACK.first()));
        }
    }

    /// The flames are longest when `thrust` is 1.
    pub fn draw(&self, renderer: &mut Renderer, thrust: f32) {
        let to_eye = (renderer.eye.at - self.place(Vec3::ZERO)).normalize_or_zero();
        // The light leans toward the camera, or the ship would be black against the sunset.
        let light = Light::new(SUN.with_y(to_eye.y * 3.0 + 0.3) + to_eye * 1.2, 12.0, 0.62);
        for (material, triangle @ [a, b, c]) in self.triangles() {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let shown = normal * normal.dot(renderer.eye.at - a).signum();
            let level = light.level(shown) / f32::from(Table::LEVELS - 1);
            let index = match material {
                Material::Hull => HULL.at(level),
                Material::Trim => TRIM.at(0.05 + 0.3 * level),
                Material::Glass => HULL.at(0.25 * level * level),
            };
            renderer.solid(&triangle, &[], &Paint::color(index));
        }
        for mirror in MIRRORS {
            self.draw_flame(renderer, NOZZLE * mirror, 3.0 + 4.0 * thrust);
        }
    }

    fn draw_flame(&self, renderer: &mut Renderer, nozzle: Vec3, length: f32) {
        let rim = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| nozzle + way * 0.9);
        for (side, heat) in [0.74, 0.62, 0.5, 0.66].into_iter().enumerate() {
            let tongue = [rim[side], rim[(side + 1) % rim.len()], nozzle - Vec3::Z * length];
            renderer.solid(&tongue.map(|at| self.place(at)), &[], &Paint::color(TRIM.at(heat)));
        }
    }
}

/// A look rotation: it takes the z axis along `ahead`, and then rolls about it.
pub fn look_rotation(ahead: Vec3, roll: f32) -> Quat {
    let pitch = atan2(-ahead.y, ahead.with_y(0.0).length());
    Quat::from_euler(EulerRot::YXZ, atan2(ahead.x, ahead.z), pitch, roll)
}
