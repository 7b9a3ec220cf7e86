//! The export loops: frames at exact times, as fast as they can be made, and their sound.

use anyhow::Result;
use mode13h_audio::{RATE, Soundtrack};
use mode13h_engine::player::{Excerpt, Export, Seam, SessionCore};

use crate::output::{Recorder, Target, Wav, stderr};

/// Gives the size of the result in bytes.
pub fn frames(
    export: Export,
    mut session: SessionCore,
    mut recorder: Box<dyn Recorder>,
) -> Result<u64> {
    let mut seam = export.looped.then(|| Seam::new(export, &session));
    for frame in 0..export.frames() {
        let buffer = session.render_next(export.time_of(frame), export.frame_length())?;
        let buffer = match &mut seam {
            Some(seam) => seam.hide(frame, buffer)?,
            None => buffer,
        };
        recorder.record(&buffer.screen)?;
        session.take_warnings().iter().for_each(stderr::say);
    }
    recorder.finish()
}

pub fn sound(excerpt: &Excerpt, soundtrack: &Soundtrack, target: &Target) -> Result<Wav> {
    let wav = Wav::start(target, excerpt.length.samples(RATE))?;
    excerpt.play(soundtrack, |block| wav.write(block))?;
    Ok(wav)
}
