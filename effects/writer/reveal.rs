//! How a page's letters come and go.

use std::f32::consts::TAU;

use glam::Vec2;
use mode13h::math::{Noise, ease, overshoot};

use crate::shared::measures::direction;

/// Typing goes at this many letters a second, unless the page's time is too short for that.
const TYPING_PACE: f32 = 26.0;
/// A page takes this many seconds to fade in, or each of its letters to fly in.
const ARRIVAL: f32 = 0.55;
/// A page takes this many seconds to go.
const DEPARTURE: f32 = 0.35;
/// The last letter flies in this many seconds after the first.
const STAGGER: f32 = 0.6;
/// Flying letters come from this many pixels away, and fall as far.
const FLIGHT: f32 = 220.0;
/// A letter cools in this many seconds.
const COOLING: f32 = 0.4;
/// A shine crosses the page in this many seconds, once in so many.
const SHINE: f32 = 1.1;
const SHINE_PERIOD: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Reveal {
    None,
    Type,
    Fade,
    Fly,
}

/// Where a page has got to.
#[derive(Clone, Copy)]
pub struct Showing {
    pub reveal: Reveal,
    /// The seconds since it came, and until it has gone. The last page never goes.
    pub age: f32,
    pub left: f32,
    /// The seconds that each page has.
    pub span: f32,
    pub letters: usize,
}

impl Showing {
    /// How much of the whole page shows, from 0 to 1.
    pub fn opacity(self) -> f32 {
        let gone = || ease(self.left / self.brief(DEPARTURE));
        match self.reveal {
            Reveal::None | Reveal::Fly => 1.0,
            Reveal::Type => gone(),
            Reveal::Fade => ease(self.age / self.brief(ARRIVAL)) * gone(),
        }
    }

    /// How far a letter is from its place; nothing if it hasn't come yet.
    pub fn offset(self, letter: usize, noise: Noise) -> Option<Vec2> {
        match self.reveal {
            Reveal::None | Reveal::Fade => Some(Vec2::ZERO),
            Reveal::Type => (self.letter_age(letter) >= 0.0).then_some(Vec2::ZERO),
            Reveal::Fly => {
                let flown = self.letter_age(letter) / self.brief(ARRIVAL);
                let bearing = TAU * noise.cell(letter as i32, 0);
                let coming = direction(bearing) * (1.0 - overshoot(flown));
                // They drop off one by one, and the last has just gone when the time is up.
                let head_start = 1.0 + noise.cell(letter as i32, 1);
                let fallen = (head_start - head_start * self.left / self.brief(ARRIVAL)).max(0.0);
                (flown > 0.0).then_some((FLIGHT * (coming + Vec2::Y * fallen * fallen)).round())
            }
        }
    }

    /// How white-hot a letter is, from 0 to 1. It is struck, or lands, at 1.
    pub fn heat(self, letter: usize) -> f32 {
        let cooled = match self.reveal {
            Reveal::None | Reveal::Fade => return 0.0,
            Reveal::Type => self.letter_age(letter),
            Reveal::Fly => self.letter_age(letter) - self.brief(ARRIVAL),
        };
        if cooled < 0.0 { 0.0 } else { (1.0 - cooled / COOLING).max(0.0) }
    }

    /// Whether a letter is the last to have been typed, and others are to come.
    pub fn is_at_cursor(self, letter: usize) -> bool {
        self.reveal == Reveal::Type && self.letter_age(letter + 1) < 0.0
    }

    /// How far the shine has crossed the page, from 0 to 1. Outside that range there is none.
    pub fn shine(self) -> f32 {
        let since_whole = self.letter_age(self.letters) - ARRIVAL;
        if self.reveal == Reveal::None || since_whole < 0.0 {
            return -1.0;
        }
        since_whole % SHINE_PERIOD / SHINE
    }

    /// The seconds since a letter came, or set off.
    fn letter_age(self, letter: usize) -> f32 {
        let all = match self.reveal {
            Reveal::None | Reveal::Fade => 0.0,
            Reveal::Type => (self.letters as f32 / TYPING_PACE).min(self.span * 0.45),
            Reveal::Fly => self.brief(STAGGER),
        };
        self.age - all * letter as f32 / self.letters.max(1) as f32
    }

    /// No move takes more than a fifth of a page's time.
    fn brief(self, seconds: f32) -> f32 {
        seconds.min(self.span / 5.0).max(f32::EPSILON)
    }
}
