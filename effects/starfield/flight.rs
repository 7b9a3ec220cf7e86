//! The camera: how fast it flies, and which way it looks.

use anyhow::Result;
use glam::{EulerRot, Quat, Vec3, vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{phase, smoothstep, spin};
use mode13h::scene::Camera;

use super::{DEPTH, FOCAL_LENGTH, HALF_WIDTH, ROLL, WARP};
use crate::shared::dials::{Placement, PlacementDials, Steering};
use crate::shared::math::Lfo;
use crate::shared::options::SPEED;

/// The camera flies this many world units a second, and a surge adds this many times as much.
const CRUISE: f32 = 170.0;
const BOOST: f32 = 9.0;
/// A surge comes once in this many beats. It builds between the first two shares of them, and dies
/// away from the third.
const PHRASE: f64 = 16.0;
const SURGE: [f32; 3] = [0.42, 0.7, 0.86];
/// The camera drifts across and up, in world units.
const DRIFT: [Lfo; 2] = [
    Lfo { amplitude: 60.0, period: 11.0, offset: 0.0 },
    Lfo { amplitude: 60.0, period: 17.0, offset: 0.0 },
];

pub struct Flight {
    speed: Dial,
    warp: Dial,
    roll: Dial,
    placement: PlacementDials,
    steering: Steering,
}

impl Flight {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            speed: setup.dial(&SPEED)?,
            warp: setup.dial(&WARP)?,
            roll: setup.dial(&ROLL)?,
            placement: PlacementDials::new(setup)?,
            steering: Steering::new(setup)?,
        })
    }

    /// The velocity is in world units a second.
    pub fn velocity(&self, clock: &Clock) -> f32 {
        CRUISE * self.speed.at(clock) * (1.0 + BOOST * self.warp.at(clock) * surge(clock))
    }

    /// How much the surge lights up the nebula, from 0 to 1.
    pub fn glow(&self, clock: &Clock) -> f32 {
        (surge(clock) * self.warp.at(clock)).min(1.0)
    }

    pub fn view(&self, clock: &Clock) -> View {
        let [across, up] = DRIFT.map(|sway| sway.at(clock.seconds()));
        let roll = Quat::from_rotation_z(spin(self.roll.integral(clock), 360.0));
        let (yaw, pitch) = (self.steering.yaw(clock), self.steering.pitch(clock));
        let look = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        View::new(vec3(across, up, 0.0), roll, look, self.placement.at(clock))
    }
}

/// The surge goes from 0 to 1 and back.
fn surge(clock: &Clock) -> f32 {
    let (phrase, [starts, peaks, wanes]) = (phase(clock.beat(), PHRASE), SURGE);
    smoothstep(starts, peaks, phrase) * smoothstep(1.0, wanes, phrase)
}

/// A [`Camera`] has this focal length until it is zoomed.
const CAMERA_FOCAL_LENGTH: f32 = 256.0;
/// A star fades over at most this distance from a wall.
const FADE: f32 = 70.0;

/// A camera that can look any way, with the box of stars swung round to stay in front of it.
pub struct View {
    pub camera: Camera,
    /// This is the way that it looks.
    pub ahead: Vec3,
    /// The box has been moved by this much from lying straight ahead.
    pub swing: Vec3,
    fade: f32,
}

impl View {
    pub fn new(
        position: Vec3,
        roll: Quat,
        look: Quat,
        Placement { center, size }: Placement,
    ) -> Self {
        let zoom = size * (FOCAL_LENGTH / CAMERA_FOCAL_LENGTH);
        let camera = Camera::new(position, roll * look).centered_on(center).zoomed(zoom);
        let aside = roll * (look * Vec3::Z - Vec3::Z);
        let swing = aside * DEPTH / 2.0;
        Self { camera, ahead: Vec3::Z + aside, swing, fade: swing.length().min(FADE) }
    }

    /// A star that the swing has left beyond one side of the box comes in by the opposite one.
    #[inline]
    pub fn wrap_sideways(&self, place: Vec3) -> Vec3 {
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
    let placement = Placement { center: mode13h::vga::CENTER, size: 1.0 };
    let view = View::new(Vec3::ZERO, Quat::IDENTITY, Quat::IDENTITY, placement);
    for place in [vec3(9.0, -4.0, 0.0), vec3(-400.0, 300.0, 200.0), vec3(50.0, 410.0, DEPTH)] {
        let seen = view.camera.project(place + view.ahead * super::NEAREST).unwrap();
        assert!(seen.at.abs_diff_eq(super::project(place), 0.001), "{place}");
    }
}
