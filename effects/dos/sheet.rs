//! The text screen as a sheet of tiles, which flies apart and gathers in one form after another.

use std::f32::consts::{PI, TAU};

use glam::{USizeVec2, Vec2, Vec3, vec2};
use mode13h::math::{Noise, lerp, sin, smoothstep, spin};
use mode13h::vga::{PIXEL_ASPECT, Page};

use super::boot::Cell;
use super::forms::{FORMS, Pose};
use super::inks::PAPER;
use super::tile::Tile;
use crate::effects::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont};

/// Each form has this many seconds, and flies apart in the last few of them.
const FORM_SECONDS: f64 = 6.0;
const FLIGHT_SECONDS: f32 = 2.2;
/// Blank cells fill with these, as they did when a picture's bytes were shown as text.
const LITTER: [char; 16] =
    ['0', '1', '3', 'h', 'A', 'F', '♥', '♦', '☺', '♪', '░', '╬', '≡', '■', '$', '»'];

pub struct Sheet {
    pub cells: Vec<Cell>,
    grid: USizeVec2,
    font: CellFont,
    noise: Noise,
    tiles: Vec<Tile>,
}

impl Sheet {
    pub fn new(grid: USizeVec2, font: CellFont, noise: Noise) -> Self {
        let count = grid.element_product();
        Self {
            cells: Vec::with_capacity(count),
            grid,
            font,
            noise,
            tiles: Vec::with_capacity(count),
        }
    }

    /// It has been loose for so many `seconds`. At 0 it is the flat screen, pixel for pixel.
    pub fn draw(&mut self, page: &mut Page, seconds: f64) {
        let grid = self.grid.as_vec2();
        let size = grid * vec2(CELL_WIDTH as f32, CELL_HEIGHT as f32 * PIXEL_ASPECT);
        let number = (seconds / FORM_SECONDS) as usize;
        let [from, to] =
            [0, 1].map(|on| Pose::new(FORMS[(number + on) % FORMS.len()], seconds, size));
        let flight = 1.0 - (FORM_SECONDS - seconds % FORM_SECONDS) as f32 / FLIGHT_SECONDS;
        let (loose, tide) = (smoothstep(0.0, 1.8, seconds as f32), spin(seconds, 5.0));
        self.tiles.clear();
        for (place, cell) in self.cells.iter().enumerate() {
            let (column, row) = (place % self.grid.x, place / self.grid.x);
            let at = (vec2(column as f32, row as f32) + 0.5) / grid - 0.5;
            let luck = |which: i32| self.noise.cell(place as i32, which);
            let glow = plasma(at, tide) * smoothstep(0.0, 0.5, 1.3 * loose - at.length());
            let (is_text, has_paper) = (cell.character != ' ', glow > 0.24);
            if !is_text && !has_paper {
                continue;
            }
            // Cells set off one after another, from left to right.
            let flown = smoothstep(0.0, 0.6, flight - 0.3 * (at.x + 0.5) - 0.1 * luck(0));
            let point = |at: Vec2| {
                let start = from.place(at);
                if flown > 0.0 { start.lerp(to.place(at), flown) } else { start }
            };
            let middle = point(at);
            let side = |step: Vec2| point(at + step / grid) - middle;
            let (across, down) = (side(Vec2::X), side(Vec2::Y));
            let scatter = Vec3::new(luck(1), luck(2), luck(3)) - 0.5;
            let center = middle + scatter * size.y * 0.8 * sin(flown * PI) * sin(flown * PI);
            let facing = across.cross(down).normalize_or_zero().dot(LAMP).abs();
            let fog = smoothstep(3.6 * size.y, -1.2 * size.y, 2.0 * center.z);
            let light = lerp(1.0, (0.55 + 0.65 * facing) * fog, loose);
            let paper = (0.12 + 0.75 * glow) * light;
            let (character, indices, scale) = if is_text {
                let ink = |share: f32| cell.ink.shades.at(share * cell.ink.light * light.max(0.6));
                let paper = if has_paper { PAPER.at(0.5 * paper) } else { 0 };
                (cell.character, [paper, ink(0.55), ink(1.0 + 0.3 * loose)], 1.0)
            } else {
                let litter = LITTER[(luck(4) * LITTER.len() as f32) as usize % LITTER.len()];
                let indices = [0.0, 0.08, 0.16].map(|ink| PAPER.at(paper + ink));
                (litter, indices, smoothstep(0.14, 0.44, glow))
            };
            // Tiles overlap a little, or pinholes would open where the sheet curves.
            let scale = scale * (1.0 + 0.14 * loose);
            let (across, down, shape) = (across * scale, down * scale, self.font.shape(character));
            self.tiles.push(Tile { center, across, down, shape, indices });
        }
        self.tiles.sort_unstable_by(|a, b| b.center.z.total_cmp(&a.center.z));
        self.tiles.iter().for_each(|tile| tile.draw(page));
    }
}

/// The light comes from this way.
const LAMP: Vec3 = Vec3::new(0.45, 0.55, 0.7);

/// It runs from 0 to 1, and its opposite edges match, so that the round forms have no seam.
fn plasma(at: Vec2, tide: f32) -> f32 {
    let at = at * TAU;
    0.5 + 0.3 * sin(3.0 * at.x + 1.5 * sin(at.y + tide) - tide)
        + 0.2 * sin(2.0 * at.y - at.x - 2.0 * tide)
}
