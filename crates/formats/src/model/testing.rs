//! Models with companions, and a look at the colours that they show.

use std::path::Path;

use crate::testing::drawn;
use glam::{Affine3A, Vec3};
use image::{Rgba, RgbaImage};
use mode13h_core::draw::{Paint, Table};
use mode13h_core::scene::{Camera, Light, Material, Mesh, Pipeline};
use mode13h_core::vga::Color;

use crate::picture::tests::encoded;
use crate::{File, Source};

pub const RED: Color = Color::new(63, 0, 0);
pub const GREEN: Color = Color::new(0, 63, 0);
pub const BLUE: Color = Color::new(0, 0, 63);

/// Opens the first of some files, with the rest beside it in memory.
pub fn with_companions(files: &[(&str, &[u8])]) -> File {
    let all = files.iter().map(|&(name, bytes)| (name.into(), bytes.to_vec())).collect();
    Source::memory(all).open(Path::new(files[0].0)).unwrap()
}

/// A PNG of red and green over blue and a transparent white.
pub fn quarters() -> Vec<u8> {
    let pixels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 0]];
    let image = RgbaImage::from_fn(2, 2, |x, y| Rgba(pixels[(2 * y + x) as usize]));
    encoded("a.png", &image).bytes().to_vec()
}

/// What the quarters of a square mesh show from the front, in the order of reading. Where nothing
/// is drawn they are black.
pub fn quarters_of(mesh: &Mesh) -> [Color; 4] {
    let as_they_are = Table::from_fn(|_, texel| texel);
    let page = drawn(|page| {
        let mut pipeline = Pipeline::default();
        let mut view = pipeline.view(page, &Camera::default(), Light::new(Vec3::Y, 9.0, 0.5));
        let material = Material::unlit(Paint::color(0).lit(&as_they_are)).own_textures();
        view.draw(mesh, Affine3A::from_translation(Vec3::Z * 3.0), &material);
    });
    let index = |(x, y): (usize, usize)| usize::from(page.rows()[y][x]);
    [(130, 75), (190, 75), (130, 125), (190, 125)].map(|at| mesh.texels()[index(at)])
}
