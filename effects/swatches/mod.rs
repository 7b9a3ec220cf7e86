//! A palette laid out as swatches, with the gradient that effects make of it.
//!
//! A full palette leaves no slot for the lettering, so nothing here has a fixed index: each thing
//! is drawn in whichever slot is nearest to the colour that it wants.

mod scenery;

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{Font, fill_rectangle, outlined_text, rectangle};
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{Step, ease};
use mode13h::vga::{Color, Ramp, Screen, Shades};

/// The swatches fill a rectangle with this corner and this size, in pixels.
const CORNER: Vec2 = vec2(16.0, 22.0);
const AREA: Vec2 = vec2(288.0, 144.0);
const GRADIENT_ROW: f32 = 170.0;
/// The gradient gets at most this many slots.
const GRADIENT_STEPS: usize = 96;
/// The cursor rests on a swatch, and moves to the next, once in this long.
const SECONDS_PER_SWATCH: f64 = 0.8;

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

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "The palette to lay out");

pub const EFFECT: Definition =
    Definition::new::<Swatches>("swatches", "A palette's colours, and the gradient they make")
        .with_options(&[&PALETTE]);

struct Swatches {
    sheet: Screen,
    slots: Shades,
    font: Arc<Font>,
    /// The number and the colour of each swatch, written out.
    labels: Vec<String>,
    columns: usize,
    cell: Vec2,
    /// Text is in the lightest index, outlined in the darkest.
    ink: (u8, u8),
}

impl Effect for Swatches {
    fn new(setup: &Setup) -> Result<Self> {
        let ramp = setup.get(&PALETTE)?;
        let stops = &ramp.stops()[..ramp.stops().len().min(256)];
        let first = u8::from(!setup.is_bottom());
        let colors = choose_colors(stops, &ramp, Shades::new(first, 256).count());
        let slots = Shades::new(first, colors.len());
        let mut sheet = Screen::default();
        sheet.palette.set(slots.first(), &colors);

        let columns = [4, 8].into_iter().find(|&n| stops.len() <= n * n).unwrap_or(16);
        let cell = (AREA / vec2(columns as f32, stops.len().div_ceil(columns) as f32)).floor();
        let label = |(place, color): (usize, &Color)| {
            let [red, green, blue] = color.to_rgb();
            format!("{place:3}  {red:02X}{green:02X}{blue:02X}")
        };
        let labels = stops.iter().enumerate().map(label).collect();
        let (font, ink) = (setup.font("small")?, (slots.last(), slots.first()));
        let mut swatches = Self { sheet, slots, font, labels, columns, cell, ink };

        if setup.is_bottom() {
            for (corner, color) in scenery::tiles(&ramp) {
                swatches.fill(corner, scenery::TILE, color);
            }
        }
        for (place, &color) in stops.iter().enumerate() {
            swatches.fill(swatches.corner(place) + 1.0, cell - 2.0, Color::BLACK);
            swatches.fill(swatches.corner(place), cell - 2.0, color);
        }
        for x in 0..AREA.x as usize - 2 {
            let color = ramp.at(x as f32 / (AREA.x - 3.0));
            swatches.fill(vec2(CORNER.x + x as f32, GRADIENT_ROW), vec2(1.0, 10.0), color);
        }
        let heading = format!("{} colours", ramp.stops().len());
        outlined_text(&mut swatches.sheet.page, &swatches.font, &heading, vec2(CORNER.x, 9.0), ink);
        Ok(swatches)
    }

    fn color_count(&self) -> usize {
        self.slots.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        screen.copy_from(&self.sheet);
        let step = Step::at(clock.seconds(), SECONDS_PER_SWATCH, SECONDS_PER_SWATCH / 2.0);
        let (this, next) = step.pair(self.labels.len());
        let cursor = self.corner(this).lerp(self.corner(next), ease(step.blend()));
        rectangle(&mut screen.page, cursor.round() - 1.0, self.cell, self.ink.0);
        let label = &self.labels[if step.blend() < 0.5 { this } else { next }];
        let at = vec2(CORNER.x + AREA.x - self.font.width(label) as f32, 9.0);
        outlined_text(&mut screen.page, &self.font, label, at, self.ink);
    }
}

impl Swatches {
    fn corner(&self, place: usize) -> Vec2 {
        CORNER + self.cell * vec2((place % self.columns) as f32, (place / self.columns) as f32)
    }

    fn fill(&mut self, corner: Vec2, size: Vec2, color: Color) {
        let index = self.sheet.palette.nearest(color, self.slots);
        fill_rectangle(&mut self.sheet.page, corner, size, index);
    }
}
