//! A progress bar on stderr, if that is a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use mode13h_core::vga::Screen;

use super::Recorder;
use super::cleanup::{Cleanup, uninterrupted};

/// Counts the frames on their way to another recorder.
pub struct Progress {
    recorder: Box<dyn Recorder>,
    bar: ProgressBar,
    _erasure: Cleanup,
}

impl Progress {
    pub fn new(recorder: Box<dyn Recorder>, frames: u64) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
        let bar = ProgressBar::new(frames).with_style(style);
        bar.tick();
        let shown = bar.clone();
        Ok(Self {
            recorder,
            bar,
            _erasure: uninterrupted().later(move || shown.finish_and_clear()),
        })
    }
}

impl Recorder for Progress {
    fn record(&mut self, screen: &Screen) -> Result<()> {
        self.recorder.record(screen)?;
        self.bar.inc(1);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        self.recorder.finish()
    }
}
