//! Draws the rings: their dots, the outlines that they morph between, and the walls that hide them.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{Step, cos, ease, lerp, phase, smoothstep, spin, wave};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, Ramp, Screen, Shades, WIDTH};

use super::{DotRing, RINGS};
use crate::shared::glow;
use crate::shared::math::direction;

const PLAIN: Shades = Shades::new(1, 32);
const HOOPS: Shades = PLAIN.then(32);

/// Rings come in bands of this many. Each band starts with hoops in the second colour, and dims.
const BAND: f64 = 12.0;
const HOOPS_IN_BAND: f64 = 2.0;
/// A dot's radius is this share of its ring's.
const DOT_RADIUS: f32 = 0.03;
/// The side of the tunnel that lies this way is the brighter, by this much.
const SHEEN: Vec2 = vec2(0.08, 0.16);
/// A dot behind a bend keeps this much of its light.
const SEEN_THROUGH: f32 = 0.45;
/// An outline lasts for so many rings, and spends the last of them becoming the next.
const OUTLINE_RINGS: f64 = 60.0;
const MORPH_RINGS: f64 = 24.0;

pub struct Dots {
    spokes: Vec<Spoke>,
    plain: Ramp,
    hoops: Ramp,
}

impl Dots {
    pub fn new(count: usize, plain: Ramp, hoops: Ramp) -> Self {
        let spokes = (0..count).map(|dot| Spoke::at(TAU * dot as f32 / count as f32)).collect();
        Self { spokes, plain, hoops }
    }

    pub fn draw(
        &self,
        screen: &mut Screen,
        rings: &[DotRing],
        walls: &Walls,
        flown: f64,
        beat: f64,
    ) {
        screen.palette.ramp(PLAIN, &self.plain);
        screen.palette.ramp(HOOPS, &self.hoops);
        for (place, ring) in rings.iter().enumerate().rev() {
            let outline = Step::at(ring.number, OUTLINE_RINGS, MORPH_RINGS);
            let ((from, to), blend) = (outline.pair(OUTLINES.len()), ease(outline.blend()));
            let twist = 0.9 * wave(ring.number, 97.0) + spin(flown, 150.0);
            let turn = direction(twist);

            let is_hoop = ring.number % BAND < HOOPS_IN_BAND;
            let (shades, band) = if is_hoop {
                (HOOPS, 1.0)
            } else {
                (PLAIN, 1.05 - 0.45 * phase(ring.number, BAND))
            };
            let fog = (1.0 - 0.6 * ring.depth) * smoothstep(1.0, 0.8, ring.depth);
            let light = band * fog + 0.3 * flare(ring, beat);
            let radius = ring.radius * if is_hoop { 1.3 * DOT_RADIUS } else { DOT_RADIUS };
            // Level of detail: a far ring has fewer pixels than dots.
            let stride = if ring.radius * TAU < 1.6 * self.spokes.len() as f32 { 2 } else { 1 };

            for Spoke { direction, reach } in self.spokes.iter().step_by(stride) {
                let out = turn.rotate(*direction);
                let reach = ring.radius * lerp(reach[from], reach[to], blend);
                let at = ring.center + out * reach * vec2(1.0, 1.0 / PIXEL_ASPECT);
                let seen = if walls.occludes(place, at.x as i32, at.y as i32) {
                    SEEN_THROUGH
                } else {
                    1.0
                };
                glow::dot(&mut screen.page, at, radius, shades, (light + out.dot(SHEEN)) * seen);
            }
        }
    }
}

/// On every other beat a flare sets off down the tunnel. This is how much of it is at a ring.
fn flare(ring: &DotRing, beat: f64) -> f32 {
    const LENGTH: f32 = 0.08;
    let front = lerp(-LENGTH, 1.0, phase(beat, 2.0));
    smoothstep(LENGTH, 0.0, (ring.depth - front).abs()) * (1.0 - ring.depth)
}

/// A ring with so many lobes, which are so deep.
#[derive(Clone, Copy)]
struct Lobes {
    count: f32,
    depth: f32,
}

/// The shapes that the tunnel takes in turn.
const OUTLINES: [Lobes; 4] = [
    Lobes { count: 3.0, depth: 0.0 },
    Lobes { count: 4.0, depth: 0.07 },
    Lobes { count: 3.0, depth: 0.0 },
    Lobes { count: 6.0, depth: 0.06 },
];

/// One dot of a ring.
struct Spoke {
    direction: Vec2,
    /// How far out it is in each of the outlines, in radii.
    reach: [f32; OUTLINES.len()],
}

impl Spoke {
    fn at(angle: f32) -> Self {
        let reach = |Lobes { count, depth }| 0.97 - depth * (1.0 + cos(count * angle));
        Self { direction: direction(angle), reach: OUTLINES.map(reach) }
    }
}

const WALLS: Shades = HOOPS.then(RINGS + 1);
/// The wall is black near and far, and gets this far up its ramp between.
const HAZE: f32 = 0.36;

/// Occlusion by a span buffer, which hides the dots behind a bend.
///
/// A ring can be seen only through all the nearer ones, so going from near to far, each screen row
/// keeps the span that is still open. What a ring shuts off is marked with its place. With a colour
/// for each place, that page of marks is also the wall.
pub struct Walls {
    marks: Page,
    /// They show only when the effect is the bottom layer.
    ramp: Option<Ramp>,
}

impl Walls {
    pub fn new(ramp: Option<Ramp>) -> Self {
        Self { marks: Page::default(), ramp }
    }

    /// One past the highest index in use.
    pub fn end(&self) -> usize {
        if self.ramp.is_some() { WALLS.end() } else { HOOPS.end() }
    }

    /// Whether a nearer ring's wall is in front of the ring in some `place`, at this pixel.
    fn occludes(&self, place: usize, x: i32, y: i32) -> bool {
        self.marks.get(x, y).is_some_and(|mark| mark < WALLS.nth(place))
    }

    pub fn draw(&mut self, screen: &mut Screen, rings: &[DotRing], beat: f64) {
        self.mark(rings);
        let Some(ramp) = &self.ramp else { return };
        screen.page.copy_from(&self.marks);
        for (index, ring) in WALLS.indices().zip(rings) {
            let haze = smoothstep(0.0, 0.4, ring.depth) * smoothstep(1.0, 0.4, ring.depth);
            screen.palette[index] = ramp.at(HAZE * haze + 0.14 * flare(ring, beat));
        }
        screen.palette[WALLS.last()] = ramp.at(0.0);
    }

    fn mark(&mut self, rings: &[DotRing]) {
        for (y, row) in (0..HEIGHT).zip(self.marks.rows_mut()) {
            let (mut open, mut wall) = (0..WIDTH, WALLS.first());
            for ring in rings {
                let down = (y as f32 - ring.center.y) * PIXEL_ASPECT;
                let half = (ring.radius * ring.radius - down * down).max(0.0).sqrt();
                let edge = |x: f32| (x as i32).clamp(open.start as i32, open.end as i32) as usize;
                let (left, right) = (edge(ring.center.x - half), edge(ring.center.x + half));
                if left == right {
                    break;
                }
                row[open.start..left].fill(wall);
                row[right..open.end].fill(wall);
                (open, wall) = (left..right, wall + 1);
            }
            row[open].fill(wall);
        }
    }
}
