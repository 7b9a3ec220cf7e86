//! Ready-made solids, each centred on the origin with a radius of 1.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Mesh, MeshBuilder};
use crate::math::{smoothstep, wave};

type Named = (&'static str, fn() -> Mesh);

/// Every shape, with its name.
pub const ALL: &[Named] = &[
    ("cube", cube),
    ("pyramid", pyramid),
    ("cone", cone),
    ("sphere", sphere),
    ("asteroid", asteroid),
    ("torus", torus),
    ("knot", knot),
];

/// The shape that the `model` option knows by this name, which is that of its function here.
pub fn named(name: &str) -> Option<Mesh> {
    ALL.iter().find(|shape| shape.0 == name).map(|shape| shape.1())
}

/// A cube of six squares.
pub fn cube() -> Mesh {
    let corner = |bits: u32| vec3((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2) as f32);
    let faces: [&[u32]; 6] =
        [&[2, 3, 1, 0], &[3, 7, 5, 1], &[7, 6, 4, 5], &[6, 2, 0, 4], &[6, 7, 3, 2], &[0, 1, 5, 4]];
    polyhedron((0..8).map(corner), faces)
}

/// A pyramid of four triangles on a square.
pub fn pyramid() -> Mesh {
    let base = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| vec3(x, 0.0, z));
    let faces: [&[u32]; 5] = [&[4, 1, 0], &[4, 2, 1], &[4, 3, 2], &[4, 0, 3], &[0, 1, 2, 3]];
    polyhedron(base.into_iter().chain([Vec3::Y * 1.7]), faces)
}

/// A cone, point up.
pub fn cone() -> Mesh {
    const PROFILE: [Vec2; 5] =
        [vec2(0.0, 2.0), vec2(0.1, 1.8), vec2(0.5, 1.0), vec2(1.0, 0.0), Vec2::ZERO];
    let profile = |v: f32| PROFILE[(v * 4.0) as usize];
    surface(20, 4, vec2(3.0, 2.0), |uv| lathe(uv.x, profile(uv.y)))
}

/// A globe of 96 faces.
pub fn sphere() -> Mesh {
    surface(12, 8, vec2(4.0, 2.0), globe)
}

/// A lumpy, cratered rock.
pub fn asteroid() -> Mesh {
    /// Where each is, and how deep; a negative depth makes a hill.
    const DENTS: [(Vec3, f32); 8] = [
        (vec3(0.2, 0.5, -0.8), 0.30),
        (vec3(-0.9, 0.1, -0.3), -0.22),
        (vec3(0.7, -0.6, -0.3), 0.22),
        (vec3(-0.4, -0.7, 0.5), 0.28),
        (vec3(0.7, 0.5, 0.4), -0.25),
        (vec3(-0.4, 0.7, 0.6), 0.20),
        (vec3(0.3, -0.3, 0.9), -0.15),
        (vec3(-0.3, -0.6, -0.7), -0.18),
    ];
    surface(18, 12, vec2(4.0, 2.0), |uv| {
        let at = globe(uv);
        let dent = |&(center, depth): &(Vec3, f32)| {
            depth * (1.0 - smoothstep(0.15, 0.7, at.distance(center.normalize())))
        };
        let rubble = 0.05 * wave(at.dot(vec3(3.1, 2.3, 4.7)).into(), 1.0);
        at * vec3(1.2, 0.9, 1.0) * (1.0 + rubble - DENTS.iter().map(dent).sum::<f32>())
    })
}

/// A ring doughnut, facing along z.
pub fn torus() -> Mesh {
    surface(32, 16, vec2(6.0, 2.0), |uv| {
        let section = circle(uv.y) * 0.45;
        (circle(uv.x) * (1.0 + section.x)).extend(section.y)
    })
}

/// A trefoil knot.
pub fn knot() -> Mesh {
    detailed_knot(96, 10)
}

/// A trefoil knot of `rings` times `sides` quads.
pub fn detailed_knot(rings: u32, sides: u32) -> Mesh {
    surface(rings, sides, vec2(12.0, 1.0), |uv| {
        // The knot winds round a torus, whose own normal gives the tube a frame with no seam.
        let turns = uv.x.fract();
        let (around, through) = (circle(2.0 * turns), circle(3.0 * turns));
        let out = (around * through.x).extend(through.y);
        let along = (around.perp() * 2.0 * (2.0 + through.x) - around * 3.0 * through.y)
            .extend(3.0 * through.x);
        let section = circle(uv.y) * 0.62;
        around.extend(0.0) * 2.0
            + out * (1.0 + section.x)
            + out.cross(along.normalize()) * section.y
    })
}

/// A grid of quads, bent into any shape: `place` maps each point of the unit square into space.
/// Seams and poles close up where points coincide. A texture fits in `repeats` times.
pub fn surface(columns: u32, rows: u32, repeats: Vec2, place: impl Fn(Vec2) -> Vec3) -> Mesh {
    let mut shape = MeshBuilder::default();
    let uv = |(x, y): (u32, u32)| vec2(x as f32 / columns as f32, y as f32 / rows as f32);
    for x in 0..=columns {
        for y in 0..=rows {
            shape.point(place(uv((x, y))));
            if x > 0 && y > 0 {
                let quad = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)];
                let corners = quad.map(|(x, y)| x * (rows + 1) + y);
                shape.textured_face(&corners, &quad.map(|corner| uv(corner) * repeats));
            }
        }
    }
    shape.build_fitted()
}

fn polyhedron<const N: usize>(points: impl Iterator<Item = Vec3>, faces: [&[u32]; N]) -> Mesh {
    let mut shape = MeshBuilder::default();
    for point in points {
        shape.point(point);
    }
    faces.iter().for_each(|corners| shape.face(corners));
    shape.build_fitted()
}

/// The point so many turns round the unit circle.
pub(super) fn circle(turns: f32) -> Vec2 {
    vec2(wave(f64::from(turns) + 0.25, 1.0), wave(turns.into(), 1.0))
}

/// A point of a profile, radius and height, turned about the y axis.
fn lathe(turns: f32, profile: Vec2) -> Vec3 {
    let around = circle(turns) * profile.x;
    vec3(around.x, profile.y, around.y)
}

fn globe(uv: Vec2) -> Vec3 {
    lathe(uv.x, circle(0.25 - uv.y / 2.0))
}
