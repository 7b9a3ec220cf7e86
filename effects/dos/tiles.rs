//! The text screen's cells as tiles in space: the forms that they are bent into, their flight
//! between those, and how one is drawn.

use std::f32::consts::{PI, TAU};

use glam::{Mat2, Mat3, Vec2, Vec3, vec2, vec3};
use mode13h::math::{Noise, cos, lerp, sin, smoothstep, spin, wave};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, WIDTH};

use super::PAPER;
use super::boot::Cell;
use crate::shared::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont, Shape};

/// The eye is this far in front of the screen. Space is measured in pixel widths.
const EYE: f32 = 300.0;
/// The flat screen takes this many seconds to become a flag.
const LOOSENING_SECONDS: f32 = 1.8;

/// Perspective projection: where a point is seen, and how many times its own size it looks there.
pub fn project(point: Vec3) -> (Vec2, f32) {
    let scale = EYE / (EYE + point.z).max(0.2 * EYE);
    (CENTER + point.truncate() * scale / vec2(1.0, PIXEL_ASPECT), scale)
}

/// A parametric surface that the screen is bent into. It says where a point of the screen is in
/// space.
#[derive(Clone, Copy)]
pub enum Form {
    Flag,
    Ring,
    Tunnel,
    Globe,
}

const FORMS: [Form; 4] = [Form::Flag, Form::Ring, Form::Tunnel, Form::Globe];

/// A form at one moment.
pub struct Pose {
    form: Form,
    turn: Mat3,
    /// The flat screen has this width and height.
    size: Vec2,
    /// This runs from 0, for the flat screen, to 1.
    looseness: f32,
    ripple: f32,
    roll: f32,
}

impl Pose {
    /// `seconds` count from when the screen came loose.
    pub fn new(form: Form, seconds: f64, size: Vec2) -> Self {
        let looseness = smoothstep(0.0, LOOSENING_SECONDS, seconds as f32);
        let (sway, nod) = (wave(seconds, 7.0), wave(seconds, 9.0));
        let angles = match form {
            Form::Flag => vec3(-0.75 + 0.15 * nod, 0.3 * sway, -0.2 * sway) * looseness,
            Form::Ring => vec3(0.85 + 0.25 * nod, 0.0, 0.45 * sway),
            Form::Tunnel => vec3(0.1 * nod, 0.14 * sway, 0.0),
            Form::Globe => vec3(0.35, 0.0, 0.2 + 0.2 * sway),
        };
        let turn = Mat3::from_rotation_z(angles.z)
            * Mat3::from_rotation_x(angles.x)
            * Mat3::from_rotation_y(angles.y);
        Self { form, turn, size, looseness, ripple: spin(seconds, 2.2), roll: spin(seconds, 10.0) }
    }

    /// `at` runs from -0.5 to 0.5 across and down the screen.
    pub fn place(&self, at: Vec2) -> Vec3 {
        let (round, unit) = (at.x * TAU - self.roll, self.size.min_element());
        let circle = |radius: f32, y: f32| vec3(radius * sin(round), y, -radius * cos(round));
        let point = match self.form {
            Form::Flag => {
                let swell = sin(at.x * 10.0 + at.y * 4.0 - self.ripple)
                    + 0.5 * sin(at.y * 8.0 - at.x * 3.0 + self.ripple);
                (at * self.size).extend(self.looseness * unit * (0.1 + 0.07 * swell))
            }
            Form::Ring => {
                let tube = at.y * TAU + 2.0 * self.roll;
                let girth = 0.125 + 0.02 * sin(3.0 * round + self.ripple);
                circle(0.39 + girth * cos(tube), girth * sin(tube)) * unit
            }
            Form::Tunnel => {
                let (deep, twist) = (0.5 - at.y, round + at.y * 1.5);
                let bend = vec2(sin(3.0 * self.roll), cos(2.0 * self.roll)) * 0.7 * deep * deep;
                let wall = vec2(sin(twist), cos(twist)) * (0.6 - 0.25 * deep);
                (wall + bend).extend(2.4 * deep * (0.6 + deep) - 0.4) * unit
            }
            Form::Globe => {
                let latitude = at.y * PI * 0.9;
                circle(cos(latitude), sin(latitude)) * 0.44 * unit
            }
        };
        self.turn * point
    }
}

/// Each form has this many seconds, and flies apart in the last few of them.
const FORM_SECONDS: f64 = 6.0;
const FLIGHT_SECONDS: f32 = 2.2;
/// Blank cells fill with these, as they did when a picture's bytes were shown as text.
const GARBAGE: [char; 16] =
    ['0', '1', '3', 'h', 'A', 'F', '♥', '♦', '☺', '♪', '░', '╬', '≡', '■', '$', '»'];
/// A cell has paper only where it glows more than this.
const FAINTEST_PAPER: f32 = 0.24;
/// The light comes from this way.
const LAMP: Vec3 = Vec3::new(0.45, 0.55, 0.7);

/// The sheet of tiles in one frame: the forms that it flies between, and its light and colours.
///
/// A cell is known here by its `number` along the rows, and by the point that it is `at`, which
/// runs from -0.5 to 0.5 across and down the screen.
pub struct TileSheet {
    pub from: Pose,
    pub to: Pose,
    /// This rises from 0 to 1 during a flight, and is negative before it.
    flight: f32,
    /// This rises from 0 to 1 as the screen comes loose.
    loose: f32,
    plasma_phase: f32,
    /// The flat screen is this tall, in pixel widths.
    height: f32,
    noise: Noise,
}

impl TileSheet {
    /// It has been loose for so many `seconds`. At 0 it is the flat screen, pixel for pixel.
    pub fn new(grid: Vec2, seconds: f64, noise: Noise) -> Self {
        let size = grid * vec2(CELL_WIDTH as f32, CELL_HEIGHT as f32 * PIXEL_ASPECT);
        let number = (seconds / FORM_SECONDS) as usize;
        let [from, to] =
            [0, 1].map(|on| Pose::new(FORMS[(number + on) % FORMS.len()], seconds, size));
        let flight = 1.0 - (FORM_SECONDS - seconds % FORM_SECONDS) as f32 / FLIGHT_SECONDS;
        let (loose, plasma_phase) =
            (smoothstep(0.0, LOOSENING_SECONDS, seconds as f32), spin(seconds, 5.0));
        Self { from, to, flight, loose, plasma_phase, height: size.y, noise }
    }

    /// How much a cell's paper glows, or nothing if the cell has neither paper nor text to show.
    #[inline]
    pub fn glow(&self, cell: &Cell, at: Vec2) -> Option<f32> {
        let glow =
            plasma(at, self.plasma_phase) * smoothstep(0.0, 0.5, 1.3 * self.loose - at.length());
        (cell.character != ' ' || glow > FAINTEST_PAPER).then_some(glow)
    }

    /// How far a cell is on its way to the next form. They set off in turn, from left to right.
    #[inline]
    pub fn flown(&self, number: usize, at: Vec2) -> f32 {
        smoothstep(0.0, 0.6, self.flight - 0.3 * (at.x + 0.5) - 0.1 * self.random(number, 0))
    }

    /// How far a cell strays from the straight way. It is farthest when it has flown half of it.
    #[inline]
    pub fn scatter(&self, number: usize, flown: f32) -> Vec3 {
        let random = |which| self.random(number, which);
        let way = Vec3::new(random(1), random(2), random(3)) - 0.5;
        way * self.height * 0.8 * sin(flown * PI) * sin(flown * PI)
    }

    /// Makes a tile of a cell's patch, with its character and its lit colours.
    #[inline]
    pub fn tile(
        &self,
        patch: Patch,
        number: usize,
        cell: &Cell,
        glow: f32,
        font: &CellFont,
    ) -> Tile {
        let facing = patch.across.cross(patch.down).normalize_or_zero().dot(LAMP).abs();
        let fog = smoothstep(3.6 * self.height, -1.2 * self.height, 2.0 * patch.center.z);
        let light = lerp(1.0, (0.55 + 0.65 * facing) * fog, self.loose);
        let paper = (0.12 + 0.75 * glow) * light;
        let (character, indices, scale) = if cell.character != ' ' {
            let ink = |share: f32| cell.ink.shades.at(share * cell.ink.light * light.max(0.6));
            let paper = if glow > FAINTEST_PAPER { PAPER.at(0.5 * paper) } else { 0 };
            (cell.character, [paper, ink(0.55), ink(1.0 + 0.3 * self.loose)], 1.0)
        } else {
            let pick = (self.random(number, 4) * GARBAGE.len() as f32) as usize;
            let indices = [0.0, 0.08, 0.16].map(|ink| PAPER.at(paper + ink));
            (GARBAGE[pick % GARBAGE.len()], indices, smoothstep(0.14, 0.44, glow))
        };
        // Tiles overlap a little, or pinholes would open where the sheet curves.
        let scale = scale * (1.0 + 0.14 * self.loose);
        let patch = Patch { across: patch.across * scale, down: patch.down * scale, ..patch };
        Tile { patch, shape: font.shape(character), indices }
    }

    #[inline]
    fn random(&self, number: usize, which: i32) -> f32 {
        self.noise.cell(number as i32, which)
    }
}

/// A plasma, from 0 to 1. Its opposite edges match, so that the round forms have no seam.
#[inline]
fn plasma(at: Vec2, plasma_phase: f32) -> f32 {
    let at = at * TAU;
    0.5 + 0.3 * sin(3.0 * at.x + 1.5 * sin(at.y + plasma_phase) - plasma_phase)
        + 0.2 * sin(2.0 * at.y - at.x - 2.0 * plasma_phase)
}

/// A parallelogram in space, given by its centre and two of its sides.
#[derive(Clone, Copy)]
pub struct Patch {
    pub center: Vec3,
    pub across: Vec3,
    pub down: Vec3,
}

/// One cell of the text screen, anywhere in space.
pub struct Tile {
    pub patch: Patch,
    shape: Shape,
    /// These are the indices of paper, half ink and ink. Index 0 isn't drawn.
    indices: [u8; 3],
}

impl Tile {
    /// Affine texture mapping: a cell is so small that it can be drawn as a parallelogram, with no
    /// perspective inside it.
    pub fn draw(&self, page: &mut Page) {
        let Patch { center, across, down } = self.patch;
        let seen = |point: Vec3| project(point).0;
        let side = |side: Vec3| seen(center + side / 2.0) - seen(center - side / 2.0);
        let (center, across, down) = (seen(center), side(across), side(down));
        // Inverse mapping: each pixel near it asks which point of the cell it shows, if any.
        let Some(to_cell) = Mat2::from_cols(across, down).try_inverse() else { return };
        let reach = (across.abs() + down.abs()) / 2.0;
        let low = (center - reach).floor().as_usizevec2();
        let high = (center + reach).ceil().as_usizevec2();
        for y in low.y..high.y.min(HEIGHT) {
            for x in low.x..high.x.min(WIDTH) {
                let at = to_cell * (vec2(x as f32, y as f32) + 0.5 - center) + 0.5;
                if at.cmpge(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all() {
                    let row = self.shape[(at.y * CELL_HEIGHT as f32) as usize];
                    let index = self.indices[usize::from(row[(at.x * CELL_WIDTH as f32) as usize])];
                    if index != 0 {
                        page.rows_mut()[y][x] = index;
                    }
                }
            }
        }
    }
}
