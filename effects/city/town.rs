//! The town: a square of blocks that repeats without end, with its pavements and its traffic.

use anyhow::Result;
use glam::{IVec2, Vec3, ivec2, vec2, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::effect::Setup;
use mode13h::math::{Noise, lerp, phase, smoothstep};
use mode13h::vga::Shades;

use super::brush::Brush;
use super::buildings::{self, LOT};
use super::facades::Facades;
use super::inks::{self, CREAM, LEAF, PAVING, ROAD};
use super::masonry::{Face, Masonry, SQUARE, SUN, Surface};
use super::route::BLOCK;

const SIDE: i32 = 12;
/// North is up, and the lap starts at the lower left. A digit is a tower's height, `.` a park and
/// `!` the needle. `A` has an arch to its west and `B` a bridge; `a` and `b` have them to the south.
const PLAN: [&[u8; SIDE as usize]; SIDE as usize] = [
    b"473582639457",
    b"6.4735283.64",
    b"385649475836",
    b"5274b3b5.473",
    b"8463524.2695",
    b"35b7.63.5342",
    b"628462!.3751",
    b"4.53743.4263",
    b"A74825346.74",
    b"536.63527483",
    b"B8473546.355",
    b"4a2b5374628.",
];
/// Towers rise from the ground between these distances, so that none appears all at once.
const FARTHEST: f32 = 880.0;
const FULL_GROWN: f32 = 700.0;
/// Shadows, and then lamps, cars and road markings, are drawn only this near.
const SHADOW_RANGE: f32 = 520.0;
const DETAIL_RANGE: f32 = 330.0;
/// A car passes a block in this many seconds.
const CAR_SECONDS: f64 = 4.0;
const CAR_WAYS: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];

struct Block {
    masonry: Masonry,
    height: f32,
    is_park: bool,
}

impl Block {
    fn new(cell: IVec2, noise: Noise) -> Self {
        let luck = |question| noise.cell(cell.x + cell.y * SIDE, question);
        let letter = PLAN[(SIDE - 1 - cell.y) as usize][cell.x as usize];
        let mut masonry = Masonry::default();
        match letter {
            b'.' => buildings::park(&mut masonry, luck),
            b'!' => buildings::needle(&mut masonry),
            b'1'..=b'9' => {
                let height = lerp(26.0, 150.0, f32::from(letter - b'1') / 8.0);
                buildings::tower(&mut masonry, height, luck);
            }
            _ => buildings::tower(&mut masonry, 90.0, luck),
        }
        let toward = if letter.is_ascii_uppercase() { Vec3::NEG_X } else { Vec3::NEG_Z };
        match letter.to_ascii_uppercase() {
            b'A' => buildings::arch(&mut masonry, toward),
            b'B' => buildings::bridge(&mut masonry, toward),
            _ => {}
        }
        let height = masonry.faces.iter().map(|face| face.corners[1].y).fold(0.0, f32::max);
        Self { masonry, height, is_park: matches!(letter, b'.' | b'!') }
    }
}

/// A block where it stands.
struct Site<'a> {
    block: &'a Block,
    center: Vec3,
    distance: f32,
}

pub struct Town {
    blocks: Vec<Block>,
    /// These are the steps from the camera's block to all that it can see, nearest first.
    steps: Vec<IVec2>,
    lamps: Masonry,
    cars: [Masonry; CAR_WAYS.len()],
    facades: Facades,
    fog: Table,
    shadow: Table,
}

impl Town {
    /// `fog` gives the slot for a level of fog and a texel.
    pub fn new(setup: &Setup, fog: Table) -> Result<Self> {
        let square = |side: i32| (0..side * side).map(move |at| ivec2(at % side, at / side));
        let reach = (FARTHEST / BLOCK) as i32 + 1;
        let mut steps: Vec<_> = square(2 * reach + 1).map(|cell| cell - reach).collect();
        steps.sort_by_key(|step| step.length_squared());
        let mut lamps = Masonry::default();
        buildings::street_lamps(&mut lamps);
        Ok(Self {
            blocks: square(SIDE).map(|cell| Block::new(cell, setup.noise())).collect(),
            steps,
            lamps,
            cars: CAR_WAYS.map(buildings::car),
            facades: Facades::new(setup)?,
            fog,
            shadow: inks::shadow_table(),
        })
    }

    fn sites(&self, eye: Vec3, range: f32) -> impl Iterator<Item = Site<'_>> {
        let home = (vec2(eye.x, eye.z) / BLOCK).floor().as_ivec2();
        let sites = self.steps.iter().map(move |&step| {
            let (at, cell) =
                ((home + step).as_vec2(), (home + step).rem_euclid(IVec2::splat(SIDE)));
            let center = vec3(at.x + 0.5, 0.0, at.y + 0.5) * BLOCK;
            let block = &self.blocks[(cell.x + cell.y * SIDE) as usize];
            Site { block, center, distance: center.distance(eye.with_y(0.0)) }
        });
        sites.filter(move |site| site.distance < range)
    }

    /// Paints the whole page with the ground, in clear inks.
    pub fn draw_ground(&self, brush: &mut Brush) {
        brush.page.clear(ROAD.first());
        for Site { block, center, distance } in self.sites(brush.eye.at, FULL_GROWN) {
            if !brush.sees(center, BLOCK * 0.75) {
                continue;
            }
            let mut patch = |at: Vec3, radii: Vec3, ink: Shades| {
                let corner = |n: usize| center + at + vec3(SQUARE[n].x, 0.0, SQUARE[n].y) * radii;
                brush.flat(&[0, 1, 2, 3].map(corner), &Paint::color(ink.first()));
            };
            patch(Vec3::ZERO, Vec3::splat(LOT + 7.0), PAVING);
            if block.is_park {
                patch(Vec3::ZERO, Vec3::splat(LOT + 2.0), LEAF);
            }
            let ways = [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)];
            for (along, across) in ways.into_iter().filter(|_| distance < DETAIL_RANGE) {
                let street = across * BLOCK / 2.0;
                for dash in [-16.0, 0.0, 16.0] {
                    patch(street + along * dash, along * 4.0 + across * 0.5, CREAM);
                }
                for stripe in -3..=3 {
                    let at = street + along * 30.0 + across * 4.0 * stripe as f32;
                    patch(at, along * 3.0 + across, PAVING);
                }
            }
        }
        self.draw_shadows(brush);
    }

    /// A shadow is the sunlit faces, slid down the sun's rays onto the ground.
    fn draw_shadows(&self, brush: &mut Brush) {
        let fallen = |point: Vec3| point - SUN * (point.y / SUN.y);
        let darken = Paint::color(0).blended(&self.shadow);
        for Site { block, center, .. } in self.sites(brush.eye.at, SHADOW_RANGE) {
            let reach = fallen(Vec3::Y * block.height) / 2.0;
            if brush.sees(center + reach, reach.length() + BLOCK * 0.75) {
                for face in block.masonry.faces.iter().filter(|face| face.normal.dot(SUN) > 0.0) {
                    brush.flat(&face.corners.map(|at| center + fallen(at)), &darken);
                }
            }
        }
    }

    pub fn draw_blocks(&self, brush: &mut Brush, seconds: f64) {
        for Site { block, center, distance } in self.sites(brush.eye.at, FARTHEST) {
            let middle = Vec3::Y * block.height / 2.0;
            if !brush.sees(center + middle, vec2(middle.y, BLOCK * 0.85).length()) {
                continue;
            }
            let growth = smoothstep(FARTHEST, FULL_GROWN, distance);
            self.draw_faces(brush, &block.masonry, center, growth);
            if distance < DETAIL_RANGE {
                self.draw_faces(brush, &self.lamps, center, 1.0);
                for (number, (car, way)) in self.cars.iter().zip(CAR_WAYS).enumerate() {
                    let driven = phase(seconds + number as f64 * 1.3, CAR_SECONDS) - 0.5;
                    let lane = way.cross(Vec3::Y) * (BLOCK / 2.0 - 9.0);
                    self.draw_faces(brush, car, center + lane + way * driven * BLOCK, 1.0);
                }
            }
        }
    }

    fn draw_faces(&self, brush: &mut Brush, masonry: &Masonry, center: Vec3, growth: f32) {
        let (eye, scale) = (brush.eye.at - center, vec3(1.0, growth, 1.0));
        let is_shown = |face: &&Face| face.normal.dot(eye - face.corners[0] * scale) > 0.0;
        for face in masonry.faces.iter().filter(is_shown) {
            let textured = |texture| Paint::texture(texture).lit(&self.fog);
            let paint = match face.surface {
                Surface::Ink(ink) => Paint::gradient(ink.first()),
                Surface::Wall { style, tone } => textured(self.facades.wall(style, tone)),
                Surface::Sign => textured(&self.facades.sign),
            };
            brush.solid(&face.corners.map(|at| center + at * scale), &face.uv, &paint);
        }
    }
}
