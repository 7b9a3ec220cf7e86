//! Stands for the sound device in a build without the feature `speaker`.

use std::time::Duration;

use anyhow::{Result, bail};
use mode13h_audio::Sample;

/// It never opens, so nothing else is ever asked of it.
pub struct Device;

impl Device {
    pub fn open(_: impl Fn(&mut [Sample], Duration)) -> Result<Self> {
        bail!("this build has no sound device, so it plays silently")
    }

    pub fn set_running(&mut self, _: bool) -> Result<()> {
        Ok(())
    }

    pub fn close(self) {}
}
