//! How the lines look. Depth cueing: nearer ends are brighter, which tells the eye which way the
//! cube is turning.

use anyhow::Result;
use glam::{Vec2, Vec3};
use mode13h::draw;
use mode13h::effect::Setup;
use mode13h::vga::{Page, Palette, Ramp, Shades};

use super::PALETTE;
use super::lesson::STROKES;
use crate::shared::glow;
use crate::shared::options::ACCENT;

const WIRE: Shades = Shades::new(1, 32);
pub const ECHOES: Shades = WIRE.then(32);

/// A shape with no more edges than this has thick ones, and glints on its corners.
const MAX_BOLD_EDGES: usize = 60;
/// These are shares of the shape's radius.
const BEAM: f32 = 0.034;
const GLINT: f32 = 0.15;
/// No line has a smaller radius than this, in pixels.
const MIN_RADIUS: f32 = 0.95;

#[derive(Clone, Copy)]
pub enum Strokes {
    Corners,
    Lines,
    Beams,
}

pub struct Wires {
    strokes: Strokes,
    wire: Ramp,
    echoes: Ramp,
    is_bold: bool,
}

pub struct WirePen {
    strokes: Strokes,
    shades: Shades,
    light: f32,
    radius: f32,
    glint: f32,
}

impl Wires {
    pub fn new(setup: &Setup, edges: usize) -> Result<Self> {
        Ok(Self {
            strokes: setup.get(&STROKES)?,
            wire: setup.get(&PALETTE)?,
            echoes: setup.get(&ACCENT)?,
            is_bold: edges <= MAX_BOLD_EDGES,
        })
    }

    pub fn set_colors(&self, palette: &mut Palette) {
        palette.ramp(WIRE, &self.wire);
        palette.ramp(ECHOES, &self.echoes);
    }

    /// The pen for an echo of some `age`, when the shape's radius is `scale` pixels.
    pub fn pen(&self, age: f32, scale: f32, beat: f32) -> WirePen {
        let scale = if self.is_bold { scale } else { 0.0 };
        if age > 0.0 {
            let radius = (0.4 * BEAM * scale).max(MIN_RADIUS);
            return WirePen {
                strokes: self.strokes,
                shades: ECHOES,
                light: 0.62 + 0.5 * age,
                radius,
                glint: 0.0,
            };
        }
        let glint = GLINT * scale * (1.0 + 0.5 * beat);
        WirePen {
            strokes: self.strokes,
            shades: WIRE,
            light: 1.0,
            radius: (BEAM * scale).max(MIN_RADIUS),
            glint,
        }
    }
}

impl WirePen {
    /// An end's `nearness` runs from -1 at the back of the shape to 1 at the front.
    pub fn draw(&self, page: &mut Page, ends: [Vec2; 2], nearness: [f32; 2]) {
        match self.strokes {
            Strokes::Corners => ends.iter().for_each(|&end| glow::dot(page, end, 4.0, WIRE, 1.0)),
            Strokes::Lines => draw::line(page, ends[0], ends[1], WIRE.at(0.8)),
            Strokes::Beams => self.draw_beam(page, ends, nearness),
        }
    }

    fn draw_beam(&self, page: &mut Page, ends: [Vec2; 2], nearness: [f32; 2]) {
        let lights = nearness.map(|nearness| self.light_at(nearness));
        let radius = self.radius * (1.0 + 0.2 * (nearness[0] + nearness[1]));
        glow::beam(page, ends, radius.max(MIN_RADIUS), self.shades, lights);
    }

    /// Puts a glint on a corner, if the pen has any.
    pub fn draw_glint(&self, page: &mut Page, at: Vec2, nearness: f32) {
        if self.glint > 0.0 && matches!(self.strokes, Strokes::Beams) {
            let reach = self.glint * (1.0 + 0.5 * nearness);
            glow::star(page, at, reach, self.shades, self.light_at(nearness));
        }
    }

    fn light_at(&self, nearness: f32) -> f32 {
        self.light * (0.76 + 0.32 * nearness)
    }
}

/// The vertices that get glints, each once. A dense shape has none.
pub fn glinting(edges: &[[Vec3; 2]]) -> Vec<Vec3> {
    let mut vertices = Vec::new();
    for &end in edges.as_flattened().iter().filter(|_| edges.len() <= MAX_BOLD_EDGES) {
        if !vertices.contains(&end) {
            vertices.push(end);
        }
    }
    vertices
}
