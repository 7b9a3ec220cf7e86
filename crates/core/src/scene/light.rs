//! A far-off lamp.

use glam::Vec3;

use crate::draw::Table;

/// Light that comes from one direction, in the 32 levels of the [shade table](Table::shading).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    toward: Vec3,
    ambient: f32,
    strength: f32,
}

impl Light {
    /// A lamp that lies in the direction `toward`, in the world. Every face has the level
    /// `ambient`, and one that faces the lamp has 31 times `strength` more.
    pub fn new(toward: Vec3, ambient: f32, strength: f32) -> Self {
        Self { toward: toward.normalize_or_zero(), ambient, strength }
    }

    /// The level, up to 31, of a surface with this unit normal.
    #[inline]
    pub fn level(&self, normal: Vec3) -> f32 {
        let top = f32::from(Table::LEVELS - 1);
        (self.ambient + (top * self.strength * normal.dot(self.toward)).max(0.0)).min(top)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_adds_to_the_ambient_level_up_to_31() {
        let light = Light::new(Vec3::Y * 9.0, 7.0, 0.75);
        let normals = [Vec3::NEG_Y, Vec3::X, Vec3::new(0.6, 0.8, 0.0), Vec3::Y];
        assert_eq!(normals.map(|normal| light.level(normal)), [7.0, 7.0, 25.6, 30.25]);
        assert_eq!(Light::new(Vec3::Y, 7.0, 1.0).level(Vec3::Y), 31.0);
    }
}
