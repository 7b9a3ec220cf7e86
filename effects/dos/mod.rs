//! A PC starts up, someone types a command, and the text screen comes loose.
//!
//! The screen is never a picture. From the first frame each cell is a tile in space, which only
//! happens to lie flat and in line with its neighbours. So nothing has to be swapped at the mode
//! switch: the same tiles begin to wave, and then fly off into other forms.

mod banner;
mod boot;
mod forms;
mod inks;
mod sheet;
mod tile;

use anyhow::Result;
use banner::Banner;
use boot::{BIOS, Boot, COMMAND, MEMORY, PROMPT, REPLY, STARTUP, SWITCH, TITLED};
use glam::{USizeVec2, usizevec2, vec2};
use mode13h::draw::fill_rectangle;
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{Noise, sin};
use mode13h::vga::{CENTER, HEIGHT, Page, Ramp, Screen, WIDTH};
use sheet::Sheet;

use crate::effects::shared::options::{SPEED, TITLE};
use crate::effects::shared::scenery::backdrop::{Backdrop, distance};
use crate::effects::shared::scenery::sky::Sky;
use crate::effects::shared::text::cell_font::{CELL_HEIGHT, CELL_WIDTH, CellFont};

/// The monitor takes this many seconds to find the new mode's sync.
const RESYNC: f32 = 0.5;
/// The black falls away from the middle outward, at this many pixels in a second.
const OPENING_SPEED: f32 = 220.0;
const CELL: USizeVec2 = usizevec2(CELL_WIDTH, CELL_HEIGHT);
const SMALLEST_GRID: USizeVec2 = usizevec2(8, 1);

/// The picture rolls once and its lines tear sideways, while `lost` falls from 1 to 0.
fn lose_sync(page: &mut Page, lost: f32) {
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
                fill_rectangle(page, corner, CELL.as_vec2(), inks::BLACK);
            }
        }
    }
}

const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The loose cells' colours");
const TITLE_PALETTE: PaletteOption =
    PaletteOption::new("title-palette", "gold", "The title's colours");

pub const EFFECT: Definition =
    Definition::new::<Dos>("dos", "A PC starts up, and its text screen comes loose").with_options(
        &[
            &BIOS,
            &MEMORY,
            &STARTUP,
            &PROMPT,
            &COMMAND,
            &TITLE,
            &REPLY,
            &PALETTE,
            &TITLE_PALETTE,
            &SPEED,
        ],
    );

struct Dos {
    boot: Boot,
    banner: Banner,
    sheet: Sheet,
    rows: usize,
    paper: Ramp,
    title: Ramp,
    sky: Option<Backdrop>,
    speed: Dial,
    noise: Noise,
}

impl Effect for Dos {
    fn new(setup: &Setup) -> Result<Self> {
        let grid = (setup.view().as_usizevec2() / CELL).max(SMALLEST_GRID);
        let (banner, noise) = (Banner::new(setup)?, setup.noise());
        Ok(Self {
            boot: Boot::new(setup, grid.x, banner.rows())?,
            banner,
            sheet: Sheet::new(grid, CellFont::new(setup)?, noise),
            rows: grid.y,
            paper: setup.get(&PALETTE)?,
            title: setup.get(&TITLE_PALETTE)?,
            sky: setup.is_bottom().then(|| night(setup)).transpose()?,
            speed: setup.dial(&SPEED)?,
            noise,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.sky, inks::PAPER)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let seconds = self.speed.integral(clock);
        let loose = (seconds - f64::from(SWITCH + RESYNC)).max(0.0);
        let seconds = seconds as f32;
        if let Some(sky) = &self.sky {
            sky.draw(screen);
        }
        let Screen { page, palette } = screen;
        inks::set_text_colors(palette);
        palette.ramp(inks::PAPER, &self.paper);
        palette.ramp(inks::TITLE, &self.title);
        black_out(page, loose as f32 * OPENING_SPEED, self.noise);
        let scrolled = self.boot.rows_at(seconds).saturating_sub(self.rows);
        self.boot.show(&mut self.sheet.cells, scrolled, self.rows, seconds);
        self.sheet.draw(page, loose);
        if seconds >= TITLED {
            let row = self.boot.title_row as f32 - scrolled as f32 - self.rows as f32 / 2.0;
            self.banner.draw(page, CENTER.y + row * CELL_HEIGHT as f32, loose);
        }
        if (SWITCH..SWITCH + RESYNC).contains(&seconds) {
            lose_sync(page, 1.0 - (seconds - SWITCH) / RESYNC);
        }
    }
}

fn night(setup: &Setup) -> Result<Backdrop> {
    let view = setup.view();
    let sky = Sky::new(setup.noise(), CENTER.y + 0.36 * view.y, 0.42).with_mountains(0.22 * view.y);
    let shade = |x, y| inks::SKY.dithered(sky.light(vec2(x as f32, y as f32)), x, y);
    Ok(Backdrop { page: Page::from_fn(shade), ramp: setup.palette("night")?, shades: inks::SKY })
}
