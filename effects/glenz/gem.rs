//! The solid, and the smaller one within it.

use glam::Vec3;
use mode13h::scene::{Mesh, MeshBuilder};
use mode13h::vga::Color;

/// A cube with a pyramid on each side, whose `peak` is so far from the middle: 24 triangles, no two
/// neighbours of the same tone.
pub fn gem(peak: f32) -> Mesh {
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
