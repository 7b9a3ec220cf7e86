//! Times as people write them: `1.5`, `3 beats`, `4 bars`, `90%` or `end`.

use std::cmp::Ordering;
use std::str::FromStr;

use anyhow::Result;
use mode13h_audio::BEATS_PER_BAR;
use mode13h_core::math::Time;

use super::moment::Moment;
use super::scanner::Scanner;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Seconds(f64),
    Beats(f64),
    /// This much of the stay, from 0 to 1.
    Share(f64),
}

impl When {
    /// How long after the moment's beginning this is.
    pub fn after(self, Moment { soundtrack, began, stay, .. }: &Moment) -> Time {
        match self {
            Self::Seconds(seconds) => Time::from_seconds(seconds),
            Self::Beats(0.0) => Time::ZERO,
            Self::Beats(beats) => {
                soundtrack.time_of_beat(soundtrack.beat_at(*began) + beats) - *began
            }
            Self::Share(1.0) => *stay,
            Self::Share(share) => Time::from_seconds(stay.seconds() * share),
        }
    }

    /// Times in different units have no order until the stay and the tempo are known.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Seconds(a), Self::Seconds(b))
            | (Self::Beats(a), Self::Beats(b))
            | (Self::Share(a), Self::Share(b)) => a.partial_cmp(&b),
            _ => None,
        }
    }

    /// Reads a time, if one comes next. The scanner may have moved even if none does.
    pub(super) fn scan(scanner: &mut Scanner) -> Option<Self> {
        /// Nothing lasts this many beats or seconds, and sums of such times can't overflow.
        const LATEST: f64 = 1e9;
        if scanner.eat_word("end") {
            return Some(Self::Share(1.0));
        }
        let number = scanner.number()?.min(LATEST);
        if scanner.eat("%") {
            return Some(Self::Share(number / 100.0));
        }
        match scanner.word().map(str::to_lowercase).as_deref() {
            None | Some("s" | "sec" | "second" | "seconds") => Some(Self::Seconds(number)),
            Some("beat" | "beats") => Some(Self::Beats(number)),
            Some("bar" | "bars") => Some(Self::Beats(number * BEATS_PER_BAR)),
            Some(_) => None,
        }
    }
}

impl FromStr for When {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(text)?;
        let when = Self::scan(&mut scanner).filter(|_| scanner.is_done());
        let expected = "a time like 1.5, 3 beats, 4 bars, 90% or end";
        when.ok_or_else(|| mode13h_formats::parse::number::refusal(text, expected))
    }
}
