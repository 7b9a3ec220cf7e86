//! The hidden page on which the letters in view are set in a straight line.

use std::ops::Range;

use anyhow::Result;
use glam::vec2;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::vga::{CENTER, HEIGHT, Page, Palette, Shades, WIDTH};

use super::SWELLS;
use super::fit::Fit;
use super::options::{PALETTE, PASSES, TEXT, WAVE};
use super::scenery::{BACKDROP, Locale};
use super::tape::Tape;
use crate::shared::dials::{Mount, Stance, Throttle};
use crate::shared::options::FONT;
use crate::shared::text::lettering::Lettering;
use crate::shared::text::wording::{FIGURES, Wording};

pub const FACE: Shades = Shades::new(1, 23);

/// The text moves this many pixels a second at speed 1.
const PACE: f64 = 105.0;
/// The highest crest is this many heights of the wave.
const CREST: f32 = SWELLS[0].height + SWELLS[1].height;
/// On its banner the text has the screen to itself, and is this many times as large. So is the
/// wave, unless it is given.
const BANNER_ZOOM: f32 = 1.5;

pub struct Band {
    /// The screen rows from the top of the letters' cells to the ground under the wave.
    pub text: Range<i32>,
    /// The height of the wave, in pixels.
    pub wave: f32,
    /// The height of a letter's cell, in pixels.
    height: f32,
    page: Page,
    wording: Wording,
    tape: Tape,
    lettering: Lettering,
    throttle: Throttle,
    mount: Mount,
    wave_dial: Dial,
    zoom: f32,
    wave_zoom: f32,
    /// The tape and the lettering are made for the usual size, and any other is a stretch of that.
    usual_size: f32,
    fit: Fit,
    /// How many rows it was moved down, to be in view.
    nudge: f32,
}

impl Band {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (font, rest) = (setup.get(&FONT)?, Stance::at_rest(setup)?);
        let has_banner = setup.is_bottom() && setup.get(&BACKDROP)? == Locale::Ribbons;
        let zoom = if has_banner { BANNER_ZOOM } else { 1.0 };
        let wave_zoom = if setup.is_given(&WAVE) { 1.0 } else { zoom };
        let (wording, fit) =
            (Wording::new(&setup.get(&TEXT)?, setup)?, Fit::new(setup.view(), font.height()));
        let (usual_size, characters) = (fit.zoom(rest.size * zoom), wording.text.clone() + FIGURES);
        let lettering = Lettering::new(font, &characters, usual_size, &setup.get(&PALETTE)?, FACE);
        let advance = |character| lettering.advance(wording.measured(character));
        let mut tape = Tape::new(&wording.text, setup.view().x, advance);
        let passes = setup.get(&PASSES)?;
        let throttle = Throttle::new(setup, passes > 0)?;
        match passes {
            0 => tape.set_pace(PACE * throttle.usual),
            _ => tape.fit(passes, setup.part_seconds(), PACE, rest.center.x - CENTER.x),
        }
        let (wave, height) = (fit.wave(setup.get(&WAVE)? * wave_zoom), lettering.height());
        let nudge = fit.nudge(rest.center.y, height * 0.55 + wave * CREST);
        Ok(Self {
            text: text_rows(rest.center.y + nudge, height, wave),
            wave,
            height,
            page: Page::default(),
            wording,
            tape,
            lettering,
            throttle,
            mount: Mount::new(setup)?,
            wave_dial: setup.dial(&WAVE)?,
            zoom,
            wave_zoom,
            usual_size,
            fit,
            nudge,
        })
    }

    /// Sets the letters that are in view now.
    pub fn write(&mut self, clock: &Clock) {
        let Stance { center, size } = self.mount.at(clock);
        let stretch = self.fit.zoom(size * self.zoom) / self.usual_size;
        self.wave = self.fit.wave(self.wave_dial.at(clock) * self.wave_zoom);
        self.height = self.lettering.height() * stretch;
        self.text = text_rows(center.y + self.nudge, self.height, self.wave);
        let (rows, down) = (self.rows().len(), self.headroom() as f32);
        self.page.rows_mut()[..rows].fill([0; WIDTH]);
        let wound = self.throttle.seconds(clock);
        for (x, character) in self.tape.in_view(wound, stretch, center.x - CENTER.x) {
            let Some(character) = self.wording.shown(character, clock.seconds()) else { continue };
            self.lettering.draw_stretched(&mut self.page, character, vec2(x, down), stretch);
        }
    }

    pub fn rows(&self) -> &[[u8; WIDTH]] {
        &self.page.rows()[..(self.letter_rows().end as usize + 3).min(HEIGHT)]
    }

    /// Which of its rows the letters' cells take up.
    pub fn letter_rows(&self) -> Range<i32> {
        self.headroom()..self.headroom() + self.height as i32
    }

    /// The screen row of its first row, where the wave is level.
    pub fn top(&self) -> i32 {
        self.text.start - self.headroom()
    }

    pub fn set_colors(&self, palette: &mut Palette) {
        self.lettering.set_colors(palette);
    }

    /// An index of a letter, so many `shades` brighter. The border stays dark.
    pub fn lit(&self, index: u8, shades: f32) -> u8 {
        if index == FACE.first() || !self.lettering.is_metal() {
            return index;
        }
        index.saturating_add_signed(shades as i8).clamp(FACE.nth(3).min(index), FACE.last())
    }

    /// Accents rise above a cell, so the band has this many rows to spare.
    fn headroom(&self) -> i32 {
        (self.height * 0.4) as i32 + 2
    }
}

fn text_rows(y: f32, height: f32, wave: f32) -> Range<i32> {
    let top = (y - height * 0.45) as i32;
    top..top + (height + wave * CREST) as i32 + 1
}
