//! Scrolling text: plain, on a sine wave, over a mirror or over water.
//!
//! The letters that are in view are drawn side by side on a virtual page. Each column of that is
//! then copied to the screen, lifted by a sine of its place: the wave stands still and the text runs
//! through it. A reflection is the same rows again in reverse order, with their indices moved to
//! dimmer copies of the palette. Shift each of those rows sideways and the mirror becomes water.

mod scenery;
mod tape;

use anyhow::Result;
use glam::vec2;
use mode13h::effect::option::{Choice, Count, Number, PaletteOption, SIZE, Text, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{sin, spin};
use mode13h::vga::{CENTER, Color, HEIGHT, Page, Palette, Screen, Shades, WIDTH};
use scenery::{BACKDROP, Scenery, ripple};
use tape::Tape;

use crate::effects::shared::options::{FONT, SCENERY, SPEED};
use crate::effects::shared::text::lettering::Lettering;

#[derive(Clone, Copy, PartialEq)]
enum Reflect {
    None,
    Mirror,
    Water,
}

const TEXT: Text = Text::new("text", "", "What scrolls; it may hold {pause 2} and {speed 0.5}");
const WAVE: Number = Number::new("wave", 0.0, 0.0..=60.0, "The height of the wave, in pixels");
const REFLECT: Choice<Reflect> = Choice::new(
    "reflect",
    "none",
    &[("none", Reflect::None), ("mirror", Reflect::Mirror), ("water", Reflect::Water)],
    "What lies under the text",
);
const PASSES: Count =
    Count::new("passes", 0, 0..=100, "Fit the text into the part this many times; 0 goes by speed");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The letters' colours");

/// The four scrollers differ only in their defaults.
macro_rules! scroller {
    ($name:literal, $summary:literal, $($option:expr),+) => {
        Definition::new::<Scroller>($name, $summary)
            .with_options(&[$(&$option),+, &PASSES, &SPEED, &FONT, &X, &Y, &SIZE])
    };
}

pub const PLAIN: Definition = scroller!(
    "scroller",
    "Bevelled gold letters between raster bars",
    TEXT.with_default("MODE 13h{pause 0.8}   320 by 200 pixels, 256 colours, and all the time in the world to say hello."),
    WAVE, REFLECT, PALETTE, BACKDROP.with_default("rasters"), SCENERY.with_default("ice")
);
pub const SINE: Definition = scroller!(
    "sine-scroller",
    "Text that runs through a wave",
    TEXT.with_default(
        "Up and down and up again: no intro was ever finished without a sine scroller."
    ),
    WAVE.with_default(20.0),
    REFLECT,
    PALETTE.with_default("chrome"),
    BACKDROP.with_default("ribbons"),
    SCENERY.with_default("neon")
);
pub const MIRROR: Definition = scroller!(
    "mirror-scroller",
    "Text on a glossy floor at sunset",
    TEXT.with_default("Copy the rows upside down, dim the palette, and the floor is polished."),
    WAVE,
    REFLECT.with_default("mirror"),
    PALETTE.with_default("ice"),
    BACKDROP.with_default("floor"),
    SCENERY.with_default("sunset")
);
pub const WATER: Definition = scroller!(
    "water-scroller",
    "Text over a rippling lake at night",
    TEXT.with_default("A quiet lake, a full moon, and every row nudged a little to one side."),
    WAVE,
    REFLECT.with_default("water"),
    PALETTE,
    BACKDROP.with_default("lake"),
    SCENERY.with_default("night")
);

const FACE: Shades = Shades::new(1, 23);
const SHADOW: Shades = FACE.then(1);
/// A reflection has so many copies of the face's shades, each dimmer than the last.
const DIMMINGS: usize = 4;
const REFLECTED: Shades = SHADOW.then(FACE.count() * DIMMINGS);

/// The text moves this many pixels a second at speed 1.
const PACE: f64 = 105.0;

struct Scroller {
    tape: Tape,
    lettering: Lettering,
    band: Page,
    /// The top of the letters' cells, and the row that they stand on, on the screen.
    top: i32,
    ground: i32,
    wave: f32,
    reflect: Reflect,
    scenery: Option<Scenery>,
}

impl Effect for Scroller {
    fn new(setup: &Setup) -> Result<Self> {
        let (font, text, center) = (setup.get(&FONT)?, setup.get(&TEXT)?, setup.center()?);
        let zoom = setup.size()?.min(120.0 / font.height() as f32);
        let lettering = Lettering::new(font, &text, zoom, &setup.get(&PALETTE)?, FACE);
        let mut tape =
            Tape::new(&text, center.x - CENTER.x, |character| lettering.advance(character));
        match setup.get(&PASSES)? {
            0 => tape.set_pace(PACE * f64::from(setup.get(&SPEED)?)),
            passes => tape.fit(passes, setup.part_seconds(), PACE),
        }
        let (wave, reflect) = (setup.get(&WAVE)?, setup.get(&REFLECT)?);
        let top = (center.y - lettering.height() * 0.45) as i32;
        let ground = top + (lettering.height() + wave * 1.3) as i32 + 1;
        let own = if reflect == Reflect::None { SHADOW } else { REFLECTED };
        let scenery = Scenery::new(setup, own.then(64), top as f32..ground as f32)?;
        Ok(Self { tape, lettering, band: Page::default(), top, ground, wave, reflect, scenery })
    }

    fn color_count(&self) -> usize {
        let own = if self.reflect == Reflect::None { SHADOW } else { REFLECTED };
        self.scenery.as_ref().map_or(own, Scenery::shades).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = clock.seconds();
        if let Some(scenery) = &self.scenery {
            scenery.draw(screen, clock);
        }
        self.lettering.set_colors(&mut screen.palette);

        // Accents rise above a cell, so the band has room to spare.
        let headroom = (self.lettering.height() * 0.4) as usize + 2;
        let rows = (self.lettering.height() as usize + headroom + 3).min(HEIGHT);
        self.band.rows_mut()[..rows].fill([0; WIDTH]);
        for (x, character) in self.tape.in_view(time) {
            self.lettering.draw(&mut self.band, character, vec2(x, headroom as f32));
        }
        let tops: [i32; WIDTH] = std::array::from_fn(|x| {
            let standing = sin((x as f32).to_radians());
            let travelling = sin(x as f32 / 37.0 + spin(time, 2.6));
            self.top - headroom as i32 - (self.wave * (standing + 0.3 * travelling)).round() as i32
        });
        let band = &self.band.rows()[..rows];

        if self.reflect == Reflect::None {
            for_each_dot(band, &tops, |x, y, _| screen.page.put(x + 2, y + 3, SHADOW.first()));
        } else {
            self.draw_reflection(screen, band, &tops, time);
        }
        for_each_dot(band, &tops, |x, y, index| screen.page.put(x, y, index));
    }
}

impl Scroller {
    fn draw_reflection(
        &self,
        screen: &mut Screen,
        band: &[[u8; WIDTH]],
        tops: &[i32; WIDTH],
        time: f64,
    ) {
        let floor = self.scenery.as_ref().map_or(Color::BLACK, Scenery::floor_color);
        dim_copies(&mut screen.palette, floor);
        // Water draws a reflection out toward the viewer.
        let stretch = if self.reflect == Reflect::Water { 1.7 } else { 1.0 };
        let reach = (self.ground - self.top) as f32 * stretch * 1.15;
        for (y, row) in (0..).zip(screen.page.rows_mut()).skip(self.ground.max(0) as usize) {
            let below = (y - self.ground) as f32;
            let sway = if self.reflect == Reflect::Water { ripple(below + 9.0, time) } else { 0.0 };
            let source_y = self.ground - 1 - ((below + sway * 0.4) / stretch) as i32;
            let dimming = ((below / reach * DIMMINGS as f32) as usize).min(DIMMINGS - 1);
            if below > reach * 1.3 {
                break;
            }
            let offset = REFLECTED.nth(dimming * FACE.count()) - FACE.first();
            for (x, pixel) in (sway.round() as i32..).zip(row) {
                let x = x.clamp(0, WIDTH as i32 - 1) as usize;
                if let Some(index @ 1..) = band.get((source_y - tops[x]) as usize).map(|row| row[x])
                {
                    *pixel = index + offset;
                }
            }
        }
    }
}

/// Visits the ink of the band, with each column moved down to its own top.
fn for_each_dot(band: &[[u8; WIDTH]], tops: &[i32; WIDTH], mut visit: impl FnMut(i32, i32, u8)) {
    for (y, row) in (0..).zip(band) {
        for ((x, &index), top) in (0..).zip(row).zip(tops).filter(|((_, index), _)| **index != 0) {
            visit(x, top + y, index);
        }
    }
}

fn dim_copies(palette: &mut Palette, floor: Color) {
    for (step, index) in REFLECTED.indices().enumerate() {
        let (dimming, shade) = (step / FACE.count(), step % FACE.count());
        palette[index] = palette[FACE.nth(shade)].mix(floor, 0.42 + 0.13 * dimming as f32);
    }
}
