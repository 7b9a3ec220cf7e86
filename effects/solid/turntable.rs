//! Where the solid and its moons are.
//!
//! A mesh keeps its own coordinates, and a fresh transform puts it in the world each frame: turning
//! the points in place would let errors pile up.

use anyhow::Result;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use mode13h::effect::{Clock, Dial, Input, Key, Setup};
use mode13h::math::{spin, wave};
use mode13h::scene::{Camera, Mesh, shapes};

use super::options::MOONS;
use super::tour::Exhibit;
use crate::shared::dials::{Mount, Steering};
use crate::shared::options::SPEED;
use crate::shared::solids::studio::{Shot, Studio};

/// How far it may be moved, in world units. Dragged to the near limit, it swallows the camera.
const LOWEST: Vec3 = vec3(-4.0, -1.0, -3.3);
const HIGHEST: Vec3 = vec3(4.0, 2.0, 12.0);
/// A moon goes round in this many seconds.
const MONTH: f64 = 11.0;

pub struct Turntable {
    pub position: Vec3,
    moon: Mesh,
    moons: usize,
    speed: Dial,
    steering: Steering,
    mount: Mount,
}

impl Turntable {
    pub fn new(setup: &Setup, has_model: bool) -> Result<Self> {
        Ok(Self {
            position: Vec3::ZERO,
            moon: shapes::sphere(),
            moons: if has_model { 0 } else { setup.get(&MOONS)? },
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            mount: Mount::new(setup)?,
        })
    }

    /// The mouse and the arrow keys move it.
    pub fn follow(&mut self, input: &Input) {
        self.position += vec3(input.drag().x / 80.0, 0.0, -input.drag().y / 25.0);
        for key in input.keys() {
            match key {
                Key::Up => self.position.y += 0.1,
                Key::Down => self.position.y -= 0.1,
                _ => {}
            }
        }
        self.position = self.position.clamp(LOWEST, HIGHEST);
    }

    /// The camera sways a little from side to side.
    pub fn shot<'a>(&self, studio: &'a Studio, clock: &Clock) -> Shot<'a> {
        studio.shot(self.mount.at(clock), 0.2 * wave(self.speed.integral(clock), 13.0))
    }

    /// The solid and then its moons, each with what puts it in the world.
    pub fn objects<'a>(
        &'a self,
        exhibit: &Exhibit<'a>,
        clock: &Clock,
    ) -> impl Iterator<Item = (&'a Mesh, Affine3A)> + Clone + use<'a> {
        let time = self.speed.integral(clock);
        // A model has a right way up, and only nods.
        let (lean, head_start) = if exhibit.is_model() { (0.25, 1.0) } else { (0.7, 0.3) };
        let (pitch, yaw) = (lean * wave(time - 1.0, 7.3), spin(time + head_start, 12.0));
        let table = Affine3A::from_rotation_translation(self.steering.turn(clock), self.position);
        let turn = Quat::from_euler(EulerRot::XYZ, pitch, yaw, 0.0);
        let size = Vec3::splat(exhibit.size);
        let place = table * Affine3A::from_scale_rotation_translation(size, turn, Vec3::ZERO);
        let moons = (0..self.moons).map(move |moon| {
            (&self.moon, table * orbit(time + MONTH * moon as f64 / self.moons as f64))
        });
        [(exhibit.mesh, place)].into_iter().chain(moons)
    }

    /// Whether a solid of this `size` reaches the camera's near plane.
    pub fn is_cut_open(&self, camera: &Camera, size: f32) -> bool {
        camera.project(self.position).is_none_or(|middle| middle.depth < Camera::NEAR + size)
    }
}

/// A moon's place: small, tumbling, and on a tilted ring.
fn orbit(time: f64) -> Affine3A {
    let ring = Quat::from_rotation_z(0.22) * Quat::from_rotation_y(spin(time + 1.0, MONTH));
    let tumble = Quat::from_euler(EulerRot::XYZ, spin(time, 3.1), spin(time, 4.3), 0.0);
    Affine3A::from_scale_rotation_translation(Vec3::splat(0.2), tumble, ring * Vec3::X * 1.55)
}
