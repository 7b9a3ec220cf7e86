//! What the live player needs of a window or a terminal.

use anyhow::Result;
use glam::Vec2;

use crate::vga::Screen;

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

pub trait Display {
    /// Adds what has happened since the last call, in order.
    fn poll(&mut self, events: &mut Vec<Event>) -> Result<()>;

    fn show(&mut self, screen: &Screen) -> Result<()>;

    fn set_title(&mut self, title: &str);

    fn toggle_fullscreen(&mut self) -> Result<()>;

    fn toggle_crt(&mut self);
}
