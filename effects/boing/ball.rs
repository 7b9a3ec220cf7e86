//! Where a ball is in one frame.

use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Ball {
    /// The point of the floor under it.
    pub ground: Vec3,
    /// Its centre is this far above the floor.
    pub height: f32,
    pub radii: Vec2,
    /// This runs from 0 at one landing to 1 at the next.
    pub flight: f32,
    pub turn: u8,
}
