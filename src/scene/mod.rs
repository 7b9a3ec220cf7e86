//! Three dimensions. x is right, y is up and z is away; angles are radians.

mod camera;

pub use camera::{Camera, Projected};
