//! A palette laid out as swatches, with the gradient that effects make of it.
//!
//! A full palette leaves no slot for the lettering, so nothing here has a fixed index: each thing
//! is drawn in whichever slot is nearest to the colour that it wants.

mod chart;
mod scenery;

use anyhow::Result;
use chart::Chart;
use glam::Vec2;
use mode13h::draw::fill_rectangle;
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::vga::{Color, Ramp, Screen, Shades};

/// The gradient gets at most this many slots. Fewer would show it in bands.
const GRADIENT_STEPS: usize = 96;

/// Picks as many different colours as there is `room` for, and sorts them from dark to light. The
/// swatches' own come first, then the lettering's, the gradient's and the ground's.
fn choose_colors(swatches: &[Color], ramp: &Ramp, room: usize) -> Vec<Color> {
    let last_step = (GRADIENT_STEPS - 1) as f32;
    let gradient = (0..GRADIENT_STEPS).map(|step| ramp.at(step as f32 / last_step));
    let wanted = swatches.iter().copied().chain([Color::BLACK, Color::WHITE]).chain(gradient);
    let mut colors = Vec::new();
    for color in wanted.chain(scenery::tiles(ramp).map(|(_, color)| color)) {
        if colors.len() < room && !colors.contains(&color) {
            colors.push(color);
        }
    }
    colors.sort_by(|a, b| a.brightness().total_cmp(&b.brightness()));
    colors
}

/// Fills a rectangle with the slot that is nearest to a colour, which may not have been picked.
fn fill(screen: &mut Screen, slots: Shades, corner: Vec2, size: Vec2, color: Color) {
    let index = screen.palette.nearest(color, slots);
    fill_rectangle(&mut screen.page, corner, size, index);
}

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The palette to lay out");

pub const EFFECT: Definition =
    Definition::new::<Swatches>("swatches", "A palette's colours, and the gradient they make")
        .with_options(&[&PALETTE]);

struct Swatches {
    /// This has all that doesn't move.
    sheet: Screen,
    slots: Shades,
    chart: Chart,
}

impl Effect for Swatches {
    fn new(setup: &Setup) -> Result<Self> {
        let ramp = setup.get(&PALETTE)?;
        let swatches = chart::swatches(&ramp);
        // Over another effect index 0 is see-through, so there is one slot fewer.
        let room = Shades::new(u8::from(!setup.is_bottom()), 256);
        let colors = choose_colors(swatches, &ramp, room.count());
        let slots = Shades::new(room.first(), colors.len());
        let mut sheet = Screen::default();
        sheet.palette.set(slots.first(), &colors);

        if setup.is_bottom() {
            for (corner, color) in scenery::tiles(&ramp) {
                fill(&mut sheet, slots, corner, scenery::TILE, color);
            }
        }
        // The colours are sorted, so the last makes the best text and the first the best outline.
        let chart = Chart::new(swatches, setup.font("small")?, (slots.last(), slots.first()));
        chart.lay_out(&ramp, |corner, size, color| fill(&mut sheet, slots, corner, size, color));
        chart.draw_heading(&mut sheet.page, &ramp);
        Ok(Self { sheet, slots, chart })
    }

    fn color_count(&self) -> usize {
        self.slots.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        screen.copy_from(&self.sheet);
        self.chart.draw_cursor(&mut screen.page, clock.seconds());
    }
}
