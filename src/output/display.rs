//! What the live player needs of a window or a terminal.

use anyhow::Result;
use glam::Vec2;

use crate::vga::{Color, Screen};

/// A key, by what it means rather than where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Pressed(Press),
    /// A key that is being held down.
    Repeated(Press),
    /// The mouse moved this far, in screen pixels, with its button down.
    Dragged(Vec2),
    /// The close button or Ctrl-C.
    Quit,
}

/// Words for a display that shows them as real text, since it is too coarse for drawn letters.
pub struct Caption {
    pub place: Place,
    pub paper: Color,
    /// Each line is a row of pieces, each in its own colour.
    pub lines: Vec<Vec<(String, Color)>>,
}

pub enum Place {
    Middle,
    Bottom,
    /// All of the picture's lower half. Each line is a paragraph, and the last ones are in view.
    LowerHalf,
    /// The top left, in screen pixels.
    At(Vec2),
}

pub trait Display {
    /// Adds what has happened since the last call, in order.
    fn poll(&mut self, events: &mut Vec<Event>) -> Result<()>;

    fn show(&mut self, screen: &Screen) -> Result<()>;

    /// How many characters fit across, if it takes captions.
    fn text_columns(&self) -> Option<usize> {
        None
    }

    /// What is written over the frames from now on.
    fn set_captions(&mut self, _captions: Vec<Caption>) {}

    fn set_title(&mut self, title: &str);

    fn toggle_fullscreen(&mut self) -> Result<()>;

    fn toggle_crt(&mut self) -> Result<()>;
}
