//! Pages of text that appear in turn.
//!
//! Nothing is remembered from frame to frame. The time says which page is on and how long it has
//! been, and from that and its number each letter works out where it is: not yet typed, in flight,
//! or at home. Fading can't be palette work over an unknown picture, so it is done by dither.

mod desk;
mod gilding;
mod layout;
mod options;
mod panel;
mod reveal;

use anyhow::Result;
use desk::{Desk, FACE};
use gilding::Gilding;
use glam::Vec2;
use mode13h::draw::{self, Blit};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::Noise;
use mode13h::vga::{Page, Screen};
use panel::Panel;
use reveal::{Reveal, Showing};

use crate::shared::dials::{Mount, Stance};

/// Which page is on at some time, and where it has got to. Each has `span` seconds.
fn page_at(seconds: f64, span: f64, desk: &Desk, reveal: Reveal) -> (usize, Showing) {
    let last = desk.pages() - 1;
    let page = ((seconds / span) as usize).min(last);
    let (age, span) = ((seconds - page as f64 * span) as f32, span as f32);
    let left = if page == last { f32::INFINITY } else { span - age };
    (page, Showing { reveal, age, left, span, letters: desk.letter_count(page) })
}

/// Writes each letter that has come, as far from its place as it still is.
fn write(ink: &mut Page, desk: &Desk, page: usize, showing: Showing, seconds: f64, noise: Noise) {
    ink.clear(0);
    for (number, letter) in desk.letters(page, seconds).enumerate() {
        let Some(offset) = showing.offset(number, noise) else { continue };
        desk.strike(ink, letter, offset, showing.heat(number));
        if showing.is_at_cursor(number) {
            desk.draw_cursor(ink, letter);
        }
    }
}

pub const EFFECT: Definition =
    Definition::new::<Writer>("writer", "Pages of text that type themselves, fade or fly in")
        .with_options(options::ALL);

struct Writer {
    desk: Desk,
    reveal: Reveal,
    page_seconds: f64,
    mount: Mount,
    noise: Noise,
    ink: Page,
    gilding: Gilding,
    panel: Option<Panel>,
}

impl Effect for Writer {
    fn new(setup: &Setup) -> Result<Self> {
        let desk = Desk::new(setup)?;
        Ok(Self {
            reveal: setup.get(&options::REVEAL)?,
            page_seconds: setup.part_seconds() / desk.pages() as f64,
            mount: Mount::new(setup)?,
            noise: setup.noise(),
            ink: Page::default(),
            gilding: Gilding::new(&desk.lettering),
            panel: Panel::new(setup)?,
            desk,
        })
    }

    fn color_count(&self) -> usize {
        if self.panel.is_some() { panel::CLOTH.end() } else { FACE.end() }
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (desk, seconds) = (&self.desk, clock.seconds());
        let (page, showing) = page_at(seconds, self.page_seconds, desk, self.reveal);
        write(&mut self.ink, desk, page, showing, seconds, self.noise);
        let finished = self.gilding.finish(&self.ink, showing);

        // The page was written at its usual place and size, and is now moved and stretched.
        let Stance { center, size } = self.mount.at(clock);
        let stretch = size / desk.size;
        let corner = center + desk.nudge - desk.home * stretch;
        if let Some(panel) = &self.panel {
            let bounds = |page| desk.bounds(page).map(|point: Vec2| corner + point * stretch);
            panel.draw(
                screen,
                [page, (page + 1).min(desk.pages() - 1)].map(bounds),
                showing,
                seconds,
            );
        }
        desk.lettering.set_colors(&mut screen.palette);
        let size = finished.size() * stretch;
        draw::stretched_sprite(&mut screen.page, finished, corner, size, Blit::MASKED);
    }
}
