//! Faces, and the prisms that the whole town is made of. The sun never moves, so each is lit once.

use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::vga::Shades;

use super::facades::{Style, Tones, WINDOWS};

/// The sun is in the north-west.
pub const SUN: Vec3 = vec3(-0.66, 0.62, 0.42);
/// A window and its share of the wall are about this large.
const BAY: Vec2 = vec2(5.5, 6.5);

pub const SQUARE: &[Vec2] = &[vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
pub const OCTAGON: &[Vec2] = &[
    vec2(-0.45, -1.0),
    vec2(0.45, -1.0),
    vec2(1.0, -0.45),
    vec2(1.0, 0.45),
    vec2(0.45, 1.0),
    vec2(-0.45, 1.0),
    vec2(-1.0, 0.45),
    vec2(-1.0, -0.45),
];

#[derive(Clone, Copy)]
pub enum Cladding {
    Plain(Tones),
    Windows(Style),
}

#[derive(Clone, Copy)]
pub enum Surface {
    Ink(Shades),
    Wall { style: Style, tone: usize },
    Sign,
}

pub struct Face {
    /// These go clockwise, seen from outside.
    pub corners: [Vec3; 4],
    pub uv: [Vec2; 4],
    pub normal: Vec3,
    pub surface: Surface,
}

/// An upright prism, or a pyramid if it tapers to nothing.
#[derive(Clone, Copy)]
pub struct Prism {
    pub plan: &'static [Vec2],
    /// This is the middle of its base.
    pub foot: Vec3,
    pub radii: Vec2,
    pub height: f32,
    /// Its top is this many times as wide as its base.
    pub taper: f32,
}

impl Prism {
    pub fn cuboid(foot: Vec3, radii: Vec2, height: f32) -> Self {
        Self { plan: SQUARE, foot, radii, height, taper: 1.0 }
    }

    /// The prism that stands on this one, and is `scale` times as wide.
    pub fn above(self, scale: f32, height: f32) -> Self {
        let (foot, radii) = (self.foot + Vec3::Y * self.height, self.radii * self.taper * scale);
        Self { foot, radii, height, taper: 1.0, ..self }
    }

    pub fn tapered(self, taper: f32) -> Self {
        Self { taper, ..self }
    }
}

#[derive(Default)]
pub struct Masonry {
    pub faces: Vec<Face>,
}

impl Masonry {
    /// Adds a prism, and hands it back to be built upon.
    pub fn prism(&mut self, prism: Prism, cladding: Cladding) -> Prism {
        let Prism { plan, foot, radii, height, taper } = prism;
        let point = |corner: usize, scale: f32, up: f32| {
            let at = plan[corner % plan.len()] * radii * scale;
            foot + vec3(at.x, up, at.y)
        };
        let (low, high) = (|corner| point(corner, 1.0, 0.0), |corner| point(corner, taper, height));
        for side in 0..plan.len() {
            self.face([low(side), high(side), high(side + 1), low(side + 1)], cladding);
        }
        let roof = match cladding {
            Cladding::Windows(style) => Cladding::Plain(style.tones()),
            plain @ Cladding::Plain(_) => plain,
        };
        for first in (1..plan.len() - 2).step_by(2).filter(|_| taper > 0.0) {
            self.face([0, first + 2, first + 1, first].map(high), roof);
            if foot.y > 0.0 {
                self.face([0, first, first + 1, first + 2].map(low), roof);
            }
        }
        prism
    }

    pub fn face(&mut self, corners: [Vec3; 4], cladding: Cladding) {
        let [a, b, c, d] = corners;
        let normal = (c - a).cross(d - b).normalize_or_zero();
        let tone = match normal.dot(SUN) {
            0.64.. => 3,
            0.1.. => 2,
            -0.5.. => 1,
            _ => 0,
        };
        let surface = match cladding {
            Cladding::Plain(tones) => Surface::Ink(tones[tone]),
            Cladding::Windows(style) => Surface::Wall { style, tone },
        };
        // Each wall shows a whole number of windows, from its own part of the texture.
        let start = (vec2(a.x + a.z, b.y).round()).rem_euclid(Vec2::splat(WINDOWS as f32));
        let bays = (vec2(a.distance(d), a.distance(b)) / BAY).round().max(Vec2::ONE);
        let uv = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
        let uv = uv.map(|corner| (start + corner * bays) / WINDOWS as f32);
        self.faces.push(Face { corners, uv, normal, surface });
    }

    /// Hangs the title on a wall that faces along `normal`.
    pub fn sign(&mut self, center: Vec3, normal: Vec3, width: f32) {
        let (right, up) = (normal.cross(Vec3::Y) * width / 2.0, Vec3::Y * width / 7.0);
        let corners = [-right - up, up - right, up + right, right - up].map(|off| center + off);
        let uv = [Vec2::Y, Vec2::ZERO, Vec2::X, Vec2::ONE];
        self.faces.push(Face { corners, uv, normal, surface: Surface::Sign });
    }
}
