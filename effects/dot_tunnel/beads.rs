//! The dots of each ring, and how they are lit.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{Step, ease, lerp, phase, smoothstep, spin, wave};
use mode13h::vga::{PIXEL_ASPECT, Ramp, Screen, Shades};

use super::DotRing;
use super::outlines::{OUTLINES, Spoke};
use super::walls::Walls;
use crate::shared::glow;
use crate::shared::measures::direction;

const PLAIN: Shades = Shades::new(1, 32);
pub const HOOPS: Shades = PLAIN.then(32);

/// Rings come in bands of this many. Each band starts with hoops in the second colour, and dims.
const BAND: f64 = 12.0;
const HOOPS_IN_BAND: f64 = 2.0;
/// A dot's radius is this share of its ring's.
const BEAD: f32 = 0.03;
/// The side of the tunnel that lies this way is the brighter, by this much.
const SHEEN: Vec2 = vec2(0.08, 0.16);
/// A dot behind a bend keeps this much of its light.
const SEEN_THROUGH: f32 = 0.45;
/// An outline lasts for so many rings, and spends the last of them becoming the next.
const OUTLINE_RINGS: f64 = 60.0;
const MORPH_RINGS: f64 = 24.0;

pub struct Beads {
    spokes: Vec<Spoke>,
    plain: Ramp,
    hoops: Ramp,
}

impl Beads {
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
            let radius = ring.radius * if is_hoop { 1.3 * BEAD } else { BEAD };
            // A far ring has fewer pixels than dots.
            let stride = if ring.radius * TAU < 1.6 * self.spokes.len() as f32 { 2 } else { 1 };

            for Spoke { direction, reach } in self.spokes.iter().step_by(stride) {
                let out = turn.rotate(*direction);
                let reach = ring.radius * lerp(reach[from], reach[to], blend);
                let at = ring.center + out * reach * vec2(1.0, 1.0 / PIXEL_ASPECT);
                let seen =
                    if walls.hide(place, at.x as i32, at.y as i32) { SEEN_THROUGH } else { 1.0 };
                glow::dot(&mut screen.page, at, radius, shades, (light + out.dot(SHEEN)) * seen);
            }
        }
    }
}

/// On every other beat a flare sets off down the tunnel. This is how much of it is at a ring.
pub fn flare(ring: &DotRing, beat: f64) -> f32 {
    const LENGTH: f32 = 0.08;
    let front = lerp(-LENGTH, 1.0, phase(beat, 2.0));
    smoothstep(LENGTH, 0.0, (ring.depth - front).abs()) * (1.0 - ring.depth)
}
