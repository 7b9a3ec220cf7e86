//! Where the swatches, the gradient and the words go, and the cursor that visits each swatch.

use std::sync::Arc;

use glam::{Vec2, vec2};
use mode13h::draw::{Font, outlined_text, rectangle};
use mode13h::math::{Step, ease};
use mode13h::vga::{Color, Page, Ramp};

/// The swatches fill a rectangle with this corner and this size, in pixels.
const CORNER: Vec2 = vec2(16.0, 22.0);
const AREA: Vec2 = vec2(288.0, 144.0);
/// This many pixels are left between swatches.
const GAP: f32 = 2.0;
/// The swatches have the fewest of these columns that is no fewer than their rows.
const COLUMNS: [usize; 3] = [4, 8, MAX_COLUMNS];
const MAX_COLUMNS: usize = 16;
const TEXT_ROW: f32 = 9.0;
const GRADIENT_ROW: f32 = 170.0;
const GRADIENT_HEIGHT: f32 = 10.0;
/// The cursor rests on a swatch, and moves to the next, once in this long.
const SECONDS_PER_SWATCH: f64 = 0.8;

/// Those of a palette's colours that the chart has room for.
pub fn swatches(ramp: &Ramp) -> &[Color] {
    &ramp.stops()[..ramp.stops().len().min(MAX_COLUMNS * MAX_COLUMNS)]
}

pub struct Chart {
    font: Arc<Font>,
    /// These are the indices of the text and of its outline.
    ink: (u8, u8),
    /// Each swatch has its number and its colour written out.
    labels: Vec<String>,
    columns: usize,
    cell: Vec2,
}

impl Chart {
    pub fn new(swatches: &[Color], font: Arc<Font>, ink: (u8, u8)) -> Self {
        let count = swatches.len();
        let columns = COLUMNS.into_iter().find(|&n| count <= n * n).unwrap_or(MAX_COLUMNS);
        let cell = (AREA / vec2(columns as f32, count.div_ceil(columns) as f32)).floor();
        let label = |(place, color): (usize, &Color)| {
            let [red, green, blue] = color.to_rgb();
            format!("{place:3}  {red:02X}{green:02X}{blue:02X}")
        };
        Self { font, ink, labels: swatches.iter().enumerate().map(label).collect(), columns, cell }
    }

    /// Calls `fill` with the corner, size and colour of each shadow, swatch and strip of gradient.
    pub fn lay_out(&self, ramp: &Ramp, mut fill: impl FnMut(Vec2, Vec2, Color)) {
        for (place, &color) in swatches(ramp).iter().enumerate() {
            fill(self.corner(place) + 1.0, self.cell - GAP, Color::BLACK);
            fill(self.corner(place), self.cell - GAP, color);
        }
        let width = AREA.x - GAP;
        for x in (0..width as usize).map(|x| x as f32) {
            let color = ramp.at(x / (width - 1.0));
            fill(vec2(CORNER.x + x, GRADIENT_ROW), vec2(1.0, GRADIENT_HEIGHT), color);
        }
    }

    pub fn draw_heading(&self, page: &mut Page, ramp: &Ramp) {
        let heading = format!("{} colours", ramp.stops().len());
        outlined_text(page, &self.font, &heading, vec2(CORNER.x, TEXT_ROW), self.ink);
    }

    pub fn draw_cursor(&self, page: &mut Page, seconds: f64) {
        let step = Step::at(seconds, SECONDS_PER_SWATCH, SECONDS_PER_SWATCH / 2.0);
        let (this, next) = step.pair(self.labels.len());
        let cursor = self.corner(this).lerp(self.corner(next), ease(step.blend()));
        rectangle(page, cursor.round() - 1.0, self.cell, self.ink.0);
        let label = &self.labels[if step.blend() < 0.5 { this } else { next }];
        let at = vec2(CORNER.x + AREA.x - self.font.width(label) as f32, TEXT_ROW);
        outlined_text(page, &self.font, label, at, self.ink);
    }

    fn corner(&self, place: usize) -> Vec2 {
        CORNER + self.cell * vec2((place % self.columns) as f32, (place / self.columns) as f32)
    }
}
