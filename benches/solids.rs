//! Dense meshes: drawing them, and loading them. Loading also reports its peak of memory.

use std::fmt::Write;

use divan::{AllocProfiler, Bencher};
use mode13h::draw::{Paint, Sprite, Table, Texture};
use mode13h::formats::{File, load_model};
use mode13h::glam::{Affine3A, Quat, Vec3};
use mode13h::scene::{Camera, Light, Material, Mesh, Pipeline, shapes};
use mode13h::vga::Page;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

fn knot(triangles: u32) -> Mesh {
    let sides = (triangles / 40).isqrt().next_multiple_of(10).min(125);
    let knot = shapes::detailed_knot(triangles / 2 / sides, sides);
    assert!(knot.is_closed() && knot.triangles().len() == triangles as usize);
    knot
}

/// Draws a mesh as tall as the screen.
fn draw(bencher: Bencher, mesh: &Mesh, material: &Material) {
    let (mut pipeline, mut page) = (Pipeline::default(), Page::default());
    let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(0.4), Vec3::Z * 2.4);
    let light = Light::new(Vec3::new(-1.0, 1.0, -1.0), 7.0, 0.75);
    bencher.bench_local(|| {
        page.clear(0);
        pipeline.view(&mut page, &Camera::default(), light).draw(mesh, place, material);
    });
}

#[divan::bench(args = [2000, 100_000, 1_000_000])]
fn gouraud_knot(bencher: Bencher, triangles: u32) {
    draw(bencher, &knot(triangles), &Material::smooth(Paint::gradient(1)));
}

#[divan::bench(args = ["cube", "knot"])]
fn lit_texture(bencher: Bencher, shape: &str) {
    let mesh = if shape == "cube" { shapes::cube() } else { shapes::knot() };
    let texture = Texture::new(Sprite::from_fn(64, 64, |x, y| (x ^ y) as u8));
    let shades = Table::from_fn(u8::wrapping_add);
    draw(bencher, &mesh, &Material::smooth(Paint::texture(&texture).lit(&shades)));
}

#[divan::bench(sample_count = 3)]
fn load_a_million_triangles(bencher: Bencher) {
    let (knot, mut text) = (knot(1_000_000), String::new());
    for Vec3 { x, y, z } in knot.points() {
        _ = writeln!(text, "v {x:.6} {y:.6} {z:.6}\nvt {x:.6} {y:.6}");
    }
    for [a, b, c] in knot.triangles().iter().map(|corners| corners.map(|point| point + 1)) {
        _ = writeln!(text, "f {a}/{a} {b}/{b} {c}/{c}");
    }
    let file = File::from_bytes("knot.obj", text.into_bytes());
    bencher.bench_local(|| assert!(load_model(&file).is_ok_and(|mesh| mesh.is_closed())));
}
