//! Pages of text that appear in turn.
//!
//! Nothing is remembered from frame to frame. The time says which page is on and how long it has
//! been, and from that and its number each letter works out where it is: not yet typed, in flight,
//! or at home. Fading can't be palette work over an unknown picture, so it is done by dither.

mod layout;
mod reveal;

use anyhow::Result;
use glam::{BVec2, Vec2, vec2};
use layout::{Layout, Line};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::effect::option::{Choice, FontOption, Number, PaletteOption, Text};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::Noise;
use mode13h::vga::{CENTER, Color, HEIGHT, Page, Ramp, Screen, Shades, WIDTH};
use reveal::{Reveal, Showing};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{BOX_HEIGHT, SCENERY, SIZE, TITLE, X, Y};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::scenery::sky::Sky;
use crate::effects::shared::text::lettering::Lettering;
use crate::effects::shared::text::wording::{FIGURES, Wording};

const TEXT: Text = Text::new(
    "text",
    "{title}\nhas a few words to say.\n\nA blank line turns the page,\nand the last one stays.",
    "The pages, with a blank line between them; they may hold {title} and {countdown 5:00}",
);
const REVEAL: Choice<Reveal> = Choice::new(
    "reveal",
    "type",
    &[("none", Reveal::None), ("type", Reveal::Type), ("fade", Reveal::Fade), ("fly", Reveal::Fly)],
    "How each page appears",
);
/// Each choice is the share of a line's spare room that lies to its left.
const ALIGN: Choice<f32> = Choice::new(
    "align",
    "center",
    &[("left", 0.0), ("center", 0.5), ("right", 1.0)],
    "Where the lines stand",
);
const BOX_WIDTH: Number =
    Number::new("box-width", 1.0, 0.1..=1.0, "How much of the view's width it may take");
const FONT: FontOption = FontOption::new("round");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The letters' colours");

pub const EFFECT: Definition =
    Definition::new::<Writer>("writer", "Pages of text that type themselves, fade or fly in")
        .with_options(&[
            &TEXT,
            &TITLE,
            &REVEAL,
            &ALIGN,
            &FONT,
            &PALETTE,
            &SCENERY,
            &BOX_WIDTH,
            &BOX_HEIGHT,
            &X,
            &Y,
            &SIZE,
        ]);

const FACE: Shades = Shades::new(1, 16);
/// At a size of 1, letters are at most this many rows high.
const TALLEST: f32 = 32.0;
/// The text keeps this share of the view clear at each edge.
const MARGIN: f32 = 0.04;
const SHADOW: Vec2 = vec2(1.0, 1.0);

struct Writer {
    wording: Wording,
    layout: Layout,
    lettering: Lettering,
    reveal: Reveal,
    align: f32,
    /// The width of the box that the lines are aligned in.
    width: f32,
    page_seconds: f64,
    mount: Mount,
    /// Pages are written at this size and about this point, and then moved and stretched.
    made_size: f32,
    home: Vec2,
    /// A page that stays put is moved in by this much, to be in view.
    nudge: Vec2,
    noise: Noise,
    ink: Page,
    finished: Sprite,
    backdrop: Option<Backdrop>,
}

impl Effect for Writer {
    fn new(setup: &Setup) -> Result<Self> {
        let (wording, mut font) = (Wording::new(&setup.get(&TEXT)?, setup)?, setup.get(&FONT)?);
        let (center, made_size, inside) =
            (setup.center()?, setup.size()?, setup.view() * (1.0 - 2.0 * MARGIN));
        // Near an edge the box shrinks, but not to less than a line. Then it moves in instead.
        let least = vec2(inside.x / 4.0, (font.height() as f32).min(inside.y));
        let share = vec2(setup.get(&BOX_WIDTH)?, setup.get(&BOX_HEIGHT)?);
        let room = (inside - 2.0 * (center - CENTER).abs()).min(setup.view() * share).max(least);
        let play = ((inside - room) / 2.0).max(Vec2::ZERO);
        let mut layout = Layout::new(&wording, &font, room, TALLEST * made_size);
        // A name or a motto is better small than cut in two.
        if layout.is_cramped && !setup.is_given(&FONT) {
            let small = setup.font("small")?;
            let smaller = Layout::new(&wording, &small, room, TALLEST * made_size);
            if !smaller.is_cramped {
                (font, layout) = (small, smaller);
            }
        }
        let home = center.clamp(CENTER - play, CENTER + play);
        let stays = BVec2::new(!setup.moves(&X), !setup.moves(&Y));
        let characters = wording.text.clone() + FIGURES;
        let sky = Sky::new(setup.noise(), HEIGHT as f32 - 1.0, 0.62).with_mountains(60.0);
        Ok(Self {
            lettering: Lettering::new(
                font,
                &characters,
                layout.zoom,
                &inks(setup.get(&PALETTE)?),
                FACE,
            ),
            page_seconds: setup.part_seconds() / layout.pages.len() as f64,
            reveal: setup.get(&REVEAL)?,
            align: setup.get(&ALIGN)?,
            width: room.x,
            mount: Mount::new(setup)?,
            nudge: Vec2::select(stays, home - center, Vec2::ZERO),
            home,
            noise: setup.noise(),
            ink: Page::default(),
            finished: Sprite::from_fn(WIDTH, HEIGHT, |_, _| 0),
            backdrop: Backdrop::new(setup, FACE.then(48), |at| sky.light(at))?,
            wording,
            layout,
            made_size,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, FACE)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
        }
        self.lettering.set_colors(&mut screen.palette);
        let Stance { center, size } = self.mount.at(clock);
        let center = center + self.nudge;
        let opacity = self.write_page(self.home, clock.seconds());
        self.finish(opacity);
        let stretch = size / self.made_size;
        let (corner, size) = (center - self.home * stretch, self.finished.size() * stretch);
        draw::stretched_sprite(&mut screen.page, &self.finished, corner, size, Blit::MASKED);
    }
}

impl Writer {
    /// Writes the page that is on, and says how much of it shows.
    fn write_page(&mut self, center: Vec2, seconds: f64) -> f32 {
        let Self { wording, lettering, layout, ink, .. } = self;
        let number = ((seconds / self.page_seconds) as usize).min(layout.pages.len() - 1);
        let (lines, span) = (&layout.pages[number], self.page_seconds as f32);
        let age = (seconds - number as f64 * self.page_seconds) as f32;
        let left = if number + 1 == layout.pages.len() { f32::INFINITY } else { span - age };
        let showing = Showing {
            reveal: self.reveal,
            age,
            left,
            span,
            letters: lines.iter().map(Line::len).sum(),
        };

        ink.clear(0);
        let height = (lines.len() as f32 - 1.0) * layout.leading + lettering.height();
        let mut letter = 0;
        for (row, line) in lines.iter().enumerate() {
            let cell = |&typed: &char| {
                Some((wording.shown(typed, seconds)?, lettering.advance(wording.measured(typed))))
            };
            let spare =
                self.width - line.iter().filter_map(cell).map(|(_, width)| width).sum::<f32>();
            let mut pen = center
                + vec2(
                    spare * self.align - self.width / 2.0,
                    row as f32 * layout.leading - height / 2.0,
                );
            for (character, width) in line.iter().filter_map(cell) {
                if let Some(offset) = showing.offset(letter, self.noise) {
                    let centring = Vec2::X * (width - lettering.advance(character)) / 2.0;
                    lettering.draw(ink, character, (pen + centring + offset).floor());
                }
                (pen.x, letter) = (pen.x + width, letter + 1);
            }
        }
        showing.opacity()
    }

    /// Gives the letters their shadow, and dithers them away.
    fn finish(&mut self, opacity: f32) {
        const ON_OR_OFF: Shades = Shades::new(0, 2);
        let (rows, shadow) = (self.ink.rows(), SHADOW.as_usizevec2());
        for (y, row) in self.finished.pixels_mut().chunks_exact_mut(WIDTH).enumerate() {
            let kept = [[0, 1, 2, 3].map(|x| ON_OR_OFF.dithered(opacity, x, y)); WIDTH / 4];
            let shaded = std::iter::repeat_n(&0, shadow.x).chain(&rows[y.saturating_sub(shadow.y)]);
            for (((pixel, &ink), &above), kept) in
                row.iter_mut().zip(&rows[y]).zip(shaded).zip(kept.as_flattened())
            {
                *pixel = ink.max(above.min(FACE.first())) * kept;
            }
        }
    }
}

/// A metal's ramp has darks, lights and a shine. With only a colour or two, the letters are the last
/// one and their border is the first, or black.
fn inks(ramp: Ramp) -> Ramp {
    match *ramp.stops() {
        [face] => Ramp::new([Color::BLACK, face.scaled(0.75), face, face]),
        [border, face] => Ramp::new([border.scaled(0.5), face.scaled(0.75), face, face]),
        _ => ramp,
    }
}
