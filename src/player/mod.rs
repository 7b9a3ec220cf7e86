//! The two loops that run a show: live, and into files.

mod controls;
mod excerpt;
mod export;
mod live;
mod overlay;
mod pacer;
mod seam;
mod watch;
mod xray;

use anyhow::Result;
pub use excerpt::Excerpt;
pub use export::Export;
pub use live::Live;
pub use watch::Watch;

use crate::output::stderr;
use crate::reel::{Playhead, Stage};
use crate::vga::Screen;

/// A reel, where it has got to, and its running effects.
pub struct Show {
    pub playhead: Playhead,
    pub stage: Stage,
}

impl Show {
    /// The frame at the playhead. The user hears of any slide that couldn't be read.
    pub fn render(&mut self) -> Result<&Screen> {
        self.stage.render(&self.playhead)?;
        self.stage.take_warnings().iter().for_each(stderr::say);
        Ok(&self.stage.frame().screen)
    }
}
