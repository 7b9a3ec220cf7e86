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

/// The area that a flat face's triangles cover, over that of its outline.
fn share_covered(outline: &[Vec2]) -> f64 {
    let mut shape = MeshBuilder::default();
    let corners: Vec<_> = outline.iter().map(|at| shape.point(at.extend(0.0))).collect();
    shape.face(&corners);
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let area: f64 = sides.map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2()) / 2.0).sum();
    areas(&shape.build()).map(|(_, area)| f64::from(area.length())).sum::<f64>() / area.abs()
}

fn star(count: usize, radius: impl Fn(usize) -> f32) -> Vec<Vec2> {
    let angle = |corner: usize| std::f32::consts::TAU * corner as f32 / count as f32;
    (0..count).map(|corner| Vec2::from_angle(angle(corner)) * radius(corner)).collect()
}

#[test]
fn a_face_of_very_many_corners_is_cut_within_its_outline() {
    let luck = |corner: usize| crate::math::Noise::new(1).cell(corner as i32, 0);
    let teeth = (0..3000)
        .flat_map(|tooth| [(0, 1), (0, 9), (1, 9), (1, 1)].map(|(x, y)| (2 * tooth + x, y)));
    let comb: Vec<_> =
        teeth.chain([(5999, 0), (0, 0)]).map(|(x, y)| vec2(x as f32, y as f32)).collect();
    let arm = |step: usize, radius| Vec2::from_angle(step as f32 / 20.0) * (step as f32 + radius);
    let spiral =
        (0..900).map(|step| arm(step, 90.0)).chain((0..900).rev().map(|step| arm(step, 30.0)));
    let mut outlines = vec![star(50_000, |corner| 0.3 + luck(corner)), spiral.collect()];
    outlines.extend([comb.iter().map(|at| at.perp()).collect(), comb]);
    // A hole is reached by a slit, along which the outline runs in and out again.
    for slit in (0..800).step_by(50) {
        let (outer, hole) = (star(800, |corner| 2.0 + luck(corner)), star(800, |_| 1.0));
        let round = |step: usize| (slit + step) % 800;
        let inward = (0..=800).rev().map(|step| hole[round(step)]);
        outlines.push((0..=800).map(|step| outer[round(step)]).chain(inward).collect());
    }
    for (number, outline) in outlines.iter().enumerate() {
        let share = share_covered(outline);
        assert!((share - 1.0).abs() < 1e-3, "outline {number} is covered {share} times");
    }
}

#[test]
fn a_scribble_of_very_many_corners_still_has_triangles() {
    for seed in 0..200 {
        let (noise, spread) = (crate::math::Noise::new(seed), 1.0 + seed as f32);
        let jolt =
            |corner: i32| (vec2(noise.cell(corner, 0), noise.cell(corner, 1)) * spread).round();
        let ring = (0..).zip(star(600, |_| 200.0));
        assert!(share_covered(&ring.map(|(n, at)| at.round() + jolt(n)).collect::<Vec<_>>()) > 0.9);
    }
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
