//! What passes between a show and whoever watches it, wherever that is: events in, and text out.

use glam::Vec2;
use mode13h_core::vga::Color;

/// A key, by what it means rather than where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the key of that name")]
pub enum Press {
    /// Anything printable, Space included.
    Char(char),
    Enter,
    Escape,
    Backspace,
    Tab,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    F1,
    F11,
}

/// Something that the viewer does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    Pressed(Press),
    /// A key that is being held down.
    Repeated(Press),
    /// The mouse moved this far, in screen pixels, with its button down.
    Dragged(Vec2),
    /// The close button or Ctrl-C.
    Quit,
}

/// Words for a display that shows them as real text, since it is too coarse for drawn letters.
pub struct TextBox {
    /// Where it goes.
    pub anchor: Anchor,
    /// Its background colour.
    pub paper: Color,
    /// Each line is a row of pieces, each in its own colour.
    pub lines: Vec<Vec<(String, Color)>>,
}

/// Where a [`TextBox`] goes.
pub enum Anchor {
    /// Centred at the top.
    Top,
    /// In the centre.
    Middle,
    /// Centred at the bottom.
    Bottom,
    /// All of the picture's lower half. Each line is a paragraph, and the last ones are in view.
    LowerHalf,
    /// The top left, in screen pixels.
    At(Vec2),
}
