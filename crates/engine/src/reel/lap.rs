//! A checked show, and the way around it.

use mode13h_formats::FileKind;
use std::fmt;

use mode13h_audio::{DEFAULT_BPM, Soundtrack};
use mode13h_core::math::Time;
use mode13h_core::vga::Viewport;
use mode13h_script::Moment;

use super::part::{Layer, Part};
use super::takes::Takes;
use crate::effect::option::Kind;
use crate::effect::{Assets, Location, RawValue};

/// A checked show, ready to play. It has at least one part.
#[derive(Clone)]
pub struct Reel {
    pub(super) parts: Vec<Part>,
    /// How many parts were asked for. Those after them are only reached by key.
    pub(super) asked_for: usize,
    pub(super) soundtrack: Soundtrack,
    /// What a reel file would call the tune.
    pub(super) tune_name: Option<String>,
    pub(super) view: Viewport,
    pub(super) is_transparent: bool,
    pub(super) takes: Takes,
    pub(super) warnings: Vec<Warning>,
}

/// What the user should hear of, though the show can go on. It is displayed in a command line's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The font lacks the characters that are listed here.
    MissingCharacters(String),
    /// The recording of this name has no clear beat.
    NoBeat(String),
    /// Anything else, in words that suit any viewer.
    Other(String),
}

impl From<String> for Warning {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MissingCharacters(listed) => write!(
                formatter,
                "the font lacks {listed}; showing plain letters or boxes instead, unless --font \
                 names one that has them"
            ),
            Self::NoBeat(tune) => write!(
                formatter,
                "{tune} has no clear beat; using {DEFAULT_BPM} a minute, unless --bpm gives the tempo"
            ),
            Self::Other(message) => formatter.write_str(message),
        }
    }
}

/// One playing of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// It tells this playing from every other of the part.
    pub take: u64,
    pub part: usize,
    /// The show time at which it began.
    pub began: Time,
    /// How long it has been on.
    pub time: Time,
}

/// A layer of a part that begins at some show time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub part: usize,
    /// Its place in the stack, from the bottom.
    pub height: usize,
    pub began: Time,
}

impl Cue {
    /// The show time that it has got to.
    pub fn position(self) -> Time {
        self.began + self.time
    }
}

impl Reel {
    /// The parts that were asked for.
    pub fn parts(&self) -> &[Part] {
        &self.parts[..self.asked_for]
    }

    /// How long one lap lasts.
    pub fn length(&self) -> Time {
        self.parts().iter().fold(Time::ZERO, |sum, part| sum + part.length)
    }

    pub fn soundtrack(&self) -> &Soundtrack {
        &self.soundtrack
    }

    /// What a reel file in the current folder would call the tune.
    pub fn tune_name(&self) -> Option<&str> {
        self.tune_name.as_deref()
    }

    /// Where the tune is, and whatever each winning setting names.
    pub fn locations(&self, assets: &Assets) -> impl Iterator<Item = Location> {
        let tune = self.tune_name().map(|name| assets.locate(FileKind::Music, &name.into()));
        let named = self.settings().filter_map(|(kind, given)| match kind {
            &Kind::File(kind) if !given.text.is_empty() => Some(assets.locate(kind, given)),
            _ => None,
        });
        tune.into_iter().chain(named).flatten()
    }

    /// Whether any setting has these words in it. They are given in lower case.
    pub fn mentions(&self, words: &str) -> bool {
        self.settings().any(|(_, given)| given.text.to_lowercase().contains(words))
    }

    fn settings(&self) -> impl Iterator<Item = (&Kind, &RawValue)> {
        let layers = self.parts().iter().flat_map(|part| &part.layers);
        layers.flat_map(|Layer { values, .. }| {
            values.changed().filter_map(|(name, given)| Some((values.kind(name)?, given)))
        })
    }

    pub fn takes(&self) -> &Takes {
        &self.takes
    }

    /// The part of the screen that is shown.
    pub fn view(&self) -> Viewport {
        self.view
    }

    /// Whether it is an overlay, with no scenery and with index 0 kept clear.
    pub fn is_transparent(&self) -> bool {
        self.is_transparent
    }

    /// Whether nothing at all lies beneath a layer.
    pub(super) fn is_bottom(&self, turn: Turn) -> bool {
        turn.height == 0 && !self.is_transparent
    }

    /// What the user should hear of, though the show can go on.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// A lone part runs on for ever.
    pub fn is_lone(&self) -> bool {
        self.asked_for == 1
    }

    /// The layers of a cue's part, from the bottom up.
    pub(super) fn turns(&self, Cue { part, began, .. }: Cue) -> impl Iterator<Item = Turn> {
        (0..self.parts[part].layers.len()).map(move |height| Turn { part, height, began })
    }

    pub(super) fn layer(&self, turn: Turn) -> &Layer {
        &self.parts[turn.part].layers[turn.height]
    }

    /// The first moment of a turn's part.
    pub(super) fn opening(&self, Turn { part, began, .. }: Turn) -> Moment<'_> {
        Moment { soundtrack: &self.soundtrack, began, stay: self.parts[part].length, now: began }
    }

    /// The turn that a carried layer goes on from.
    pub(super) fn turn_before(&self, turn: Turn) -> Option<Turn> {
        let (height, part) = (self.layer(turn).link.as_ref()?.from, turn.part.checked_sub(1)?);
        Some(Turn { part, height, began: turn.began - self.parts[part].length })
    }

    /// A turn, and then those that carry its layer on.
    pub(super) fn chain_from(&self, turn: Turn) -> impl Iterator<Item = Turn> {
        std::iter::successors(Some(turn), |&Turn { part, height, began }| {
            let goes_on =
                |layer: &Layer| layer.link.as_ref().is_some_and(|link| link.from == height);
            let height = self.parts.get(part + 1)?.layers.iter().position(goes_on)?;
            Some(Turn { part: part + 1, height, began: began + self.parts[part].length })
        })
    }
}
