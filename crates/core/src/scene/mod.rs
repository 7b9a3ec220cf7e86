//! Three dimensions. x is right, y is up and z is away; angles are radians.
//!
//! A [`Mesh`] has its own local coordinates. A transform puts it in the world, a [`Camera`] looks
//! at it, and a [`Pipeline`] draws it:
//!
//! ```
//! # mod mode13h { pub use {glam, mode13h_core::*}; }
//! use mode13h::draw::Paint;
//! use mode13h::glam::{Affine3A, Vec3};
//! use mode13h::scene::{Camera, Light, Material, Pipeline, shapes};
//! use mode13h::vga::Page;
//!
//! let (mut pipeline, mut page) = (Pipeline::default(), Page::default());
//! let mut view = pipeline.view(&mut page, &Camera::default(), Light::new(Vec3::NEG_Z, 7.0, 0.75));
//! let place = Affine3A::from_translation(Vec3::Z * 4.0);
//! view.draw(&shapes::cube(), place, &Material::flat(Paint::gradient(100)));
//! assert_eq!(page.get(160, 100), Some(130));
//! ```

mod camera;
mod material;
mod mesh;
mod render;
mod rod;
pub mod shapes;

pub use camera::{Camera, Projected};
pub use material::{Light, Material};
pub use mesh::{Coat, Mesh, MeshBuilder, RgbTexture, Surface, Texel, TextureId};
pub use render::{Pipeline, View};
pub use rod::Rod;
