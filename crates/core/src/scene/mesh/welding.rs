//! Tidying a builder's points: those that coincide become one, and those that no face uses go.

use std::ops::Range;

use glam::Vec3;

use super::faces::MeshBuilder;

impl MeshBuilder {
    pub(super) fn drop_unused_points(&mut self) {
        let mut numbers = vec![None; self.points.len()];
        self.corners.iter().for_each(|&point| numbers[point as usize] = Some(0));
        let mut kept = 0;
        for (old, number) in numbers.iter_mut().enumerate().filter(|(_, number)| number.is_some()) {
            (self.points[kept], *number) = (self.points[old], Some(kept as u32));
            kept += 1;
        }
        self.points.truncate(kept);
        self.corners.iter_mut().for_each(|point| *point = numbers[*point as usize].unwrap_or(0));
    }

    /// Points every corner at the first point that is within about a millionth of its own.
    pub(super) fn weld(&mut self) {
        let cell = |point: &Vec3| (*point * (1 << 20) as f32).round().as_ivec3().to_array();
        let mut sorted: Vec<([i32; 3], u32)> = self.points.iter().map(cell).zip(0..).collect();
        sorted.sort_unstable();
        let mut first = vec![0; sorted.len()];
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, point)| first[point as usize] = same[0].1);
        }
        self.corners.iter_mut().for_each(|point| *point = first[*point as usize]);
        for face in &mut self.faces {
            let (Range { start, end }, mut kept) = (face.range(), face.range().start + 1);
            for corner in start + 1..end {
                let point = self.corners[corner];
                let closes = corner + 1 == end && point == self.corners[start];
                if point != self.corners[kept - 1] && !closes {
                    self.corners[kept] = point;
                    if face.is_textured {
                        self.uv[kept] = self.uv[corner];
                    }
                    kept += 1;
                }
            }
            // A face that welding has flattened is nothing, rather than a stray line.
            face.corners.end =
                if kept - start < 3 && end - start >= 3 { start } else { kept } as u32;
        }
        self.faces.retain(|face| !face.corners.is_empty());
    }
}
