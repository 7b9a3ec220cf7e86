//! One cell of the text screen, anywhere in space.

use glam::{Mat2, Vec2, Vec3, vec2};
use mode13h::vga::{HEIGHT, Page, WIDTH};

use super::forms::project;
use crate::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, Shape};

/// A parallelogram in space, given by its centre and two of its sides.
#[derive(Clone, Copy)]
pub struct Patch {
    pub center: Vec3,
    pub across: Vec3,
    pub down: Vec3,
}

pub struct Tile {
    pub patch: Patch,
    pub shape: Shape,
    /// These are the indices of paper, half ink and ink. Index 0 isn't drawn.
    pub indices: [u8; 3],
}

impl Tile {
    /// A cell is so small that it can be drawn as a parallelogram, with no perspective inside it.
    pub fn draw(&self, page: &mut Page) {
        let Patch { center, across, down } = self.patch;
        let seen = |point: Vec3| project(point).0;
        let side = |side: Vec3| seen(center + side / 2.0) - seen(center - side / 2.0);
        let (center, across, down) = (seen(center), side(across), side(down));
        // Each pixel near it asks which point of the cell it shows, if any.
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
