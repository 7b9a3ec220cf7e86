//! Flat shapes that spin and turn into each other.
//!
//! A polygon is filled a row at a time, between the places where its edges cross that row, which
//! works for stars and gears as well as for triangles. Two polygons can morph if they have equally
//! many corners, so every shape here has 120: a triangle simply has 39 more along each side, which
//! don't show until they start to move.

mod lesson;
mod nest;
mod scenery;

use anyhow::Result;
use glam::Vec2;
use lesson::{STAGE, STEPS, Stage};
use mode13h::draw::Span;
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::vga::{Page, Screen};
use scenery::{Background, Viewport};

use crate::shared::dials::PlacementDials;
use crate::shared::options::{SCENERY, SIZE, SPEED, X, Y};

/// Scanline fill: where the edges cross row `y`, from left to right:
///
///   x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
fn crossings(corners: &[Vec2], y: f32) -> Vec<f32> {
    let mut crossings = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        // An edge has its upper end but not its lower, so a row through a corner counts it once.
        if (from.y <= y) != (to.y <= y) {
            crossings.push(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
        }
    }
    crossings.sort_by(f32::total_cmp);
    crossings
}

/// The even-odd rule: a row goes into the shape at its first crossing, out at its second, in at its
/// third, and so on.
///
/// The show uses `draw::fill_polygon`, which is faster: it tries only the edges that reach the row.
fn fill_row(page: &mut Page, corners: &[Vec2], y: i32, index: u8) {
    for [enters, leaves] in crossings(corners, y as f32).as_chunks().0 {
        if let Some(span) = Span::clipped(y, enters.ceil() as i32..leaves.ceil() as i32) {
            span.pixels(page).fill(index);
        }
    }
}

/// Every shape has this many corners. It divides evenly among the sides of each.
const CORNERS: usize = 120;
type Corners = [Vec2; CORNERS];

/// Vertex morphing: each corner slides straight to its partner, and the shape is then turned, sized
/// and placed:
///
///   corner = center + radii * rotate(mix(from, to, blend), turn)
fn morph([from, to]: [&Corners; 2], blend: f32, turn: Vec2, radii: Vec2, center: Vec2) -> Corners {
    std::array::from_fn(|corner| center + turn.rotate(from[corner].lerp(to[corner], blend)) * radii)
}

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The shapes' colours");

pub const EFFECT: Definition = Definition::new::<FilledPolygons>(
    "filled-polygons",
    "Bold flat shapes that spin and morph, with rings and moons",
)
.with_options(&[&SPEED, &PALETTE, &SCENERY.with_default("ocean"), &X, &Y, &SIZE])
.with_step_options(&[&STAGE])
.with_steps(STEPS);

struct FilledPolygons {
    nests: nest::Nests,
    background: Background,
    placement: PlacementDials,
    speed: Dial,
    stage: Stage,
}

impl Effect for FilledPolygons {
    fn new(setup: &Setup) -> Result<Self> {
        let (stage, placement, speed) =
            (setup.get(&STAGE)?, PlacementDials::new(setup)?, setup.dial(&SPEED)?);
        Ok(Self {
            nests: nest::Nests::new(),
            background: Background::new(setup, stage)?,
            placement,
            speed,
            stage,
        })
    }

    fn color_count(&self) -> usize {
        self.background.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, viewport) =
            (self.speed.integral(clock), Viewport::from(self.placement.at(clock)));
        self.background.draw(screen, time);
        let (page, beat) = (&mut screen.page, clock.pulse(1.0));
        if self.stage < Stage::Nested {
            return lesson::draw(page, self.stage, &self.nests, &viewport, time);
        }
        if self.stage == Stage::Whole {
            viewport.draw_rings(page, time);
            self.nests.draw_moons(page, &viewport, time, beat);
        }
        self.nests.draw_middle(page, &viewport, time, beat);
    }
}
