//! The export loops: frames at exact times, as fast as they can be made, and their sound.

use anyhow::Result;
use mode13h_audio::{RATE, Soundtrack};
use mode13h_engine::player::SessionCore;

use super::excerpt::Excerpt;
use super::frames::Export;
use super::seam::Seam;
use crate::output::{Recorder, Target, Wav, stderr};

impl Export {
    /// Gives the size of the result in bytes.
    pub fn run(&self, mut session: SessionCore, mut recorder: Box<dyn Recorder>) -> Result<u64> {
        let mut seam = self.looped.then(|| Seam::new(*self, &session));
        for frame in 0..self.frames() {
            let sheet = session.render_next(self.time_of(frame), self.frame_length())?;
            let sheet = match &mut seam {
                Some(seam) => seam.hide(frame, sheet)?,
                None => sheet,
            };
            recorder.record(&sheet.screen)?;
            session.take_warnings().iter().for_each(stderr::say);
        }
        recorder.finish()
    }
}

impl Excerpt {
    pub fn record(&self, soundtrack: &Soundtrack, target: &Target) -> Result<Wav> {
        let wav = Wav::start(target, self.length.samples(RATE))?;
        self.play(soundtrack, |block| wav.write(block))?;
        Ok(wav)
    }
}
