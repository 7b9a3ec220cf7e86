//! Mesh decimation: a model cut down to as many points and lines as the eye can follow.
//!
//! Keeping every tenth edge would leave loose dashes. Instead, by vertex clustering, all points
//! within one cell of a grid merge, and the edges between cells remain: a coarser net of the same
//! shape.

use std::collections::BTreeSet;

use glam::{UVec3, Vec3};
use mode13h::scene::Mesh;

/// The grids that are tried have so many cells across the model, from fine to coarse.
const GRIDS: [u32; 10] = [40, 28, 20, 16, 13, 11, 9, 7, 5, 3];

/// About `max` points of a mesh of radius 1, or all that it has if those are fewer.
pub fn points(mesh: &Mesh, max: usize) -> Vec<Vec3> {
    let mut points = mesh.points().to_vec();
    for grid in GRIDS {
        if points.len() > max {
            points = clustered(mesh, grid).into_iter().flatten().collect();
        }
    }
    points
}

/// Gives about `max` of a mesh's edges. If it has none, each point is a line of no length.
pub fn lines(mesh: &Mesh, max: usize) -> Vec<[Vec3; 2]> {
    let ends = || mesh.edges().iter().map(|edge| edge.map(|end| mesh.points()[end as usize]));
    let mut lines: Vec<_> = ends().take(max + 1).collect();
    for grid in GRIDS {
        if lines.len() > max {
            let cells = ends().map(|ends| ends.map(|end| cell(end, grid)));
            let mut links = BTreeSet::new();
            for [a, b] in cells.filter(|[a, b]| a != b) {
                if links.insert([a.min(b), a.max(b)]) && links.len() > max {
                    break;
                }
            }
            let middles = clustered(mesh, grid);
            lines =
                links.iter().map(|link| link.map(|end| middles[end].unwrap_or_default())).collect();
        }
    }
    if lines.is_empty() {
        points(mesh, max).into_iter().map(|dot| [dot; 2]).collect()
    } else {
        lines
    }
}

/// The mean of the points in each cell that has any.
fn clustered(mesh: &Mesh, grid: u32) -> Vec<Option<Vec3>> {
    let mut sums = vec![(Vec3::ZERO, 0u32); grid.pow(3) as usize];
    for &point in mesh.points() {
        let (sum, count) = &mut sums[cell(point, grid)];
        (*sum, *count) = (*sum + point, *count + 1);
    }
    sums.into_iter().map(|(sum, count)| (count > 0).then(|| sum / count as f32)).collect()
}

fn cell(point: Vec3, grid: u32) -> usize {
    let cell = ((point + 1.0) * (grid as f32 / 2.0)).as_uvec3().min(UVec3::splat(grid - 1));
    ((cell.z * grid + cell.y) * grid + cell.x) as usize
}

#[cfg(test)]
mod tests {
    use mode13h::scene::shapes;

    use super::*;

    #[test]
    fn only_dense_models_are_cut_down_and_they_keep_their_reach() {
        assert_eq!((points(&shapes::cube(), 8).len(), lines(&shapes::cube(), 12).len()), (8, 12));
        let knot = shapes::detailed_knot(500, 40);
        let (points, lines) = (points(&knot, 300), lines(&knot, 600));
        assert!((100..=300).contains(&points.len()) && (200..=600).contains(&lines.len()));
        assert!(lines.iter().any(|[from, _]| from.length() > 0.85));
        assert!(lines.iter().all(|[from, to]| from.distance(*to) < 0.6));
    }
}
