//! All that a show is made from.

use anyhow::Result;
use mode13h_core::math::Time;

use crate::effect::{Assets, Catalogue};
use crate::reel::{Overrides, Reel, Rules, Script};

#[derive(Clone)]
pub struct Plan {
    pub catalogue: Catalogue,
    /// Where the files that the script names come from.
    pub assets: Assets,
    pub script: Script,
    pub overrides: Overrides,
    pub rules: Rules,
    pub seed: u64,
    pub start: Time,
    /// Whether someone is watching. Then a key leads on from a lone part through the catalogue, and
    /// a file that turns out to be unreadable costs only its part.
    pub is_live: bool,
    /// Whether the flash limiter is off.
    pub allows_flashing: bool,
}

impl Plan {
    pub fn reel(&self) -> Result<Reel> {
        let Self { catalogue, assets, script, overrides, .. } = self;
        let mut reel = Reel::new(script, overrides, catalogue, assets)?;
        if self.is_live {
            reel.add_tour(overrides, catalogue, assets);
        }
        Ok(reel)
    }
}
