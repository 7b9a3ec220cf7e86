//! What each key does.

use crate::effect::Key;
use crate::reel::{Part, Way};
use crate::viewer::Press;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Skip(Way),
    /// Goes back or on by a bar.
    Bar(Way),
    Quit,
    /// Leaves a lesson that the key E began, or else quits.
    Leave,
    Pause,
    Step,
    Fullscreen,
    Crt,
    Mute,
    Screenshot,
    Xray,
    /// Picks the next option in the x-ray, or the one before.
    Pick(Way),
    Turn(Way),
    /// Gives the picked option its first value again.
    Restore,
    Explain,
    Help,
    StartTyping,
    StopTyping,
    ToEffect(Key),
}

/// What has first call on the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Show,
    Typing,
    Xray,
    /// An option that has been picked in the x-ray.
    Knob,
}

pub const HINT: &str = "Space: next   H: help   Esc: quit";

const HELP: [(&str, &str); 12] = [
    ("Space → ←", "next or previous effect"),
    ("[ ]", "a bar back, a bar on"),
    ("P", "pause"),
    (". (dot)", "one frame on"),
    ("F", "fullscreen"),
    ("C", "CRT look"),
    ("M", "mute"),
    ("S", "screenshot"),
    ("E", "explain how it works"),
    ("Tab", "x-ray, and tinkering"),
    ("H", "this help"),
    ("Esc Q", "quit"),
];

impl Action {
    pub fn of(press: Press, part: &Part, focus: Focus) -> Option<Self> {
        let typing = focus == Focus::Typing;
        let picking = matches!(focus, Focus::Xray | Focus::Knob);
        Some(match press {
            Press::Down if picking => Self::Pick(Way::Next),
            Press::Up if focus == Focus::Knob => Self::Pick(Way::Previous),
            Press::Right if focus == Focus::Knob => Self::Turn(Way::Next),
            Press::Left if focus == Focus::Knob => Self::Turn(Way::Previous),
            Press::Backspace if focus == Focus::Knob => Self::Restore,
            Press::Char(character) if typing => Self::ToEffect(Key::Char(character)),
            Press::Enter if typing => Self::ToEffect(Key::Enter),
            Press::Backspace if typing => Self::ToEffect(Key::Backspace),
            Press::Escape if typing => Self::StopTyping,
            // Someone correcting a word doesn't mean to leave.
            Press::Left | Press::Right if typing => return None,
            Press::Enter if part.definitions().any(|e| e.takes_typing()) => Self::StartTyping,
            Press::Char(character) => Self::of_character(character.to_ascii_lowercase(), part),
            Press::Enter | Press::Right | Press::PageDown => Self::Skip(Way::Next),
            Press::Left | Press::PageUp => Self::Skip(Way::Previous),
            Press::Up => Self::ToEffect(Key::Up),
            Press::Down => Self::ToEffect(Key::Down),
            Press::Escape => Self::Leave,
            Press::Tab => Self::Xray,
            Press::F1 => Self::Help,
            Press::F11 => Self::Fullscreen,
            Press::Backspace => return None,
        })
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Step | Self::Bar(_) | Self::Pick(_) | Self::Turn(_) | Self::ToEffect(_)
        )
    }

    fn of_character(character: char, part: &Part) -> Self {
        let mut claimed = part.definitions().flat_map(|effect| effect.keys());
        match character {
            ' ' => Self::Skip(Way::Next),
            'q' => Self::Quit,
            'p' => Self::Pause,
            '.' => Self::Step,
            'f' => Self::Fullscreen,
            'c' => Self::Crt,
            'm' => Self::Mute,
            's' => Self::Screenshot,
            'h' | '?' => Self::Help,
            'e' => Self::Explain,
            '[' => Self::Bar(Way::Previous),
            ']' => Self::Bar(Way::Next),
            _ if claimed.any(|&(key, _)| key == character) => Self::ToEffect(Key::Char(character)),
            _ => Self::Skip(Way::Next),
        }
    }
}

/// The player's keys and then the part's own, each with what it does.
pub fn help(part: &Part) -> Vec<(String, &'static str)> {
    let named = |&(key, does): &(&str, &'static str)| (key.to_owned(), does);
    let mut lines: Vec<_> = HELP.iter().map(named).collect();
    for line in part.definitions().flat_map(|effect| effect.controls()) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
