//! The sheet of tiles in one frame: the forms that it flies between, and its light and colours.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};
use mode13h::math::{Noise, lerp, sin, smoothstep, spin};
use mode13h::vga::PIXEL_ASPECT;

use super::boot::Cell;
use super::forms::{FORMS, LOOSENING_SECONDS, Pose};
use super::inks::PAPER;
use super::tile::{Patch, Tile};
use crate::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont};

/// Each form has this many seconds, and flies apart in the last few of them.
const FORM_SECONDS: f64 = 6.0;
const FLIGHT_SECONDS: f32 = 2.2;
/// Blank cells fill with these, as they did when a picture's bytes were shown as text.
const LITTER: [char; 16] =
    ['0', '1', '3', 'h', 'A', 'F', '♥', '♦', '☺', '♪', '░', '╬', '≡', '■', '$', '»'];
/// A cell has paper only where it glows more than this.
const FAINTEST_PAPER: f32 = 0.24;
/// The light comes from this way.
const LAMP: Vec3 = Vec3::new(0.45, 0.55, 0.7);

/// A cell is known here by its `number` along the rows, and by the point that it is `at`, which
/// runs from -0.5 to 0.5 across and down the screen.
pub struct Sheet {
    pub from: Pose,
    pub to: Pose,
    /// This rises from 0 to 1 during a flight, and is negative before it.
    flight: f32,
    /// This rises from 0 to 1 as the screen comes loose.
    loose: f32,
    tide: f32,
    /// The flat screen is this tall, in pixel widths.
    height: f32,
    noise: Noise,
}

impl Sheet {
    /// It has been loose for so many `seconds`. At 0 it is the flat screen, pixel for pixel.
    pub fn new(grid: Vec2, seconds: f64, noise: Noise) -> Self {
        let size = grid * vec2(CELL_WIDTH as f32, CELL_HEIGHT as f32 * PIXEL_ASPECT);
        let number = (seconds / FORM_SECONDS) as usize;
        let [from, to] =
            [0, 1].map(|on| Pose::new(FORMS[(number + on) % FORMS.len()], seconds, size));
        let flight = 1.0 - (FORM_SECONDS - seconds % FORM_SECONDS) as f32 / FLIGHT_SECONDS;
        let (loose, tide) =
            (smoothstep(0.0, LOOSENING_SECONDS, seconds as f32), spin(seconds, 5.0));
        Self { from, to, flight, loose, tide, height: size.y, noise }
    }

    /// How much a cell's paper glows, or nothing if the cell has neither paper nor text to show.
    #[inline]
    pub fn glow(&self, cell: &Cell, at: Vec2) -> Option<f32> {
        let glow = plasma(at, self.tide) * smoothstep(0.0, 0.5, 1.3 * self.loose - at.length());
        (cell.character != ' ' || glow > FAINTEST_PAPER).then_some(glow)
    }

    /// How far a cell is on its way to the next form. They set off in turn, from left to right.
    #[inline]
    pub fn flown(&self, number: usize, at: Vec2) -> f32 {
        smoothstep(0.0, 0.6, self.flight - 0.3 * (at.x + 0.5) - 0.1 * self.luck(number, 0))
    }

    /// How far a cell strays from the straight way. It is farthest when it has flown half of it.
    #[inline]
    pub fn scatter(&self, number: usize, flown: f32) -> Vec3 {
        let luck = |which| self.luck(number, which);
        let way = Vec3::new(luck(1), luck(2), luck(3)) - 0.5;
        way * self.height * 0.8 * sin(flown * PI) * sin(flown * PI)
    }

    /// Gives a cell's patch of space its character and its colours.
    #[inline]
    pub fn dress(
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
            let pick = (self.luck(number, 4) * LITTER.len() as f32) as usize;
            let indices = [0.0, 0.08, 0.16].map(|ink| PAPER.at(paper + ink));
            (LITTER[pick % LITTER.len()], indices, smoothstep(0.14, 0.44, glow))
        };
        // Tiles overlap a little, or pinholes would open where the sheet curves.
        let scale = scale * (1.0 + 0.14 * self.loose);
        let patch = Patch { across: patch.across * scale, down: patch.down * scale, ..patch };
        Tile { patch, shape: font.shape(character), indices }
    }

    #[inline]
    fn luck(&self, number: usize, which: i32) -> f32 {
        self.noise.cell(number as i32, which)
    }
}

/// It runs from 0 to 1, and its opposite edges match, so that the round forms have no seam.
#[inline]
fn plasma(at: Vec2, tide: f32) -> f32 {
    let at = at * TAU;
    0.5 + 0.3 * sin(3.0 * at.x + 1.5 * sin(at.y + tide) - tide)
        + 0.2 * sin(2.0 * at.y - at.x - 2.0 * tide)
}
