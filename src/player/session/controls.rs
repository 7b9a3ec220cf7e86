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
    Pause,
    Step,
    Fullscreen,
    Crt,
    Mute,
    Screenshot,
    Xray,
    Help,
    StartTyping,
    StopTyping,
    ToEffect(Key),
}

pub const HINT: &str = "Space: next   H: help   Esc: quit";

const HELP: [(&str, &str); 12] = [
    ("Space →", "next effect"),
    ("←", "previous effect"),
    ("[ ]", "a bar back, a bar on"),
    ("P", "pause"),
    (". (dot)", "one frame on"),
    ("F", "fullscreen"),
    ("C", "CRT look"),
    ("M", "mute"),
    ("S", "screenshot"),
    ("Tab", "x-ray"),
    ("H", "this help"),
    ("Esc Q", "quit"),
];

impl Action {
    pub fn of(press: Press, part: &Part, typing: bool) -> Option<Self> {
        Some(match press {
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
            Press::Escape => Self::Quit,
            Press::Tab => Self::Xray,
            Press::F1 => Self::Help,
            Press::F11 => Self::Fullscreen,
            Press::Backspace => return None,
        })
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::Bar(_) | Self::ToEffect(_))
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
            _ if claimed.any(|&(key, _)| key == character) => Self::ToEffect(Key::Char(character)),
            '[' => Self::Bar(Way::Previous),
            ']' => Self::Bar(Way::Next),
            _ => Self::Skip(Way::Next),
        }
    }
}

/// The player's keys and then the part's own, each with what it does.
pub fn help(part: &Part) -> Vec<(String, &'static str)> {
    let named = |&(key, does): &(&str, &'static str)| (key.to_owned(), does);
    let mut lines: Vec<_> = HELP.iter().map(named).collect();
    for effect in part.definitions() {
        let keys = effect.keys().iter().map(|&(key, does)| (key.to_uppercase().collect(), does));
        let typing = effect.takes_typing().then(|| named(&("Enter", "type, until Esc")));
        for line in keys.chain(effect.controls().iter().map(named)).chain(typing) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}
