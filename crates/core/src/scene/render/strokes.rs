//! A mesh's lines and dots, and the edges of a wireframe.

use glam::Vec2;

use super::object::{DECAL_LIFT, Object};
use crate::draw::{Table, line_points};
use crate::math::lerp;

/// With more dots than this, each is one pixel instead of four.
const MAX_BOLD_DOTS: usize = 4000;
/// More lines and dots than this, three to a pixel, are thinned out.
const MAX_STROKES: usize = 200_000;
/// The levels of light between the middle of a shape of radius 1 and its nearest point.
const DEPTH_CUE: f32 = 9.0;

impl Object<'_> {
    /// Draws those sides of a triangle that are edges of its face.
    pub fn outline(&mut self, number: usize, shade: f32) {
        let (corners, facet) = (self.mesh.triangles[number], &self.mesh.facets[number]);
        for side in (0..3).filter(|&side| facet.is_edge[side]) {
            let ends = [corners[side], corners[(side + 1) % 3]];
            self.line(ends, Vec2::ZERO, facet.color, |_| shade);
        }
    }

    /// Lines and dots face no way, so they are brighter the nearer they are.
    pub fn strokes(&mut self) {
        let middle = (self.camera.view() * self.place).translation.z;
        let cue = DEPTH_CUE / self.place.matrix3.z_axis.length();
        let shade = |nearness: f32| {
            let brighter = ((middle - 1.0 / nearness) * cue).clamp(-DEPTH_CUE, DEPTH_CUE);
            f32::from(Table::NEUTRAL) + brighter
        };
        let bold = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let stride = self.mesh.strokes.len().div_ceil(MAX_STROKES).max(1);
        for stroke in self.mesh.strokes.iter().step_by(stride) {
            let is_bold =
                stroke.ends[0] == stroke.ends[1] && self.mesh.strokes.len() <= MAX_BOLD_DOTS;
            for &shift in &bold[..if is_bold { 4 } else { 1 }] {
                self.line(stroke.ends, shift, stroke.color, shade);
            }
        }
    }

    fn line(&mut self, ends: [u32; 2], shift: Vec2, color: u8, shade: impl Fn(f32) -> f32) {
        let [from, to] =
            ends.map(|end| self.place.transform_point3(self.mesh.points[end as usize]));
        let Some([from, to]) = self.camera.project_line(from, to) else { return };
        let (paint, nearness) = (self.paint(color), [from, to].map(|end| DECAL_LIFT / end.depth));
        line_points(from.at + shift, to.at + shift, |at, t| {
            let nearness = lerp(nearness[0], nearness[1], t);
            let nearest = &mut self.depth.row(at.y as usize)[at.x as usize];
            if nearness > *nearest
                && let Some(pixel) = self.page.get_mut(at.x, at.y)
            {
                let index = paint.index(shade(nearness));
                match paint.blend_table() {
                    Some(table) => *pixel = table.get(index, *pixel),
                    None => (*pixel, *nearest) = (index, nearness),
                }
            }
        });
    }
}
