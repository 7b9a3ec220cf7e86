//! The white-hot bead at the growing tip, and the sparks that it throws.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Affine3A, Vec2, Vec3, vec2};
use mode13h::draw::Paint;
use mode13h::effect::Setup;
use mode13h::math::{Noise, cos, phase, sin};
use mode13h::scene::{Camera, Material, Mesh, View, shapes};
use mode13h::vga::{Ramp, Screen, Shades};

use crate::shared::glow;

pub const HEAT: Shades = Shades::new(1, 32);

/// A ring of the rod has this many points.
const RING: usize = 12;
const SPARKS: i32 = 70;
/// A spark lives for this many seconds. Its speed and its fall are in world units.
const LIFE: f64 = 0.8;
const THROW: f32 = 2.0;
const GRAVITY: f32 = 2.2;
/// A spark is drawn as the way that it has come in this many seconds.
const STREAK: f32 = 0.05;

pub struct Torch {
    bead: Mesh,
    radius: f32,
    ramp: Ramp,
    noise: Noise,
}

/// The torch in one frame.
pub struct Flame {
    place: Affine3A,
    pub at: Vec2,
    /// A world unit is this many pixels there.
    pub scale: f32,
    /// This runs from 0 to 1.
    pub heat: f32,
}

impl Torch {
    /// The rod has this `radius`.
    pub fn new(setup: &Setup, radius: f32) -> Result<Self> {
        let ramp = setup.palette("fire")?;
        Ok(Self { bead: shapes::sphere(), radius, ramp, noise: setup.noise() })
    }

    /// There is no flame while it is cold.
    pub fn at_tip(&self, rod: &Mesh, place: Affine3A, camera: &Camera, heat: f32) -> Option<Flame> {
        let size = Affine3A::from_scale(Vec3::splat(1.3 * self.radius * heat));
        let place = place * Affine3A::from_translation(tip(rod)) * size;
        let seen = camera.project(place.translation.into()).filter(|_| heat > 0.0)?;
        Some(Flame { place, at: seen.at, scale: seen.scale, heat })
    }

    pub fn draw_bead(&self, view: &mut View, flame: &Flame) {
        view.draw(&self.bead, flame.place, &Material::smooth(Paint::gradient(HEAT.first())));
    }

    pub fn draw_sparks(&self, screen: &mut Screen, flame: Option<&Flame>, seconds: f64) {
        screen.palette.ramp(HEAT, &self.ramp);
        let Some(Flame { at, scale, heat, .. }) = flame else { return };
        for spark in 0..(SPARKS as f32 * heat) as i32 {
            let lives = seconds / LIFE + f64::from(self.noise.cell(spark, -1));
            let luck = |kind| self.noise.cell(spark + kind * SPARKS, (lives % 1e6) as i32);
            let (angle, spent) = (TAU * luck(0), phase(lives, 1.0));
            let throw = vec2(cos(angle), sin(angle) - 0.4) * THROW * (0.25 + 0.75 * luck(1));
            let after = |age: f32| *at + (throw * age + Vec2::Y * GRAVITY * age * age) * *scale;
            let (age, light) = (spent * LIFE as f32, 1.3 - 0.7 * spent);
            let streak = [after(age), after((age - STREAK).max(0.0))];
            glow::beam(&mut screen.page, streak, 0.9, HEAT, [light, 0.6 * light]);
        }
        glow::star(&mut screen.page, *at, 0.3 * scale * heat, HEAT, 1.0);
    }
}

/// The middle of the last ring.
fn tip(rod: &Mesh) -> Vec3 {
    rod.points().iter().rev().take(RING).sum::<Vec3>() / RING as f32
}

#[cfg(test)]
mod tests {
    use mode13h::scene::Rod;

    use super::*;

    #[test]
    fn the_tip_is_on_the_path_as_far_as_the_rod_has_grown() {
        let mut rod = Rod::new("straight 40; bend 90 20", 5.0).unwrap();
        rod.grow_to(25.0);
        assert!(tip(rod.mesh()).distance(Vec3::X * 25.0) < 0.01);
    }
}
