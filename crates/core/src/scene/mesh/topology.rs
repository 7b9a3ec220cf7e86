//! Winding order: which faces enclose a volume, and which side of each is out.
//!
//! Two faces that agree about their outside run along their shared edge in opposite directions.
//! That settles a whole connected piece but for one choice, which the sign of its volume makes.

use super::MeshBuilder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Outward,
    Inward,
    /// The face is part of an open surface.
    Both,
    /// The face is part of an open surface, and is wound against its neighbours.
    BothReversed,
}

pub(super) struct Topology {
    /// There is one for each face.
    pub sides: Vec<Side>,
    pub edges: Vec<[u32; 2]>,
}

/// One face's use of an edge.
#[derive(Clone, Copy)]
struct HalfEdge {
    /// The lower point comes first.
    ends: [u32; 2],
    /// This is twice the face's number, plus 1 if it runs from the lower point.
    face_and_direction: u32,
}

impl Topology {
    pub fn of(shape: &MeshBuilder) -> Self {
        let is_surface = |face: usize| {
            let face = &shape.faces[face];
            shape.corners(face).len() > 2 && !face.surface.is_decal
        };
        let mut pieces = UnionFind::new(shape.faces.len());
        // The inside of a solid shows through its glass and its holes.
        let opens = |face: usize| !is_surface(face) || !shape.is_opaque(&shape.faces[face]);
        let mut is_open: Vec<bool> = (0..shape.faces.len()).map(opens).collect();
        let mut edges = Vec::new();
        let mut users = Vec::new();
        for half_edges in sorted_half_edges(shape).chunk_by(|a, b| a.ends == b.ends) {
            edges.push(half_edges[0].ends);
            users.clear();
            users.extend(
                half_edges
                    .iter()
                    .map(|u| (u.face_and_direction as usize / 2, u.face_and_direction % 2)),
            );
            users.retain(|&(face, _)| is_surface(face));
            let is_sound = matches!(users[..], [a, b] if pieces.join(a.0, b.0, a.1 == b.1));
            if !is_sound {
                users.iter().for_each(|&(face, _)| is_open[face] = true);
            }
        }

        let mut volumes = vec![0.0; shape.faces.len()];
        for (number, face) in shape.faces.iter().enumerate() {
            let (root, is_reversed) = pieces.find(number);
            is_open[root] |= is_open[number];
            let corners = shape.corners(face);
            let at = |point: u32| shape.points[point as usize].as_dvec3();
            let cone = |pair: &[u32]| at(corners[0]).dot(at(pair[0]).cross(at(pair[1])));
            let volume: f64 = corners[1..].windows(2).map(cone).sum();
            volumes[root] += if is_reversed { -volume } else { volume };
        }
        let side = |face| match pieces.find(face) {
            (root, false) if is_open[root] => Side::Both,
            (root, true) if is_open[root] => Side::BothReversed,
            (root, is_reversed) if is_reversed == (volumes[root] < 0.0) => Side::Outward,
            _ => Side::Inward,
        };
        Self { sides: (0..shape.faces.len()).map(side).collect(), edges }
    }
}

fn sorted_half_edges(shape: &MeshBuilder) -> Vec<HalfEdge> {
    let mut half_edges =
        Vec::with_capacity(shape.faces.iter().map(|f| shape.corners(f).len()).sum());
    for (number, face) in (0..).zip(&shape.faces) {
        let corners = shape.corners(face);
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| a != b);
        half_edges.extend(sides.map(|(&from, &to)| HalfEdge {
            ends: [from.min(to), from.max(to)],
            face_and_direction: number * 2 + u32::from(from < to),
        }));
    }
    half_edges.sort_unstable_by_key(|HalfEdge { ends, .. }| {
        u64::from(ends[0]) << 32 | u64::from(ends[1])
    });
    half_edges
}

/// Union-find over faces: each has a parent, and is wound either with it or against it.
struct UnionFind(Vec<(u32, bool)>);

impl UnionFind {
    fn new(faces: usize) -> Self {
        Self((0..faces as u32).map(|face| (face, false)).collect())
    }

    /// A face's root, and whether it is wound against that.
    fn find(&mut self, mut face: usize) -> (usize, bool) {
        let mut is_reversed = false;
        while self.0[face].0 as usize != face {
            let (parent, against_parent) = self.0[face];
            let (grandparent, parent_against) = self.0[parent as usize];
            self.0[face] = (grandparent, against_parent ^ parent_against);
            is_reversed ^= against_parent ^ parent_against;
            face = grandparent as usize;
        }
        (face, is_reversed)
    }

    /// Puts two faces in one piece. Gives false if that contradicts what is known, as on a Möbius
    /// strip.
    fn join(&mut self, a: usize, b: usize, are_opposed: bool) -> bool {
        let ((a, a_reversed), (b, b_reversed)) = (self.find(a), self.find(b));
        let is_reversed = a_reversed ^ b_reversed ^ are_opposed;
        if a != b {
            self.0[a.max(b)] = (a.min(b) as u32, is_reversed);
        }
        a != b || !is_reversed
    }
}
