use glam::{vec2, vec3};

use super::*;
use crate::scene::shapes;

fn areas(mesh: &Mesh) -> impl Iterator<Item = (Vec3, Vec3)> {
    let corners = mesh.triangles().iter().map(|t| t.map(|point| mesh.points()[point as usize]));
    corners.map(|[a, b, c]| (a, (b - a).cross(c - a) / 2.0))
}

#[test]
fn a_solid_is_right_side_out_however_it_was_wound() {
    let cube = shapes::cube();
    for reversed in [0, 0xFFF, 0b1010_0110_0001] {
        // Every triangle has points of its own, so only welding can close it.
        let mut soup = MeshBuilder::default();
        for (number, corners) in cube.triangles().iter().enumerate() {
            let [a, b, c] =
                corners.map(|point| soup.point(cube.points()[point as usize] * 9.0 + 50.0));
            soup.face(&if reversed >> number & 1 == 1 { [c, b, a] } else { [a, b, c] });
        }
        let mesh = soup.build_fitted();
        assert!(mesh.is_closed() && areas(&mesh).all(|(at, area)| at.dot(area) > 0.0));
        assert_eq!(mesh.points().len(), 8);
        assert!(mesh.points().iter().all(|point| (point.length() - 1.0).abs() < 1e-5));
    }
}

#[test]
fn a_concave_face_is_cut_within_its_outline() {
    let outline = [(2., 0.), (2., 1.), (1., 1.), (1., 2.), (0., 2.), (0., 0.)];
    let mut shape = MeshBuilder::default();
    let corners = outline.map(|(x, z)| shape.point(vec3(x, 5.0, z)));
    shape.face(&corners);
    let mesh = shape.build();
    assert_eq!(areas(&mesh).map(|(_, area)| area.length()).sum::<f32>(), 3.0);
    assert_eq!(areas(&mesh).map(|(_, area)| area.y).sum::<f32>(), -3.0);
    assert_eq!((mesh.edges().len(), mesh.is_closed()), (6, false));
}

#[test]
fn plain_faces_get_the_whole_texture() {
    let mut shape = MeshBuilder::default();
    let corners = [Vec3::Y, Vec3::X, Vec3::NEG_X].map(|at| shape.point(at));
    shape.face(&corners);
    shape.face(&[0, 1, 99]);
    let uv: Vec<_> = shape.build().facets.iter().map(|facet| facet.uv).collect();
    assert_eq!(uv, [[vec2(0.5, 0.0), Vec2::ONE, Vec2::Y]]);
    assert_eq!(shapes::cube().facets[1].uv, [Vec2::ZERO, Vec2::ONE, Vec2::Y]);
}

#[test]
fn creases_stay_sharp_and_curves_are_smooth() {
    assert_eq!(shapes::cube().normals.len(), 24);
    let sphere = shapes::sphere();
    assert_eq!(sphere.facets.iter().filter(|facet| facet.starts_face).count(), 96);
    for (corners, facet) in sphere.triangles.iter().zip(&sphere.facets) {
        let (point, normal) = (corners[0] as usize, facet.smooth[0] as usize);
        assert!(sphere.points[point].dot(sphere.normals[normal]) > 0.999);
    }
}

#[test]
fn every_built_in_shape_is_closed() {
    for (name, shape) in shapes::ALL {
        assert!(shape().is_closed(), "{name}");
    }
}
