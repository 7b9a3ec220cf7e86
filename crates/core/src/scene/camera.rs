//! Perspective projection, from the world to the screen.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2};

use crate::vga::{CENTER, PIXEL_ASPECT};

/// A point of view and a lens. The default one is at the origin, looking along z.
///
/// A point in front of it lands at `x' = 160 + 256 x / z` and `y' = 100 - (256 / 1.2) y / z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    view: Affine3A,
    center: Vec2,
    focal_length: f32,
}

/// Where a point of the world is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projected {
    /// The point is at this place, in pixels.
    pub at: Vec2,
    /// The point is this far along the line of sight.
    pub depth: f32,
    /// How many pixels wide a unit of the world is there.
    pub scale: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { view: Affine3A::IDENTITY, center: CENTER, focal_length: 256.0 }
    }
}

impl Camera {
    /// Nothing nearer than this is seen: at zero, projection would divide by zero.
    pub const NEAR: f32 = 1.0;

    /// A camera at `position`, turned by `orientation` from looking along z.
    pub fn new(position: Vec3, orientation: Quat) -> Self {
        let view =
            Affine3A::from_quat(orientation.inverse()) * Affine3A::from_translation(-position);
        Self { view, ..Self::default() }
    }

    /// An upright camera at `position` that faces `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let ahead = (target - position).normalize_or(Vec3::Z);
        let right = Vec3::Y.cross(ahead).normalize_or(Vec3::X);
        Self::new(position, Quat::from_mat3(&Mat3::from_cols(right, ahead.cross(right), ahead)))
    }

    /// Puts what is straight ahead at `center` on the screen.
    #[must_use]
    pub fn centered_on(self, center: Vec2) -> Self {
        Self { center, ..self }
    }

    /// Makes everything look `zoom` times as large.
    #[must_use]
    pub fn zoomed(self, zoom: f32) -> Self {
        Self { focal_length: self.focal_length * zoom, ..self }
    }

    /// Where `point` is on the screen, unless it is behind the near plane.
    #[inline]
    pub fn project(&self, point: Vec3) -> Option<Projected> {
        let in_view = self.view.transform_point3(point);
        (in_view.z >= Self::NEAR).then(|| self.perspective(in_view))
    }

    /// The ends of a line, clipped to the near plane.
    pub fn project_line(&self, from: Vec3, to: Vec3) -> Option<[Projected; 2]> {
        let [from, to] = [from, to].map(|end| self.view.transform_point3(end));
        let cut = || from.lerp(to, (Self::NEAR - from.z) / (to.z - from.z)).with_z(Self::NEAR);
        let ends = match (from.z >= Self::NEAR, to.z >= Self::NEAR) {
            (true, true) => [from, to],
            (true, false) => [from, cut()],
            (false, true) => [cut(), to],
            (false, false) => return None,
        };
        Some(ends.map(|end| self.perspective(end)))
    }

    /// The view matrix takes the world's coordinates to the camera's own.
    #[inline]
    pub(super) fn view(&self) -> Affine3A {
        self.view
    }

    /// The perspective divide, of a point in the camera's coordinates.
    #[inline]
    pub(super) fn perspective(&self, in_view: Vec3) -> Projected {
        let scale = self.focal_length / in_view.z;
        let at = self.center + vec2(in_view.x, in_view.y * (-1.0 / PIXEL_ASPECT)) * scale;
        Projected { at, depth: in_view.z, scale }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn projection_allows_for_tall_pixels() {
        let projected = Camera::default().project(vec3(30.0, 60.0, 512.0)).unwrap();
        assert!(projected.at.abs_diff_eq(vec2(175.0, 75.0), 1e-4), "{projected:?}");
        assert_eq!(Camera::default().project(vec3(0.0, 0.0, 0.0)), None);
    }

    #[test]
    fn a_camera_faces_its_target_with_x_to_the_right() {
        let camera = Camera::looking_at(vec3(0.0, 50.0, -90.0), Vec3::ZERO);
        assert!(camera.project(Vec3::ZERO).unwrap().at.abs_diff_eq(CENTER, 1e-3));
        let corner = camera.project(vec3(5.0, 5.0, 0.0)).unwrap().at;
        assert!(corner.x > CENTER.x && corner.y < CENTER.y);
    }

    #[test]
    fn a_line_through_the_near_plane_is_cut_there() {
        let camera = Camera::default();
        let [cut, far] = camera.project_line(vec3(-3.0, 0.0, -3.0), vec3(9.0, 0.0, 9.0)).unwrap();
        assert_eq!((cut.depth, cut.at.x.round(), far.at.x.round()), (Camera::NEAR, 416.0, 416.0));
        assert_eq!(camera.project_line(Vec3::NEG_Z, Vec3::X), None);
    }
}
