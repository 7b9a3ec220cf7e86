//! The plain formulas agree with the matrix, and with the library's camera.

use mode13h::scene::Camera;

use super::*;

#[test]
fn the_cube_has_twelve_edges_of_one_length() {
    let lengths: Vec<_> = cube_edges().iter().map(|[from, to]| from.distance(*to)).collect();
    assert_eq!(lengths, [2.0 / 3f32.sqrt(); 12]);
}

#[test]
fn the_matrix_turns_points_as_the_plain_way_does() {
    let (point, angles) = (vec3(0.3, -0.8, 0.5), vec3(1.0, 2.2, -0.6));
    assert!((turning(angles) * point).distance(turn(point, angles)) < 0.001);
    assert!(turn(Vec3::X, Vec3::Z * 90f32.to_radians()).distance(Vec3::Y) < 0.001);
}

#[test]
fn the_plain_projection_is_that_of_the_librarys_camera() {
    let stance = Stance { center: vec2(100.0, 70.0), size: 1.5 };
    let camera = Camera::default().centered_on(stance.center).zoomed(stance.size);
    for point in cube_edges().concat().into_iter().map(|corner| corner + 3.0 * Vec3::Z) {
        assert!(project(point, stance).distance(camera.project(point).unwrap().at) < 0.001);
    }
}
