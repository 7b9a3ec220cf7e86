//! Triangulation: a fan where that is right, ear clipping for a concave face, and a sweep line for a
//! face of very many corners.

use std::cmp::Ordering;

use earcut::Earcut;
use glam::{Vec2, Vec3, vec2};

/// Ear clipping forgives a sloppy outline, but its time grows with the square of the corners.
const MAX_FOR_EAR_CLIPPING: usize = 500;

const TRIANGLE_UV: [Vec2; 3] = [vec2(0.5, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
const QUAD_UV: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];

/// A triangulator holds scratch space, and the result for the last face.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    /// The corners laid flat, within the unit square.
    flat: Vec<Vec2>,
    indices: Vec<usize>,
}

impl Triangulator {
    /// Cuts a face of three corners or more.
    pub fn triangulate(&mut self, corners: impl ExactSizeIterator<Item = Vec3> + Clone) {
        let count = corners.len();
        self.indices.clear();
        self.flat.clear();
        if count > 3 {
            self.flatten(corners);
        }
        let flat = &self.flat;
        let turn = |a: usize, b: usize, c: usize| (flat[b] - flat[a]).perp_dot(flat[c] - flat[a]);
        let fan = (2..count).flat_map(|last| [0, last - 1, last]);
        // A fan is right if none of its triangles is turned over.
        let slack = if count > MAX_FOR_EAR_CLIPPING { 0.0 } else { -1e-6 };
        if count == 3 || !(2..count).any(|last| turn(0, last - 1, last) < slack) {
            return self.indices.extend(fan);
        }
        if count <= MAX_FOR_EAR_CLIPPING {
            let corners = flat.iter().map(|corner| corner.as_dvec2().to_array());
            self.earcut.earcut(corners, &[], &mut self.indices);
        } else if let Some(triangles) = sweep_line(flat) {
            self.indices.extend(triangles.as_flattened());
        } else {
            // An outline that crosses itself has no inside to keep to.
            self.indices.extend(fan);
        }
        // Corners in the face's own order go round the same way as it does.
        self.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.sort_unstable());
    }

    /// The triangles' corners are places in the face's list of corners.
    pub fn triangles(&self) -> &[[usize; 3]] {
        self.indices.as_chunks().0
    }

    /// Coordinates that spread a whole texture over the face.
    pub fn uv(&self) -> &[Vec2] {
        match self.flat.len() {
            0 => &TRIANGLE_UV,
            4 => &QUAD_UV,
            _ => &self.flat,
        }
    }

    fn flatten(&mut self, corners: impl Iterator<Item = Vec3> + Clone) {
        let first = corners.clone().next().unwrap_or_default();
        let corners = corners.map(|corner| corner - first);
        let areas = corners.clone().zip(corners.clone().skip(1)).map(|(a, b)| a.cross(b));
        let normal = areas.sum::<Vec3>().normalize_or(Vec3::Z);
        let right = normal.cross(Vec3::Y).normalize_or(Vec3::X);
        let down = normal.cross(right);
        self.flat.extend(corners.map(|corner| vec2(corner.dot(right), corner.dot(down))));
        let low = self.flat.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let size = self.flat.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max) - low;
        for corner in &mut self.flat {
            *corner = Some((*corner - low) / size).filter(|uv| uv.is_finite()).unwrap_or_default();
        }
    }
}

/// Corners that coincide can put a strip this many places from where a search expects it.
const SLACK: usize = 4;

/// Sweep-line triangulation, in one pass from the bottom to the top.
///
/// The line crosses the face in separate strips, each between a left side and a right side. Below
/// the line a strip is already cut, up to a frontier: a chain of corners from one side to the other.
/// Each new corner joins a frontier, and cuts off every triangle of it that it can see.
///
/// The corners go round anticlockwise, with y up. There is no answer if the sides cross.
fn sweep_line(corners: &[Vec2]) -> Option<Vec<[usize; 3]>> {
    let mut sweep = Sweep { corners, strips: Vec::new(), nodes: Vec::new(), triangles: Vec::new() };
    let mut order: Vec<usize> = (0..corners.len()).collect();
    order.sort_unstable_by(|&a, &b| {
        sweep.height_order(a, b).then_with(|| sweep.kind(a).cmp(&sweep.kind(b)))
    });
    order.into_iter().try_for_each(|corner| sweep.visit(corner))?;
    sweep.strips.is_empty().then_some(sweep.triangles)
}

/// What a corner does to the strips. Corners that coincide are taken in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum VertexKind {
    Close,
    Merge,
    LeftSide,
    RightSide,
    Split,
    Open,
}

/// Its fields are places in [`Sweep::nodes`], in 32 bits so that strips are quick to shift.
#[derive(Clone, Copy)]
struct Strip {
    left: u32,
    right: u32,
    newest: u32,
}

/// A node is a corner in a frontier. One at either end has only one neighbour that counts.
#[derive(Clone, Copy)]
struct Node {
    corner: usize,
    left: u32,
    right: u32,
}

struct Sweep<'a> {
    corners: &'a [Vec2],
    /// They are in order from left to right.
    strips: Vec<Strip>,
    nodes: Vec<Node>,
    triangles: Vec<[usize; 3]>,
}

impl Sweep<'_> {
    fn visit(&mut self, corner: usize) -> Option<()> {
        match self.kind(corner) {
            VertexKind::Open => {
                let (place, node) = (self.strips_left_of(corner), self.add_node(corner));
                self.strips.insert(place, Strip { left: node, right: node, newest: node });
            }
            VertexKind::Split => self.split(corner)?,
            VertexKind::LeftSide => self.extend_left(self.strip_on_right(corner)?, corner),
            VertexKind::RightSide => self.extend_right(self.strip_on_left(corner)?, corner),
            VertexKind::Close => {
                let place = self.strip_on_left(corner)?;
                self.extend_right(place, corner);
                self.strips.remove(place);
            }
            VertexKind::Merge => self.merge(corner)?,
        }
        Some(())
    }

    /// The corner is joined to the newest one below it, which both halves then have.
    fn split(&mut self, corner: usize) -> Option<()> {
        let place = self.strips_left_of(corner).checked_sub(1)?;
        let Strip { right, newest, .. } = self.strips[place];
        let twin = self.add_node(self.node(newest).corner);
        if right != newest {
            self.join(twin, self.node(newest).right);
        }
        let right = if right == newest { twin } else { right };
        self.strips[place].right = newest;
        self.strips.insert(place + 1, Strip { left: twin, right, newest: twin });
        self.extend_right(place, corner);
        self.extend_left(place + 1, corner);
        Some(())
    }

    fn merge(&mut self, corner: usize) -> Option<()> {
        let (left, right) = (self.strip_on_left(corner)?, self.strip_on_right(corner)?);
        self.extend_right(left, corner);
        self.extend_left(right, corner);
        self.join(self.strips[left].right, self.node(self.strips[right].left).right);
        self.strips[left].right = self.strips[right].right;
        self.strips.remove(right);
        Some(())
    }

    fn extend_right(&mut self, place: usize, corner: usize) {
        let mut end = self.strips[place].right;
        while end != self.strips[place].left {
            let last = self.node(end);
            if !self.cut([self.node(last.left).corner, last.corner, corner]) {
                break;
            }
            end = last.left;
        }
        let node = self.add_node(corner);
        self.join(end, node);
        self.strips[place] = Strip { right: node, newest: node, ..self.strips[place] };
    }

    fn extend_left(&mut self, place: usize, corner: usize) {
        let mut end = self.strips[place].left;
        while end != self.strips[place].right {
            let first = self.node(end);
            if !self.cut([corner, first.corner, self.node(first.right).corner]) {
                break;
            }
            end = first.right;
        }
        let node = self.add_node(corner);
        self.join(node, end);
        self.strips[place] = Strip { left: node, newest: node, ..self.strips[place] };
    }

    /// Adds a triangle if it lies inside the face, and says whether it did.
    fn cut(&mut self, triangle: [usize; 3]) -> bool {
        let is_inside = self.turn(triangle) > 0.0;
        self.triangles.extend(is_inside.then_some(triangle));
        is_inside
    }

    /// How many strips have their left side to the left of a corner.
    fn strips_left_of(&self, corner: usize) -> usize {
        self.strips.partition_point(|strip| {
            let foot = self.node(strip.left).corner;
            let side = |corner| self.turn([foot, self.before(foot), corner]);
            // A corner that is right on the side goes by where its own side leads.
            side(corner) < 0.0 || (side(corner) == 0.0 && side(self.before(corner)) < 0.0)
        })
    }

    /// The strip whose right side ends at a corner.
    fn strip_on_left(&self, corner: usize) -> Option<usize> {
        self.strip_near(corner, |strip| self.node(strip.right).corner == self.before(corner))
    }

    /// The strip whose left side ends at a corner.
    fn strip_on_right(&self, corner: usize) -> Option<usize> {
        self.strip_near(corner, |strip| self.node(strip.left).corner == self.after(corner))
    }

    fn strip_near(&self, corner: usize, is_it: impl Fn(Strip) -> bool) -> Option<usize> {
        let expected = self.strips_left_of(corner);
        let near = expected.saturating_sub(SLACK)..self.strips.len().min(expected + SLACK);
        near.into_iter().find(|&place| is_it(self.strips[place]))
    }

    fn kind(&self, corner: usize) -> VertexKind {
        let (before, after) = (self.before(corner), self.after(corner));
        let is_below = |other: usize| self.height_order(other, corner).is_lt();
        let is_convex = self.turn([before, corner, after]) > 0.0;
        match (is_below(before), is_below(after)) {
            (true, false) => VertexKind::RightSide,
            (false, true) => VertexKind::LeftSide,
            (true, true) if is_convex => VertexKind::Close,
            (true, true) => VertexKind::Merge,
            (false, false) if is_convex => VertexKind::Open,
            (false, false) => VertexKind::Split,
        }
    }

    /// Of corners that are level, the one to the left counts as lower.
    fn height_order(&self, a: usize, b: usize) -> Ordering {
        let [a, b] = [a, b].map(|corner| self.corners[corner]);
        a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))
    }

    /// Twice a triangle's area, which is positive if it goes round anticlockwise.
    fn turn(&self, triangle: [usize; 3]) -> f64 {
        let [a, b, c] = triangle.map(|corner| self.corners[corner].as_dvec2());
        (b - a).perp_dot(c - a)
    }

    fn before(&self, corner: usize) -> usize {
        (corner + self.corners.len() - 1) % self.corners.len()
    }

    fn after(&self, corner: usize) -> usize {
        (corner + 1) % self.corners.len()
    }

    fn node(&self, place: u32) -> Node {
        self.nodes[place as usize]
    }

    fn add_node(&mut self, corner: usize) -> u32 {
        let place = self.nodes.len() as u32;
        self.nodes.push(Node { corner, left: place, right: place });
        place
    }

    fn join(&mut self, left: u32, right: u32) {
        self.nodes[left as usize].right = right;
        self.nodes[right as usize].left = left;
    }
}
