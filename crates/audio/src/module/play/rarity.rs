//! Rare things in a song that we are known to play unlike libopenmpt, and so warn of.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// An XM names only a note, or only an instrument, after a key-off. libopenmpt sometimes keeps
    /// the fade and sometimes ends it.
    RevivedNote,
    /// FastTracker 2's numbers overflow there, and the pitch leaps about.
    SlideOutOfRange,
    /// libopenmpt's rounding can leave an IT's note a semitone above ours.
    Glissando,
}

impl fmt::Display for Rarity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let what = match self {
            Self::RevivedNote => "lone notes or instruments after a key-off",
            Self::SlideOutOfRange => "slides past the highest or lowest pitch",
            Self::Glissando => "glissando (S11)",
        };
        write!(formatter, "its {what} may sound different in other players")
    }
}
