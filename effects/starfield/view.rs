//! A camera that can look any way, with the box of stars swung round to stay in front of it.

use glam::{Quat, Vec3, vec3};
use mode13h::scene::Camera;

use super::{DEPTH, FOCAL_LENGTH, HALF_WIDTH};
use crate::shared::dials::Stance;

/// A [`Camera`] has this focal length until it is zoomed.
const PLAIN_LENS: f32 = 256.0;
/// A star fades over at most this distance from a wall.
const FADE: f32 = 70.0;

pub struct View {
    pub camera: Camera,
    /// This is the way that it looks.
    pub ahead: Vec3,
    /// The box has been moved by this much from lying straight ahead.
    pub swing: Vec3,
    fade: f32,
}

impl View {
    pub fn new(position: Vec3, roll: Quat, look: Quat, Stance { center, size }: Stance) -> Self {
        let zoom = size * (FOCAL_LENGTH / PLAIN_LENS);
        let camera = Camera::new(position, roll * look).centered_on(center).zoomed(zoom);
        let aside = roll * (look * Vec3::Z - Vec3::Z);
        let swing = aside * DEPTH / 2.0;
        Self { camera, ahead: Vec3::Z + aside, swing, fade: swing.length().min(FADE) }
    }

    /// A star that the swing has left beyond one side of the box comes in by the opposite one.
    #[inline]
    pub fn between_sides(&self, place: Vec3) -> Vec3 {
        let wrapped =
            |at: f32| if at.abs() > HALF_WIDTH { at - (2.0 * HALF_WIDTH).copysign(at) } else { at };
        vec3(wrapped(place.x), wrapped(place.y), place.z)
    }

    /// How far a place in the box is along the line of sight.
    #[inline]
    pub fn depth(&self, place: Vec3) -> f32 {
        (place + self.swing).dot(self.ahead)
    }

    /// Once the box has swung, stars cross all its walls in plain view, and must fade there too.
    #[inline]
    pub fn fading(&self, place: Vec3) -> f32 {
        if self.fade > 0.0 { (clearance(place) / self.fade).min(1.0) } else { 1.0 }
    }
}

/// How far a place in the box is from the nearest wall.
fn clearance(place: Vec3) -> f32 {
    (HALF_WIDTH - place.x.abs().max(place.y.abs())).min(place.z).min(DEPTH - place.z)
}

#[test]
fn looking_ahead_it_projects_as_the_plain_formula_does() {
    let stance = Stance { center: mode13h::vga::CENTER, size: 1.0 };
    let view = View::new(Vec3::ZERO, Quat::IDENTITY, Quat::IDENTITY, stance);
    for place in [vec3(9.0, -4.0, 0.0), vec3(-400.0, 300.0, 200.0), vec3(50.0, 410.0, DEPTH)] {
        let seen = view.camera.project(place + view.ahead * super::NEAREST).unwrap();
        assert!(seen.at.abs_diff_eq(super::project(place), 0.001), "{place}");
    }
}
