//! Keys and the mouse, as an effect sees them.

use glam::Vec2;

/// A key that was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A printable character: one that the effect [claims](super::Definition::with_keys), in lower
    /// case, or any at all while it [takes typing](super::Definition::with_typing).
    Char(char),
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Enter, while typing.
    Enter,
    /// Backspace, while typing.
    Backspace,
}

/// What the viewer did since the last tick. In an export, nothing.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub(crate) keys: Vec<Key>,
    pub(crate) drag: Vec2,
    pub(crate) typing: bool,
}

impl Input {
    /// The keys pressed, in order.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// How far the mouse moved with its button down, in screen pixels.
    pub fn drag(&self) -> Vec2 {
        self.drag
    }

    /// Whether the effect has the keyboard: from the viewer's Enter until their Esc.
    pub fn is_typing(&self) -> bool {
        self.typing
    }

    /// Adds what the viewer has done since.
    pub fn add(&mut self, more: &Self) {
        self.keys.extend(&more.keys);
        self.drag += more.drag;
        self.typing = more.typing;
    }

    /// Forgets what a tick has seen.
    pub(crate) fn consume(&mut self) {
        self.keys.clear();
        self.drag = Vec2::ZERO;
    }
}
