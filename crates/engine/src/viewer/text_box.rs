//! Words that are shown as real text.

use glam::Vec2;
use mode13h_core::vga::Color;

/// Words for a display that shows them as real text, since it is too coarse for drawn letters.
pub struct TextBox {
    pub anchor: Anchor,
    pub paper: Color,
    /// Each line is a row of pieces, each in its own colour.
    pub lines: Vec<Vec<(String, Color)>>,
}

pub enum Anchor {
    Top,
    Middle,
    Bottom,
    /// All of the picture's lower half. Each line is a paragraph, and the last ones are in view.
    LowerHalf,
    /// The top left, in screen pixels.
    At(Vec2),
}
