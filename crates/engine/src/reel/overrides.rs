//! What the command line says, which beats the script.

use mode13h_core::vga::Viewport;

use super::music::Music;
use super::script::{Setting, Timing};
use super::takes::{Shorthand, Takes};
use crate::effect::RawValue;

#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// Flags such as `--title`, which the script may route.
    pub shorthands: Vec<(Shorthand, RawValue)>,
    pub settings: Vec<Setting>,
    /// What the viewer has changed in the x-ray. It beats all else, and need reach no part.
    pub tinkered: Vec<Setting>,
    pub view: Option<Viewport>,
    pub is_transparent: bool,
    pub timing: Timing,
    pub music: Music,
    /// Parts that use these effects are left out.
    pub exclude: Vec<String>,
}

impl Overrides {
    /// The shorthands, sent where the script `takes` them, and then the settings.
    pub(super) fn all_settings(&self, takes: &Takes) -> Vec<Setting> {
        let routed = self.shorthands.iter().flat_map(|(flag, value)| takes.settings(*flag, value));
        routed.chain(self.settings.iter().cloned()).collect()
    }
}
