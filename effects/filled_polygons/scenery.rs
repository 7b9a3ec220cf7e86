//! What surrounds the shapes: rays, rings and round moons.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::math::{phase, spin, wave};
use mode13h::vga::{PIXEL_ASPECT, Page, Shades};

use super::shapes::direction;
use crate::effects::shared::dials::Stance;

pub const INK: Shades = Shades::new(1, 15);
pub const PAPER: Shades = INK.then(32);

/// A shadow falls this many pixels from its shape.
pub const SHADOW: Vec2 = vec2(6.0, 6.0);
const RAYS: usize = 14;

/// The middle of the picture, and its scale.
pub struct Poster {
    pub center: Vec2,
    pub size: f32,
}

impl From<Stance> for Poster {
    fn from(Stance { center, size }: Stance) -> Self {
        Self { center, size }
    }
}

impl Poster {
    /// Discs that spread out, and wedges that lighten whatever they cross.
    pub fn draw_rays(&self, page: &mut Page, time: f64) {
        page.clear(PAPER.at(0.06));
        for ring in (0..6).rev().map(|ring| ring as f32 + phase(time, 3.0)) {
            draw::fill_ellipse(
                page,
                self.center,
                self.radii(ring * 38.0),
                PAPER.at(0.42 - 0.06 * ring),
            );
        }
        for ray in 0..RAYS {
            let edge = |side: f32| {
                self.place(
                    direction(spin(time, -40.0) + (ray as f32 + side) / RAYS as f32 * TAU) * 9000.0,
                )
            };
            draw::polygon_spans(&[self.center, edge(0.0), edge(0.5)], |span| {
                span.pixels(page).iter_mut().for_each(|pixel| *pixel += 2);
            });
        }
    }

    /// Arcs that chase each other round the shape, growing and shrinking.
    pub fn draw_rings(&self, page: &mut Page, time: f64) {
        for (radius, thickness, period, ink) in [(91.0, 7, 5.0, 0.86), (99.0, 2, -8.0, 1.0)] {
            let sweep = 1.1 + 0.6 * wave(time, period * 0.7);
            for start in (0..3).map(|third| spin(time, period) + third as f32 * TAU / 3.0) {
                for layer in 0..(thickness as f32 * self.size).ceil() as usize {
                    let radii = self.radii(radius) + layer as f32 * 0.5;
                    draw::arc(page, self.center, radii, start..start + sweep, INK.at(ink));
                }
            }
        }
    }

    /// What looks like a circle of `radius`, on tall pixels.
    pub fn radii(&self, radius: f32) -> Vec2 {
        vec2(radius, radius / PIXEL_ASPECT) * self.size
    }

    pub fn place(&self, offset: Vec2) -> Vec2 {
        self.center + offset * self.radii(1.0)
    }

    pub fn draw_moon(&self, page: &mut Page, at: Vec2, beat: f32) {
        for (offset, radius, ink) in
            [(SHADOW / 2.0, 13.0, 0.0), (Vec2::ZERO, 13.0, 0.72), (Vec2::ZERO, 7.0, 1.0)]
        {
            draw::fill_ellipse(page, at + offset, self.radii(radius), INK.at(ink));
        }
        draw::ellipse(page, at, self.radii(17.0 + 3.0 * beat), INK.last());
    }
}
