//! What can be chosen.

use std::sync::Arc;

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::effect::option::{AnyOption, Count, Switch, TextArtOption};
use mode13h::formats::{File, TextArt, load_text_art};

use crate::shared::options::SPEED;

const ART: TextArtOption = TextArtOption::new("An ANSI, NFO or DIZ file to show in place of ours");
pub const BAUD: Count =
    Count::new("baud", 28_800, 0..=1_000_000, "Bits that arrive in a second; 0 is all at once");
pub const ICE: Switch = Switch::new(
    "ice-colors",
    false,
    "Bright backgrounds for blinking, even if the file doesn't ask",
);

pub const ALL: &[&dyn AnyOption] = &[&ART, &BAUD, &ICE, &SPEED];

/// The user's art, or else our own.
pub fn art(setup: &Setup) -> Result<Arc<TextArt>> {
    Ok(match setup.get(&ART)? {
        Some(art) => art,
        None => load_text_art(&File::from_bytes("wyrm.ans", include_bytes!("wyrm.ans")))?.into(),
    })
}
