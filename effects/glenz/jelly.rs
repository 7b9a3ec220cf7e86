//! The solid and the smaller one within it, and how they tumble, leap and wobble.

use anyhow::Result;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{exp, phase, sin, smoothstep, spin, wave};
use mode13h::scene::{Mesh, MeshBuilder};
use mode13h::vga::Color;

use super::WOBBLE;
use crate::shared::dials::Steering;
use crate::shared::options::SPEED;
use crate::shared::studio::FLOOR;

/// It lands once in this many beats.
const BOUNCE: f64 = 4.0;
/// It spends this share of a bounce on the ground.
const GROUNDED: f32 = 0.24;
/// Its radius and its leap are in world units.
const RADIUS: f32 = 0.92;
const LEAP: f32 = 0.5;
/// A wobble at full strength takes away this share of its height.
const SQUASH: f32 = 0.42;

pub struct Jelly {
    pub shell: Mesh,
    pub core: Mesh,
    /// The shell's points at rest. Each frame reshapes it from these.
    points: Vec<Vec3>,
    wobble: Dial,
    speed: Dial,
    steering: Steering,
}

impl Jelly {
    pub fn new(setup: &Setup) -> Result<Self> {
        let shell = gem(1.7);
        Ok(Self {
            points: shell.points().to_vec(),
            shell,
            core: gem(3.0),
            wobble: setup.dial(&WOBBLE)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
        })
    }

    /// Reshapes the shell for this frame, and returns its place and the core's.
    pub fn bounce(&mut self, clock: &Clock) -> (Affine3A, Affine3A) {
        let time = self.speed.integral(clock);
        let turn = self.steering.turn(clock)
            * Quat::from_euler(EulerRot::XYZ, spin(time + 0.7, 11.0), spin(time + 0.5, 6.7), 0.0);
        let since = phase(clock.beat() + BOUNCE / 2.0, BOUNCE);
        let wobble = self.wobble.at(clock);
        // A damped oscillation: a landing sets off a wobble that dies away, and reaches the top a
        // little after the bottom.
        let ring = |height: f32| {
            let since = (since - 0.025 * (height + 1.0)).max(0.0);
            wobble * sin(since * 14.0) * exp(-3.0 * since) * smoothstep(0.95, 0.6, since)
        };
        self.shell.reshape(|point| {
            let at = turn * self.points[point] * RADIUS;
            let squash = 1.0 - SQUASH * ring(at.y);
            // Squash and stretch: what it loses in height it gains in girth.
            at * vec3(1.0 / squash.sqrt(), squash, 1.0 / squash.sqrt())
        });
        let lowest = self.shell.points().iter().map(|point| point.y).fold(0.0, f32::min);
        let flight = ((since - GROUNDED) / (1.0 - GROUNDED)).max(0.0);
        let height = FLOOR - lowest + LEAP * 4.0 * flight * (1.0 - flight);
        let place = Affine3A::from_translation(vec3(0.7 * wave(time, 9.0), height, 0.2));

        // The core turns the other way, and throbs on the beat.
        let pulse = Vec3::splat(0.56 + 0.08 * clock.pulse(1.0));
        let within = Affine3A::from_scale_rotation_translation(pulse, turn.inverse(), Vec3::ZERO);
        (place, place * within)
    }
}

/// A tetrakis hexahedron: a cube with a pyramid on each side, whose `peak` is so far from the
/// middle: 24 triangles, no two neighbours of the same tone.
fn gem(peak: f32) -> Mesh {
    let mut gem = MeshBuilder::default();
    for axis in 0..3 {
        for sign in [-1.0, 1.0] {
            let out = Vec3::AXES[axis] * sign;
            let mut side = Vec3::AXES[(axis + 1) % 3];
            for tone in [Color::BLACK, Color::WHITE].repeat(2) {
                let next = out.cross(side);
                let corners = [out * peak, out + side - next, out + side + next];
                let corners = corners.map(|corner| gem.point(corner));
                gem.color(tone);
                gem.face(&corners);
                side = next;
            }
        }
    }
    gem.build_fitted()
}
