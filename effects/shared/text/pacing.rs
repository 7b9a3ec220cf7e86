//! The codes in a text that tell a scroller how to go: `{pause 2}` and `{speed 0.5}`.

use super::wording;

pub enum Pacing {
    /// It rests for so many seconds.
    Pause(f64),
    /// It goes on at this multiple of its pace.
    Speed(f64),
}

impl Pacing {
    /// The code that `text` starts with, and what follows it. Any other brace is just text.
    pub fn at_start_of(text: &str) -> Option<(Self, &str)> {
        let (inside, after) = wording::code(text)?;
        let (word, number) = inside.split_once(' ')?;
        let number = number.trim_end_matches(['s', 'x']).trim().parse().ok()?;
        let code = match (word.to_ascii_lowercase().as_str(), number) {
            ("pause", seconds @ 0.0..=86_400.0) => Self::Pause(seconds),
            ("speed", speed @ 0.01..=100.0) => Self::Speed(speed),
            _ => return None,
        };
        Some((code, after))
    }
}
