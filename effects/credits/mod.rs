//! Lines of text that rise and fade.
//!
//! A palette can't fade one row and not another. So it holds several copies of the letters' colours,
//! each dimmer than the last, and a row adds the offset of its own copy. Neighbouring pixels round to
//! different copies, which hides the steps, and the last step is to no letter at all.

mod aurora;
mod roll;

use anyhow::Result;
use aurora::Aurora;
use mode13h::effect::option::Count;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::smoothstep;
use mode13h::vga::{CENTER, Color, Page, Palette, Screen, Shades, WIDTH};
use roll::{INKS, LINES, PALETTE, Roll};

use crate::effects::shared::dials::{Mount, Stance, Throttle};
use crate::effects::shared::options::{ACCENT, FONT, SCENERY, SIZE, SPEED, TITLE, X, Y};

const PASSES: Count = Count::new(
    "passes",
    0,
    0..=100,
    "Fit the lines into the part this many times; 0 goes by speed",
);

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

/// The lines rise this many rows a second at speed 1, which is even at both 60 and 30 frames.
const PACE: f64 = 30.0;
/// The row of the first line at the start, and of the last one at the end of a fitted part.
const REST: f32 = 70.0;

struct Credits {
    roll: Roll,
    sheet: Page,
    pace: f64,
    throttle: Throttle,
    mount: Mount,
    /// The roll is laid out for the usual size, and any other is a stretch of that.
    usual_size: f32,
    aurora: Option<Aurora>,
}

impl Effect for Credits {
    fn new(setup: &Setup) -> Result<Self> {
        let (roll, passes) = (Roll::new(setup)?, setup.get(&PASSES)?);
        let throttle = Throttle::new(setup, passes > 0)?;
        let pace = match passes {
            0 => PACE * throttle.usual,
            _ => roll.distance(passes) / setup.part_seconds(),
        };
        Ok(Self {
            roll,
            sheet: Page::default(),
            pace,
            throttle,
            mount: Mount::new(setup)?,
            usual_size: setup.size()?,
            aurora: Aurora::new(setup, FADED.then(72))?,
        })
    }

    fn color_count(&self) -> usize {
        self.aurora.as_ref().map_or(INKS, Aurora::shades).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        self.roll.set_colors(&mut screen.palette);
        if let Some(aurora) = &self.aurora {
            aurora.draw(screen, clock);
            dim_copies(&mut screen.palette, aurora.sky_color());
        }

        self.sheet.clear(0);
        let Stance { center, size } = self.mount.at(clock);
        let (drop, stretch) = (center.y - CENTER.y, size / self.usual_size);
        let risen = (self.throttle.seconds(clock) * self.pace * f64::from(stretch) + 0.25).floor();
        let start = CENTER.y + (REST - CENTER.y) * stretch + drop;
        self.roll.draw(&mut self.sheet, risen - f64::from(start.round()), center.x, stretch);
        let steps = Shades::new(0, self.inks().count() / INKS.count() + 1);
        let gone = self.inks().count() as u8;
        let rows = screen.page.rows_mut().iter_mut().zip(self.sheet.rows());
        for (y, (row, inked)) in rows.enumerate() {
            let down = y as f32 - drop;
            let fade = 1.0 - smoothstep(-4.0, 44.0, down) * smoothstep(182.0, 138.0, down);
            let offsets = [0, 1, 2, 3].map(|x| steps.dithered(fade, x, y) * INKS.count() as u8);
            let offsets = [offsets; WIDTH / 4];
            for ((pixel, &ink), &offset) in row.iter_mut().zip(inked).zip(offsets.as_flattened()) {
                let shows = (ink != 0) & (offset < gone);
                *pixel = if shows { ink.wrapping_add(offset) } else { *pixel };
            }
        }
    }
}

impl Credits {
    /// Over another effect there is no knowing what colour to fade to, so letters only dissolve.
    fn inks(&self) -> Shades {
        if self.aurora.is_some() { FADED } else { INKS }
    }
}

fn dim_copies(palette: &mut Palette, dark: Color) {
    for (step, index) in FADED.indices().enumerate().skip(INKS.count()) {
        let (copy, ink) = (step / INKS.count(), INKS.nth(step % INKS.count()));
        palette[index] = palette[ink].mix(dark, copy as f32 / (COPIES as f32 - 0.4));
    }
}
