//! The monitor: its colours, the black that falls away from the night, and its loss of sync.

use anyhow::Result;
use glam::{USizeVec2, usizevec2, vec2};
use mode13h::draw::fill_rectangle;
use mode13h::effect::Setup;
use mode13h::math::{Noise, sin};
use mode13h::vga::{CENTER, HEIGHT, Page, Ramp, Screen, WIDTH};

use super::boot::SWITCH;
use super::{BLACK, PALETTE, PAPER, SKY, TITLE_PALETTE, TITLE_SHADES, set_text_colors};
use crate::shared::cell_font::{CELL_HEIGHT, CELL_WIDTH};
use crate::shared::scenery::{Backdrop, Sky, distance};

/// The monitor takes this many seconds to find the new mode's sync.
const RESYNC: f32 = 0.5;
/// The black falls away from the middle outward, at this many pixels in a second.
const OPENING_SPEED: f32 = 220.0;
/// The screen comes loose after this many seconds.
pub const LOOSENED: f32 = SWITCH + RESYNC;
const CELL: USizeVec2 = usizevec2(CELL_WIDTH, CELL_HEIGHT);
const SMALLEST_GRID: USizeVec2 = usizevec2(8, 1);

/// The columns and rows of text that fit in the view.
pub fn grid(setup: &Setup) -> USizeVec2 {
    (setup.view().as_usizevec2() / CELL).max(SMALLEST_GRID)
}

pub struct Monitor {
    paper: Ramp,
    title: Ramp,
    sky: Option<Backdrop>,
    noise: Noise,
}

impl Monitor {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            paper: setup.get(&PALETTE)?,
            title: setup.get(&TITLE_PALETTE)?,
            sky: setup.is_bottom().then(|| night(setup)).transpose()?,
            noise: setup.noise(),
        })
    }

    pub fn color_count(&self) -> usize {
        Backdrop::color_count(&self.sky, PAPER)
    }

    /// Sets the colours, and draws what is behind a screen that came `loose` so many seconds ago.
    pub fn draw(&self, screen: &mut Screen, loose: f64) {
        if let Some(sky) = &self.sky {
            sky.draw(screen);
        }
        set_text_colors(&mut screen.palette);
        screen.palette.ramp(PAPER, &self.paper);
        screen.palette.ramp(TITLE_SHADES, &self.title);
        black_out(&mut screen.page, loose as f32 * OPENING_SPEED, self.noise);
    }
}

/// Just after the mode switch, the picture rolls once and its lines tear sideways.
pub fn lose_sync(page: &mut Page, seconds: f32) {
    if !(SWITCH..LOOSENED).contains(&seconds) {
        return;
    }
    let lost = 1.0 - (seconds - SWITCH) / RESYNC;
    page.rows_mut().rotate_right((lost * lost * HEIGHT as f32) as usize % HEIGHT);
    for (y, row) in page.rows_mut().iter_mut().enumerate() {
        let tear = sin(y as f32 / 17.0 + 14.0 * lost) + 0.07 * sin(y as f32 * 1.3);
        row.rotate_right(((30.0 * lost * tear) as i32).rem_euclid(WIDTH as i32) as usize);
    }
}

/// Covers what lies beneath with black, cell by cell, except within `opening` of the middle.
fn black_out(page: &mut Page, opening: f32, noise: Noise) {
    const RAGGEDNESS: f32 = 50.0;
    for row in 0..HEIGHT / CELL.y {
        for column in 0..WIDTH / CELL.x {
            let corner = (usizevec2(column, row) * CELL).as_vec2();
            if distance(corner, CENTER) + RAGGEDNESS * noise.cell(column as i32, row as i32)
                >= opening
            {
                fill_rectangle(page, corner, CELL.as_vec2(), BLACK);
            }
        }
    }
}

fn night(setup: &Setup) -> Result<Backdrop> {
    let view = setup.view();
    let sky = Sky::new(setup.noise(), CENTER.y + 0.36 * view.y, 0.42).with_mountains(0.22 * view.y);
    let shade = |x, y| SKY.dithered(sky.light(vec2(x as f32, y as f32)), x, y);
    Ok(Backdrop { page: Page::from_fn(shade), ramp: setup.palette("night")?, shades: SKY })
}
