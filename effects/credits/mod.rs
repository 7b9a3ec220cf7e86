//! Lines of text that rise and fade.
//!
//! A palette can't fade one row and not another. So it holds several copies of the letters' colours,
//! each dimmer than the last, and a row adds the offset of its own copy. Neighbouring pixels round to
//! different copies, which hides the steps, and the last step is to no letter at all.

mod aurora;
mod roll;

use anyhow::Result;
use aurora::Aurora;
use mode13h::effect::option::{Count, PaletteOption, SIZE, Text, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::smoothstep;
use mode13h::vga::{CENTER, Color, Page, Screen, Shades};
use roll::{INKS, Roll};

use super::shared::options::{ACCENT, FONT, SCENERY, SPEED, TITLE};

const LINES: Text = Text::new(
    "lines",
    "## Picture\n320 by 200\n256 colours\n## Cast\nOne sine table\nA few triangles\n64,000 pixels\n\
     ## With thanks to\nAll who wrote a demo and told how\n# The end",
    "What rises. A line ends at `|` too; `#` starts a large heading and `##` a small one",
);
const PASSES: Count = Count::new(
    "passes",
    0,
    0..=100,
    "Fit the lines into the part this many times; 0 goes by speed",
);
const PALETTE: PaletteOption = PaletteOption::new("palette", "chrome", "The letters' colours");

pub const EFFECT: Definition =
    Definition::new::<Credits>("credits", "Lines that rise and fade under the northern lights")
        .with_options(&[
            &LINES,
            &TITLE,
            &PASSES,
            &SPEED,
            &FONT,
            &PALETTE,
            &ACCENT,
            &SCENERY.with_default("ocean"),
            &X,
            &Y,
            &SIZE,
        ]);

const COPIES: usize = 5;
const FADED: Shades = Shades::new(INKS.first(), INKS.count() * COPIES);

/// Rows a second at speed 1: a whole number of frames to a row, at 60 and at 30 a second.
const PACE: f64 = 30.0;
/// The row of the first line at the start, and of the last one at the end of a fitted part.
const REST: f32 = 70.0;

struct Credits {
    roll: Roll,
    sheet: Page,
    pace: f64,
    /// How far it all is moved down.
    drop: f32,
    aurora: Option<Aurora>,
}

impl Effect for Credits {
    fn new(setup: &Setup) -> Result<Self> {
        let roll = Roll::new(setup)?;
        let pace = match setup.get(&PASSES)? {
            0 => PACE * f64::from(setup.get(&SPEED)?),
            passes => roll.distance(passes) / setup.seconds(),
        };
        let (drop, aurora) = (setup.center()?.y - CENTER.y, Aurora::new(setup, FADED.then(72))?);
        Ok(Self { roll, sheet: Page::default(), pace, drop, aurora })
    }

    fn colors(&self) -> usize {
        self.aurora.as_ref().map_or(FADED, Aurora::shades).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        if let Some(aurora) = &self.aurora {
            aurora.draw(screen, clock);
        }
        let palette = &mut screen.palette;
        self.roll.set_colors(palette);
        let dark = self.aurora.as_ref().map_or(Color::BLACK, Aurora::sky_color);
        for (step, index) in FADED.indices().enumerate().skip(INKS.count()) {
            let (copy, ink) = (step / INKS.count(), INKS.nth(step % INKS.count()));
            palette[index] = palette[ink].mix(dark, copy as f32 / (COPIES as f32 - 0.4));
        }

        self.sheet.clear(0);
        let risen = (clock.seconds() * self.pace + 0.25).floor();
        self.roll.draw(&mut self.sheet, risen - f64::from((REST + self.drop).round()));
        let rows = screen.page.rows_mut().iter_mut().zip(self.sheet.rows());
        for (y, (row, inked)) in rows.enumerate() {
            let down = y as f32 - self.drop;
            let fade = 1.0 - smoothstep(-4.0, 44.0, down) * smoothstep(182.0, 138.0, down);
            let biases = [[0.125, 0.625], [0.875, 0.375]][y % 2];
            let copies = biases.map(|bias| (fade * COPIES as f32 + bias) as u8);
            let copies: [u8; 16] = std::array::from_fn(|x| copies[x % 2]);
            for (pixels, inks) in row.chunks_exact_mut(16).zip(inked.chunks_exact(16)) {
                for ((pixel, &ink), copy) in pixels.iter_mut().zip(inks).zip(copies) {
                    let faded = ink.wrapping_add(copy.wrapping_mul(INKS.count() as u8));
                    *pixel = if ink != 0 && copy < COPIES as u8 { faded } else { *pixel };
                }
            }
        }
    }
}
