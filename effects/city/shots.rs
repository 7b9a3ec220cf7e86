//! The camera's work. Each shot keeps to the street that the ship takes, so no wall is in its way.

use std::f32::consts::PI;

use glam::{EulerRot, Quat, Vec3};
use mode13h::math::{atan2, ease, lerp};

use super::brush::Eye;
use super::route::Route;

pub const SHOTS: [fn(&Cue) -> Eye; 8] =
    [chase, pavement, overhead, head_on, alongside, orbit, tail, fly_by];

/// What a shot is told.
pub struct Cue<'a> {
    pub route: &'a Route,
    /// The ship is this many blocks into its lap.
    pub flown: f32,
    /// This goes from 0 to 1 during the shot.
    pub progress: f32,
    /// The ship passes this many blocks during the shot.
    pub blocks: f32,
}

impl Cue<'_> {
    /// The point so many blocks ahead of the ship.
    fn ahead(&self, blocks: f32) -> Vec3 {
        self.route.at(self.flown + blocks)
    }

    /// A tripod that the ship passes halfway through the shot. Its lens keeps the ship large.
    fn tripod(&self, right: f32, height: f32) -> Eye {
        let passing = self.flown + (0.52 - self.progress) * self.blocks;
        let at = (self.route.at(passing) + self.route.right(passing) * right).with_y(height);
        let ship = self.ahead(0.0);
        let distance = at.distance(ship);
        aim(at, ship + Vec3::Y * distance.min(60.0) * 0.08, 0.0, 0.45 + distance / 62.0)
    }
}

/// The turn that takes the z axis along `ahead`, and then rolls about it.
pub fn facing(ahead: Vec3, roll: f32) -> Quat {
    let pitch = atan2(-ahead.y, ahead.with_y(0.0).length());
    Quat::from_euler(EulerRot::YXZ, atan2(ahead.x, ahead.z), pitch, roll)
}

fn aim(at: Vec3, target: Vec3, roll: f32, zoom: f32) -> Eye {
    Eye { at, turn: facing(target - at, roll), zoom }
}

fn chase(cue: &Cue) -> Eye {
    let at = cue.ahead(-0.36) + Vec3::Y * 9.5;
    aim(at, cue.ahead(0.06) + Vec3::Y * 7.0, 0.25 * cue.route.bank(cue.flown - 0.2), 0.8)
}

fn pavement(cue: &Cue) -> Eye {
    cue.tripod(-17.0, 5.0)
}

fn overhead(cue: &Cue) -> Eye {
    let at = cue.ahead(-0.05) + Vec3::Y * lerp(84.0, 44.0, ease(cue.progress));
    let turn = Quat::from_euler(EulerRot::YXZ, lerp(0.9, -0.5, cue.progress), 0.48 * PI, 0.0);
    Eye { at, turn, zoom: 0.75 }
}

fn head_on(cue: &Cue) -> Eye {
    let at = cue.ahead(lerp(0.36, 0.22, ease(cue.progress))) + Vec3::Y * 6.5;
    aim(at, cue.ahead(0.0) + Vec3::Y * 3.0, -0.2 * cue.route.bank(cue.flown), 0.95)
}

fn alongside(cue: &Cue) -> Eye {
    let beside = cue.flown + lerp(0.2, -0.26, ease(cue.progress));
    let at = cue.route.at(beside) - cue.route.right(beside) * 17.0 + Vec3::Y * 10.0;
    aim(at, cue.ahead(0.0) + Vec3::Y * 2.0, 0.0, 0.62)
}

/// It swings wider as the ship rises clear of the roofs.
fn orbit(cue: &Cue) -> Eye {
    let ship = cue.ahead(0.0);
    let round = Quat::from_rotation_y(lerp(1.1, 3.2, cue.progress)) * Vec3::Z;
    let at = ship + round * (14.0 + ship.y * 0.14) + Vec3::Y * 10.0;
    aim(at, ship + Vec3::Y * 2.0, lerp(0.14, -0.1, cue.progress), 0.8)
}

fn tail(cue: &Cue) -> Eye {
    let at = cue.ahead(-0.24) + Vec3::Y * 8.5;
    aim(at, cue.ahead(0.1) + Vec3::Y * 3.0, 0.55 * cue.route.bank(cue.flown - 0.1), 0.66)
}

fn fly_by(cue: &Cue) -> Eye {
    cue.tripod(14.0, 24.0)
}
