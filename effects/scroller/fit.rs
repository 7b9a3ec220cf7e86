//! How the text keeps whole and legible in a view that is smaller than the screen.

use glam::Vec2;
use mode13h::vga::{CENTER, HEIGHT, WIDTH};

/// No size makes a line more rows tall than this.
const TALLEST: f32 = 120.0;
/// In a smaller view, a line at size 1 takes no more than these shares of its width and its height.
const ROOM: Vec2 = Vec2::new(0.13, 0.26);
/// A letter's border and shadow reach this many rows past its cell.
const FRINGE: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Fit {
    view: Vec2,
    font_height: f32,
}

impl Fit {
    pub fn new(view: Vec2, font_height: usize) -> Self {
        Self { view, font_height: font_height as f32 }
    }

    /// How many times the font's size the letters are.
    pub fn zoom(self, size: f32) -> f32 {
        if self.is_whole() {
            return size.min(TALLEST / self.font_height);
        }
        let shrink = ((ROOM * self.view).min_element() / self.font_height).min(1.0);
        (size * shrink).min(TALLEST * self.tallness() / self.font_height)
    }

    /// A wave is as much lower as the view is.
    pub fn wave(self, wave: f32) -> f32 {
        wave * self.tallness()
    }

    /// How far down to move a text that rests at `y`, and reaches so far above and below that.
    pub fn nudge(self, y: f32, reach: f32) -> f32 {
        let play = (self.view.y / 2.0 - reach - FRINGE).max(0.0);
        if self.is_whole() { 0.0 } else { y.clamp(CENTER.y - play, CENTER.y + play) - y }
    }

    fn tallness(self) -> f32 {
        self.view.y / HEIGHT as f32
    }

    fn is_whole(self) -> bool {
        self.view == Vec2::new(WIDTH as f32, HEIGHT as f32)
    }
}
