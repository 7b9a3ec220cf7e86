//! The forms that the screen is bent into. Each says where a point of the screen is in space.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use mode13h::math::{cos, sin, smoothstep, spin, wave};
use mode13h::vga::{CENTER, PIXEL_ASPECT};

/// The eye is this far in front of the screen. Space is measured in pixel widths.
const EYE: f32 = 300.0;
/// The flat screen takes this many seconds to become a flag.
pub const LOOSENING_SECONDS: f32 = 1.8;

/// Where a point is seen, and how many times its own size it looks there.
pub fn project(point: Vec3) -> (Vec2, f32) {
    let scale = EYE / (EYE + point.z).max(0.2 * EYE);
    (CENTER + point.truncate() * scale / vec2(1.0, PIXEL_ASPECT), scale)
}

#[derive(Clone, Copy)]
pub enum Form {
    Flag,
    Ring,
    Tunnel,
    Globe,
}

pub const FORMS: [Form; 4] = [Form::Flag, Form::Ring, Form::Tunnel, Form::Globe];

/// A form at one moment.
pub struct Pose {
    form: Form,
    turn: Mat3,
    /// The flat screen has this width and height.
    size: Vec2,
    /// This runs from 0, for the flat screen, to 1.
    looseness: f32,
    ripple: f32,
    roll: f32,
}

impl Pose {
    /// `seconds` count from when the screen came loose.
    pub fn new(form: Form, seconds: f64, size: Vec2) -> Self {
        let looseness = smoothstep(0.0, LOOSENING_SECONDS, seconds as f32);
        let (sway, nod) = (wave(seconds, 7.0), wave(seconds, 9.0));
        let angles = match form {
            Form::Flag => vec3(-0.75 + 0.15 * nod, 0.3 * sway, -0.2 * sway) * looseness,
            Form::Ring => vec3(0.85 + 0.25 * nod, 0.0, 0.45 * sway),
            Form::Tunnel => vec3(0.1 * nod, 0.14 * sway, 0.0),
            Form::Globe => vec3(0.35, 0.0, 0.2 + 0.2 * sway),
        };
        let turn = Mat3::from_rotation_z(angles.z)
            * Mat3::from_rotation_x(angles.x)
            * Mat3::from_rotation_y(angles.y);
        Self { form, turn, size, looseness, ripple: spin(seconds, 2.2), roll: spin(seconds, 10.0) }
    }

    /// `at` runs from -0.5 to 0.5 across and down the screen.
    pub fn place(&self, at: Vec2) -> Vec3 {
        let (round, unit) = (at.x * TAU - self.roll, self.size.min_element());
        let circle = |radius: f32, y: f32| vec3(radius * sin(round), y, -radius * cos(round));
        let point = match self.form {
            Form::Flag => {
                let swell = sin(at.x * 10.0 + at.y * 4.0 - self.ripple)
                    + 0.5 * sin(at.y * 8.0 - at.x * 3.0 + self.ripple);
                (at * self.size).extend(self.looseness * unit * (0.1 + 0.07 * swell))
            }
            Form::Ring => {
                let tube = at.y * TAU + 2.0 * self.roll;
                let girth = 0.125 + 0.02 * sin(3.0 * round + self.ripple);
                circle(0.39 + girth * cos(tube), girth * sin(tube)) * unit
            }
            Form::Tunnel => {
                let (deep, twist) = (0.5 - at.y, round + at.y * 1.5);
                let bend = vec2(sin(3.0 * self.roll), cos(2.0 * self.roll)) * 0.7 * deep * deep;
                let wall = vec2(sin(twist), cos(twist)) * (0.6 - 0.25 * deep);
                (wall + bend).extend(2.4 * deep * (0.6 + deep) - 0.4) * unit
            }
            Form::Globe => {
                let latitude = at.y * PI * 0.9;
                circle(cos(latitude), sin(latitude)) * 0.44 * unit
            }
        };
        self.turn * point
    }
}
