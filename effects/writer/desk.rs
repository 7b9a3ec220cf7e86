//! The text, fitted into its box: where each letter of each page belongs, and how it is struck.

use anyhow::Result;
use glam::{BVec2, Vec2, vec2};
use mode13h::draw::{self, Span};
use mode13h::effect::Setup;
use mode13h::vga::{CENTER, Color, Page, Ramp, Shades};

use super::layout::{Layout, Line};
use super::options::{ALIGN, BOX_WIDTH, FONT, PALETTE, TEXT};
use crate::shared::options::{BOX_HEIGHT, X, Y};
use crate::shared::text::lettering::Lettering;
use crate::shared::text::wording::{FIGURES, Wording};

pub const FACE: Shades = Shades::new(1, 16);
/// At a size of 1, letters are at most this many rows high.
const TALLEST: f32 = 32.0;
/// The text keeps this share of the view clear at each edge, and more when it has a frame.
const MARGIN: f32 = 0.04;
const FRAMED_MARGIN: f32 = 0.08;

pub struct Desk {
    pub lettering: Lettering,
    /// Pages are written at this size and about this point.
    pub size: f32,
    pub home: Vec2,
    /// A page that stays put is moved in by this much, to be in view.
    pub nudge: Vec2,
    wording: Wording,
    layout: Layout,
    align: f32,
    /// The width of the box that the lines are aligned in.
    width: f32,
}

/// A character, and the corner and the width of its cell.
#[derive(Clone, Copy)]
pub struct Sort {
    character: char,
    pen: Vec2,
    width: f32,
}

impl Desk {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (wording, mut font) = (Wording::new(&setup.get(&TEXT)?, setup)?, setup.get(&FONT)?);
        let margin = if setup.is_bottom() { FRAMED_MARGIN } else { MARGIN };
        let (center, size, inside) =
            (setup.center()?, setup.size()?, setup.view() * (1.0 - 2.0 * margin));
        // Near an edge the box shrinks, but not to less than a line. Then it moves in instead.
        let least = vec2(inside.x / 4.0, (font.height() as f32).min(inside.y));
        let share = vec2(setup.get(&BOX_WIDTH)?, setup.get(&BOX_HEIGHT)?);
        let room = (inside - 2.0 * (center - CENTER).abs()).min(setup.view() * share).max(least);
        let play = ((inside - room) / 2.0).max(Vec2::ZERO);
        let mut layout = Layout::new(&wording, &font, room, TALLEST * size);
        // A name or a motto is better small than cut in two.
        if layout.is_cramped && !setup.is_given(&FONT) {
            let small = setup.font("small")?;
            let smaller = Layout::new(&wording, &small, room, TALLEST * size);
            if !smaller.is_cramped {
                (font, layout) = (small, smaller);
            }
        }
        let home = center.clamp(CENTER - play, CENTER + play);
        let stays = BVec2::new(!setup.moves(&X), !setup.moves(&Y));
        let (characters, inks) = (wording.text.clone() + FIGURES, inks(setup.get(&PALETTE)?));
        Ok(Self {
            lettering: Lettering::new(font, &characters, layout.zoom, &inks, FACE),
            size,
            home,
            nudge: Vec2::select(stays, home - center, Vec2::ZERO),
            wording,
            layout,
            align: setup.get(&ALIGN)?,
            width: room.x,
        })
    }

    /// There is at least one.
    pub fn pages(&self) -> usize {
        self.layout.pages.len()
    }

    pub fn letter_count(&self, page: usize) -> usize {
        self.layout.pages[page].iter().map(Line::len).sum()
    }

    /// A page's letters, in the order of reading. A countdown's depend on the time.
    pub fn letters(&self, page: usize, seconds: f64) -> impl Iterator<Item = Sort> {
        let lines = &self.layout.pages[page];
        let height = (lines.len() as f32 - 1.0) * self.layout.leading + self.lettering.height();
        let cell = move |&typed: &char| {
            let width = self.lettering.advance(self.wording.measured(typed));
            Some((self.wording.shown(typed, seconds)?, width))
        };
        lines.iter().enumerate().flat_map(move |(row, line)| {
            let used: f32 = line.iter().filter_map(cell).map(|(_, width)| width).sum();
            let left = (self.width - used) * self.align - self.width / 2.0;
            let start = self.home + vec2(left, row as f32 * self.layout.leading - height / 2.0);
            line.iter().filter_map(cell).scan(start, |pen, (character, width)| {
                let sort = Sort { character, pen: *pen, width };
                pen.x += width;
                Some(sort)
            })
        })
    }

    /// The top left and the bottom right of a page's letters.
    pub fn bounds(&self, page: usize) -> [Vec2; 2] {
        let cell = |sort: Sort| [sort.pen, sort.pen + vec2(sort.width, self.lettering.height())];
        let cells = self.letters(page, 0.0).map(cell);
        cells.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]).unwrap_or([self.home; 2])
    }

    /// Draws a letter `offset` from its place. With a `heat` of 1, it is white.
    pub fn strike(&self, ink: &mut Page, sort: Sort, offset: Vec2, heat: f32) {
        let centring = Vec2::X * (sort.width - self.lettering.advance(sort.character)) / 2.0;
        let pen = (sort.pen + centring + offset).floor();
        self.lettering.draw(ink, sort.character, pen);
        if heat > 0.0 && self.lettering.is_metal() {
            let (corner, boost) = (pen.as_ivec2(), (heat * FACE.count() as f32 * 0.7) as u8);
            let rows = corner.y..corner.y + self.lettering.height() as i32;
            for span in
                rows.filter_map(|y| Span::clipped(y, corner.x..corner.x + sort.width as i32))
            {
                for pixel in span.pixels(ink).iter_mut().filter(|pixel| **pixel > FACE.first()) {
                    *pixel = (*pixel + boost).min(FACE.last());
                }
            }
        }
    }

    /// Draws the cursor that follows a letter.
    pub fn draw_cursor(&self, ink: &mut Page, after: Sort) {
        let height = self.lettering.height();
        let corner = after.pen + vec2(after.width + 1.0, 0.04 * height);
        draw::fill_rectangle(ink, corner, vec2(0.36, 0.72) * height, FACE.last());
    }
}

/// A metal's ramp has darks, lights and a shine. With only a colour or two, the letters are the last
/// one and their border is the first, or black.
pub fn inks(ramp: Ramp) -> Ramp {
    match *ramp.stops() {
        [face] => Ramp::new([Color::BLACK, face.scaled(0.75), face, face]),
        [border, face] => Ramp::new([border.scaled(0.5), face.scaled(0.75), face, face]),
        _ => ramp,
    }
}
