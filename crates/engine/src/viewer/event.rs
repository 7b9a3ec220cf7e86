//! What the viewer does.

use glam::Vec2;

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
