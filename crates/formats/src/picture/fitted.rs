//! A picture made ready for the screen.

use glam::Vec2;
use mode13h_core::draw::{self, Blit, Sprite};
use mode13h_core::vga::{Color, Page, Palette};

use super::cycle::Cycle;
use super::timing::Timing;

/// A [`Picture`](super::Picture) at one size, in a run of palette slots.
#[derive(Clone, Debug)]
pub struct FittedPicture {
    /// There is at least one, and all are of one size.
    pub(super) frames: Vec<Sprite>,
    pub(super) timing: Timing,
    pub(super) first: u8,
    pub(super) colors: Vec<Color>,
    pub(super) cycling: Option<Box<Cycling>>,
}

#[derive(Clone, Debug)]
pub(super) struct Cycling {
    /// The painting's own palette, which the cycles refer to.
    pub palette: Palette,
    pub cycles: Vec<Cycle>,
    /// Each slot whose colour moves, with its index in the painting.
    pub slots: Vec<(u8, u8)>,
}

impl FittedPicture {
    pub(super) fn still(sprite: Sprite, first: u8, colors: Vec<Color>) -> Self {
        Self { frames: vec![sprite], timing: Timing::default(), first, colors, cycling: None }
    }

    /// Its pixels: indices in the shades that it was given, and 0 where it is transparent.
    pub fn sprite(&self) -> &Sprite {
        &self.frames[0]
    }

    /// Every frame of an [animation](super::Picture::animated_in_box), or else just the
    /// [`sprite`](Self::sprite). They share one size and one set of colours.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// The place in [`frames`](Self::frames) of the one that shows after `seconds`.
    pub fn frame_at(&self, seconds: f64) -> usize {
        self.timing.frame_at(seconds).min(self.frames.len() - 1)
    }

    /// The slot of the first of its [`colors`](Self::colors).
    pub fn first(&self) -> u8 {
        self.first
    }

    /// The colours that it uses, at rest. There may be fewer than it was allowed.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// One past the highest index that it uses.
    pub fn end(&self) -> usize {
        usize::from(self.first) + self.colors.len()
    }

    /// Draws it around `center`, through its mask.
    pub fn draw(&self, page: &mut Page, center: Vec2) {
        self.draw_at(page, center, 0.0);
    }

    /// Like [`draw`](Self::draw), with the frame that shows after `seconds`.
    pub fn draw_at(&self, page: &mut Page, center: Vec2, seconds: f64) {
        let frame = &self.frames[self.frame_at(seconds)];
        draw::sprite(page, frame, (center - frame.size() / 2.0).floor(), Blit::MASKED);
    }

    /// Sets its slots as they are after `seconds` of colour cycling, blended between steps.
    pub fn set_colors(&self, palette: &mut Palette, seconds: f64) {
        self.cycle(palette, seconds, true);
    }

    /// Like [`set_colors`](Self::set_colors), but colours jump a step at a time, as in Deluxe Paint.
    pub fn set_stepped_colors(&self, palette: &mut Palette, seconds: f64) {
        self.cycle(palette, seconds, false);
    }

    fn cycle(&self, palette: &mut Palette, seconds: f64, blend: bool) {
        palette.set(self.first, &self.colors);
        let Some(cycling) = &self.cycling else { return };
        let mut turned = cycling.palette.clone();
        for cycle in &cycling.cycles {
            cycle.turn(&mut turned, seconds, blend);
        }
        for &(slot, index) in &cycling.slots {
            palette[slot] = turned[index];
        }
    }
}
