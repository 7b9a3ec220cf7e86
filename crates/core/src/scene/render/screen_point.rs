//! A point of a mesh, once it has been projected.

use glam::{Vec2, Vec3};

use crate::draw::{first_pixel, snapped};
use crate::scene::Camera;
use crate::vga::{HEIGHT, WIDTH};

#[derive(Clone, Copy, Debug)]
pub struct ScreenPoint {
    pub at: Vec2,
    /// Nearness is 1/z.
    pub nearness: f32,
    /// The first pixel centre at or after it, held to the page.
    pub cell: [u16; 2],
}

impl ScreenPoint {
    const BEHIND: Self = Self { at: Vec2::ZERO, nearness: 0.0, cell: [u16::MAX; 2] };

    /// `seen` is in the camera's coordinates.
    #[inline]
    pub fn new(camera: &Camera, seen: Vec3) -> Self {
        if seen.z < Camera::NEAR {
            return Self::BEHIND;
        }
        let at = snapped(camera.through_lens(seen).at);
        let cell = [first_pixel(at.x, WIDTH) as u16, first_pixel(at.y, HEIGHT) as u16];
        Self { at, nearness: 1.0 / seen.z, cell }
    }

    #[inline]
    pub fn is_behind(&self) -> bool {
        self.cell[0] == Self::BEHIND.cell[0]
    }
}
