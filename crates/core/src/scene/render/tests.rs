use glam::{EulerRot, Quat, Vec2, Vec3, vec2, vec3};
use proptest::prelude::*;

use super::*;
use crate::draw::testing::{drawn, seeded, wild_point};
use crate::draw::{Paint, Sprite, Table, Texture};
use crate::scene::{MeshBuilder, shapes};
use crate::vga::{CENTER, PIXEL_ASPECT};

fn render(objects: &[(&Mesh, Affine3A, Material)]) -> Page {
    drawn(|page| {
        let mut pipeline = Pipeline::default();
        let mut view = pipeline.view(page, &Camera::default(), Light::new(Vec3::NEG_Z, 1.0, 0.9));
        objects.iter().for_each(|(mesh, place, material)| view.draw(mesh, *place, material));
    })
}

/// How many times each pixel is drawn, from the front and from the back.
fn layers(mesh: &Mesh, place: Affine3A) -> [Page; 2] {
    let count = Table::from_fn(|_, below| below.wrapping_add(1));
    let material = Material::unlit(Paint::color(0).blended(&count));
    [material, material.back_faces()].map(|material| render(&[(mesh, place, material)]))
}

fn placed(size: f32, [x, y, z]: [f32; 3], at: Vec3) -> Affine3A {
    let turn = Quat::from_euler(EulerRot::XYZ, x, y, z);
    Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, at)
}

/// The line of sight through a pixel, where z is 1.
fn ray(x: usize, y: usize) -> Vec3 {
    ((vec2(x as f32, y as f32) - CENTER) * vec2(1.0, -PIXEL_ASPECT) / 256.0).extend(1.0)
}

/// The depths at which a ray enters and leaves a cube; the first is the greater if it misses.
fn through_cube(place: Affine3A, ray: Vec3) -> (f32, f32) {
    let (inverse, half) = (place.inverse(), Vec3::ONE.normalize());
    let (eye, ray) = (inverse.transform_point3(Vec3::ZERO), inverse.transform_vector3(ray));
    let (a, b) = ((-half - eye) / ray, (half - eye) / ray);
    (a.min(b).max_element(), a.max(b).min_element())
}

/// Snapping corners may tip the odd pixel on an edge.
#[track_caller]
fn assert_alike(page: &Page, expected: impl FnMut(usize, usize) -> u8) {
    let expected = Page::from_fn(expected);
    let wrong = page.pixels().iter().zip(expected.pixels()).filter(|(a, b)| a != b).count();
    assert!(wrong <= 12, "{wrong} pixels differ between {page:?} and {expected:?}");
}

fn quad(corners: [Vec3; 4]) -> Mesh {
    let mut shape = MeshBuilder::default();
    let corners = corners.map(|corner| shape.point(corner));
    shape.face(&corners);
    shape.build()
}

#[test]
fn a_checkered_floor_has_straight_lines() {
    let floor =
        quad([(-40., 61.), (40., 61.), (40., -19.), (-40., -19.)].map(|(x, z)| vec3(x, 0., z)));
    let checks = Texture::new(Sprite::from_art("ab ba", ".ab"));
    let material = Material::unlit(Paint::texture(&checks).repeated(Vec2::splat(20.0)));
    let page = render(&[(&floor, Affine3A::from_translation(vec3(0.3137, -3.07, 0.0)), material)]);
    assert_alike(&page, |x, y| {
        let hit = ray(x, y) * (-3.07 / ray(x, y).y);
        let (across, along) = (hit.x - 0.3137 + 40.0, 61.0 - hit.z);
        let is_on = y > 100 && (0.0..80.0).contains(&across) && along >= 0.0;
        if is_on { 1 + ((across / 2.0) as u8 + (along / 2.0) as u8) % 2 } else { 0 }
    });
}

#[test]
fn solids_that_pass_through_each_other_sort_by_the_pixel() {
    let cube = shapes::cube();
    let places = [
        placed(2.0, [0.3, 0.5, 0.1], vec3(-0.4, 0.0, 6.0)),
        placed(2.0, [1.0, 0.2, 0.7], vec3(0.5, 0.2, 6.1)),
    ];
    let [a, b] = [0, 1].map(|i| (&cube, places[i], Material::unlit(Paint::color(i as u8 + 1))));
    for page in [render(&[a, b]), render(&[b, a])] {
        assert_alike(&page, |x, y| {
            let hits = (1..).zip(places.map(|place| through_cube(place, ray(x, y))));
            let hits = hits.filter(|(_, (enters, leaves))| enters < leaves);
            hits.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map_or(0, |hit| hit.0)
        });
    }
}

#[test]
fn the_camera_flies_through_a_solid() {
    let cube = shapes::cube();
    for step in -12..24 {
        let place = placed(6.0, [0.4, 0.7, 0.2], vec3(0.5, -0.3, step as f32 * 0.5));
        let [front, back] = layers(&cube, place);
        let sees = |x, y, side: fn((f32, f32)) -> f32| {
            let hit = through_cube(place, ray(x, y));
            u8::from(hit.0 < hit.1 && side(hit) >= Camera::NEAR)
        };
        assert_alike(&front, |x, y| sees(x, y, |hit| hit.0));
        assert_alike(&back, |x, y| sees(x, y, |hit| hit.1));
    }
}

#[test]
fn an_open_surface_is_lit_from_both_sides_and_in_a_mirror() {
    let wall = quad([(-1., 1.), (1., 1.), (1., -1.), (-1., -1.)].map(|(x, y)| vec3(x, y, 0.)));
    for scale in [Vec3::ONE, vec3(-1.0, 1.0, -1.0), vec3(-1.0, 1.0, 1.0), vec3(1.0, 3.0, -1.0)] {
        let place = Affine3A::from_translation(Vec3::Z * 5.0) * Affine3A::from_scale(scale);
        for mesh in [&wall, &shapes::cube()] {
            let page = render(&[(mesh, place, Material::smooth(Paint::gradient(100)))]);
            assert_eq!(page.get(160, 100), Some(129), "{scale}");
        }
    }
}

#[test]
fn triangles_smaller_than_a_pixel_leave_no_hole() {
    let [front, back] =
        layers(&shapes::detailed_knot(600, 40), placed(1.0, [0.3; 3], Vec3::Z * 6.0));
    assert_eq!(front, back);
    assert!(front.pixels().iter().filter(|&&layers| layers > 0).count() > 2000);
}

#[test]
fn lines_blend_as_faces_do() {
    let mut shape = MeshBuilder::default();
    let ends = [Vec3::NEG_X, Vec3::X].map(|at| shape.point(at));
    shape.face(&ends);
    let [line, _] = layers(&shape.build(), Affine3A::from_translation(Vec3::Z * 8.0));
    assert_eq!(line.pixels().iter().map(|&layers| usize::from(layers)).sum::<usize>(), 65);
}

#[test]
fn a_wireframe_has_no_diagonals_and_no_back() {
    let place = placed(3f32.sqrt(), [0.0; 3], Vec3::Z * 9.0);
    let page = render(&[(&shapes::cube(), place, Material::wireframe(Paint::color(1)))]);
    assert_alike(&page, |x, y| {
        let (x, y) = (x.abs_diff(160), y.abs_diff(100));
        u8::from(x <= 32 && y <= 27 && (x == 32 || y == 27))
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_closed_mesh_has_no_hole_and_no_pixel_twice(
        angles in prop::array::uniform3(0.0..6.3f32),
        shape in 0..shapes::ALL.len(),
        depth in 2.1..30.0f32,
    ) {
        let (name, shape) = shapes::ALL[shape];
        let [front, back] = layers(&shape(), placed(1.0, angles, vec3(0.3, 0.0, depth)));
        // Every line of sight that goes in comes out.
        prop_assert_eq!(&front, &back);
        prop_assert!(front.pixels().contains(&1));
        if ["cube", "pyramid", "sphere"].contains(&name) {
            for row in front.rows() {
                let runs = row.chunk_by(|a, b| a == b).filter(|run| run[0] != 0);
                prop_assert!(runs.map(|run| run[0]).sum::<u8>() <= 1);
            }
        }
    }

    #[test]
    fn no_placement_panics_or_paints_a_stray_index(scale in wild_point(), at in wild_point()) {
        let place = Affine3A::from_translation(at.extend(at.x)) * Affine3A::from_scale(scale.extend(1.0));
        let (cube, paint) = (shapes::cube(), Paint::color(7));
        let materials = [Material::wireframe(paint), Material::smooth(paint), Material::chrome(paint)];
        let page = render(&materials.map(|material| (&cube, place, material)));
        prop_assert!(page.pixels().iter().all(|index| [0, 7].contains(index)));
    }
}
