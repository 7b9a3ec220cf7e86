//! Scrolling text: plain, on a sine wave, over a mirror or over water.
//!
//! The letters that are in view are drawn side by side on a virtual page. Each column of that is
//! then copied to the screen, lifted by a sine of its place: the wave stands still and the text runs
//! through it. A reflection is the same rows again in reverse order, with their indices moved to
//! dimmer copies of the palette. Shift each of those rows sideways and the mirror becomes water.

mod fit;
mod scenery;
mod tape;

use std::ops::Range;

use anyhow::Result;
use fit::Fit;
use glam::vec2;
use mode13h::effect::option::{Choice, Count, Number, PaletteOption, Text};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{sin, spin};
use mode13h::vga::{CENTER, Color, HEIGHT, Page, Palette, Screen, Shades, WIDTH};
use scenery::{BACKDROP, Scenery, ripple};
use tape::Tape;

use crate::effects::shared::dials::{Mount, Stance, Throttle};
use crate::effects::shared::options::{FONT, SCENERY, SIZE, SPEED, TITLE, X, Y};
use crate::effects::shared::text::lettering::Lettering;
use crate::effects::shared::text::wording::{FIGURES, Wording};

#[derive(Clone, Copy, PartialEq)]
enum Reflect {
    None,
    Mirror,
    Water,
}

const TEXT: Text = Text::new(
    "text",
    "",
    "What scrolls; it may hold {pause 2}, {speed 0.5}, {title} and {countdown 5:00}",
);
const WAVE: Number =
    Number::new("wave", 0.0, 0.0..=60.0, "The height of the wave, in pixels").movable();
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
            .with_options(&[$(&$option),+, &TITLE, &PASSES, &SPEED, &FONT, &X, &Y, &SIZE])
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
    wording: Wording,
    tape: Tape,
    lettering: Lettering,
    band: Page,
    throttle: Throttle,
    mount: Mount,
    wave: Dial,
    /// The tape and the lettering are made for the usual size, and any other is a stretch of that.
    usual_size: f32,
    fit: Fit,
    /// How many rows it was moved down, to be in view.
    nudge: f32,
    reflect: Reflect,
    scenery: Option<Scenery>,
}

impl Effect for Scroller {
    fn new(setup: &Setup) -> Result<Self> {
        let (font, rest) = (setup.get(&FONT)?, Stance::at_rest(setup)?);
        let (wording, fit) =
            (Wording::new(&setup.get(&TEXT)?, setup)?, Fit::new(setup.view(), font.height()));
        let (usual_size, characters) = (fit.zoom(rest.size), wording.text.clone() + FIGURES);
        let lettering = Lettering::new(font, &characters, usual_size, &setup.get(&PALETTE)?, FACE);
        let advance = |character| lettering.advance(wording.measured(character));
        let mut tape = Tape::new(&wording.text, setup.view().x, advance);
        let (passes, reflect) = (setup.get(&PASSES)?, setup.get(&REFLECT)?);
        let throttle = Throttle::new(setup, passes > 0)?;
        match passes {
            0 => tape.set_pace(PACE * throttle.usual),
            _ => tape.fit(passes, setup.part_seconds(), PACE, rest.center.x - CENTER.x),
        }
        let wave = fit.wave(setup.get(&WAVE)?);
        let nudge = fit.nudge(rest.center.y, lettering.height() * 0.55 + wave * 1.3);
        let rows = text_rows(rest.center.y + nudge, lettering.height(), wave);
        let own = if reflect == Reflect::None { SHADOW } else { REFLECTED };
        Ok(Self {
            tape,
            lettering,
            band: Page::default(),
            throttle,
            mount: Mount::new(setup)?,
            wave: setup.dial(&WAVE)?,
            usual_size,
            wording,
            fit,
            nudge,
            reflect,
            scenery: Scenery::new(setup, own.then(64), rows.start as f32..rows.end as f32)?,
        })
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

        let (Stance { center, size }, wave) =
            (self.mount.at(clock), self.fit.wave(self.wave.at(clock)));
        let stretch = self.fit.zoom(size) / self.usual_size;
        let height = self.lettering.height() * stretch;
        let text = text_rows(center.y + self.nudge, height, wave);
        // Accents rise above a cell, so the band has room to spare.
        let headroom = (height * 0.4) as usize + 2;
        let rows = (height as usize + headroom + 3).min(HEIGHT);
        self.band.rows_mut()[..rows].fill([0; WIDTH]);
        let wound = self.throttle.seconds(clock);
        for (x, character) in self.tape.in_view(wound, stretch, center.x - CENTER.x) {
            let Some(character) = self.wording.shown(character, time) else { continue };
            let pen = vec2(x, headroom as f32);
            self.lettering.draw_stretched(&mut self.band, character, pen, stretch);
        }
        let tops: [i32; WIDTH] = std::array::from_fn(|x| {
            let standing = sin((x as f32).to_radians());
            let travelling = sin(x as f32 / 37.0 + spin(time, 2.6));
            text.start - headroom as i32 - (wave * (standing + 0.3 * travelling)).round() as i32
        });
        let band = &self.band.rows()[..rows];

        if self.reflect == Reflect::None {
            for_each_dot(band, &tops, |x, y, _| screen.page.put(x + 2, y + 3, SHADOW.first()));
        } else {
            self.draw_reflection(screen, band, &tops, text, time);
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
        text: Range<i32>,
        time: f64,
    ) {
        let floor = self.scenery.as_ref().map_or(Color::BLACK, Scenery::floor_color);
        dim_copies(&mut screen.palette, floor);
        // Text that rises from the floor leaves its reflection down there.
        let ground = self.scenery.as_ref().map_or(text.end, |it| text.end.max(it.ground()));
        // Water draws a reflection out toward the viewer.
        let stretch = if self.reflect == Reflect::Water { 1.7 } else { 1.0 };
        let reach = (ground - text.start) as f32 * stretch * 1.15;
        for (y, row) in (0..).zip(screen.page.rows_mut()).skip(ground.max(0) as usize) {
            let below = (y - ground) as f32;
            let sway = if self.reflect == Reflect::Water { ripple(below + 9.0, time) } else { 0.0 };
            let source_y = ground - 1 - ((below + sway * 0.4) / stretch) as i32;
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

/// The screen rows from the top of the letters' cells to the ground under the wave.
fn text_rows(y: f32, height: f32, wave: f32) -> Range<i32> {
    let top = (y - height * 0.45) as i32;
    top..top + (height + wave * 1.3) as i32 + 1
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
