//! The ship: a few dozen triangles, each in one shade, and two flames.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::math::smoothstep;
use mode13h::scene::Light;

use super::brush::Brush;
use super::inks::{BLACK, HULL, TRIM};
use super::masonry::SUN;
use super::route::Route;
use super::shots::facing;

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
enum Finish {
    Hull,
    Trim,
    Glass,
}

/// This is the right half. The left is its mirror image.
const PLATES: [(Finish, [Vec3; 3]); 15] = [
    (Finish::Trim, [NOSE, BROW, CHEEK]),
    (Finish::Hull, [BROW, SILL, CHEEK]),
    (Finish::Glass, [BROW, CROWN, SILL]),
    (Finish::Trim, [CROWN, SPINE, SILL]),
    (Finish::Hull, [SILL, SPINE, SHOULDER]),
    (Finish::Hull, [SILL, SHOULDER, CHEEK]),
    (Finish::Hull, [CHEEK, SHOULDER, ELBOW]),
    (Finish::Hull, [SHOULDER, ELBOW_BACK, ELBOW]),
    (Finish::Trim, [CLAW, ELBOW_BACK, TIP]),
    (Finish::Trim, [FIN_FOOT, FIN, SHOULDER]),
    (Finish::Trim, [NOSE, CHEEK, KEEL]),
    (Finish::Hull, [CHEEK, HIP, KEEL]),
    (Finish::Hull, [CHEEK, ELBOW_BACK, HIP]),
    (Finish::Glass, [SPINE, KEEL, SHOULDER]),
    (Finish::Glass, [SHOULDER, KEEL, HIP]),
];
const MIRRORS: [Vec3; 2] = [Vec3::ONE, vec3(-1.0, 1.0, 1.0)];

pub struct Ship(Affine3A);

impl Ship {
    pub fn new(route: &Route, flown: f32) -> Self {
        let rolls: f32 = ROLLS.iter().map(|at| smoothstep(at - 0.7, at + 0.7, flown)).sum();
        let turn = facing(route.ahead(flown), route.bank(flown) + TAU * rolls);
        Self(Affine3A::from_rotation_translation(turn, route.at(flown)))
    }

    fn plates(&self) -> impl Iterator<Item = (Finish, [Vec3; 3])> {
        MIRRORS.into_iter().flat_map(move |mirror| {
            PLATES.map(|(finish, plate)| (finish, plate.map(|at| self.place(at * mirror))))
        })
    }

    fn place(&self, point: Vec3) -> Vec3 {
        self.0.transform_point3(point)
    }

    /// The shadow falls below and ahead, whatever the sun says, so that a chase has it in view.
    pub fn draw_shadow(&self, brush: &mut Brush) {
        let lead = self.0.transform_vector3(Vec3::Z) * 14.0;
        for (_, plate) in self.plates() {
            brush.flat(&plate.map(|at| (at + lead).with_y(0.0)), &Paint::color(BLACK.first()));
        }
    }

    /// The flames are longest when `thrust` is 1.
    pub fn draw(&self, brush: &mut Brush, thrust: f32) {
        let to_eye = (brush.eye.at - self.place(Vec3::ZERO)).normalize_or_zero();
        // The light leans toward the camera, or the ship would be black against the sunset.
        let light = Light::new(SUN.with_y(to_eye.y * 3.0 + 0.3) + to_eye * 1.2, 12.0, 0.62);
        for (finish, plate @ [a, b, c]) in self.plates() {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let shown = normal * normal.dot(brush.eye.at - a).signum();
            let level = light.level(shown) / f32::from(Table::LEVELS - 1);
            let index = match finish {
                Finish::Hull => HULL.at(level),
                Finish::Trim => TRIM.at(0.05 + 0.3 * level),
                Finish::Glass => HULL.at(0.25 * level * level),
            };
            brush.solid(&plate, &[], &Paint::color(index));
        }
        for mirror in MIRRORS {
            self.draw_flame(brush, NOZZLE * mirror, 3.0 + 4.0 * thrust);
        }
    }

    fn draw_flame(&self, brush: &mut Brush, nozzle: Vec3, length: f32) {
        let rim = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| nozzle + way * 0.9);
        for (side, heat) in [0.74, 0.62, 0.5, 0.66].into_iter().enumerate() {
            let tongue = [rim[side], rim[(side + 1) % rim.len()], nozzle - Vec3::Z * length];
            brush.solid(&tongue.map(|at| self.place(at)), &[], &Paint::color(TRIM.at(heat)));
        }
    }
}
