//! The sound of a soundtrack, from any moment on.

use anyhow::{Context, Result};

use super::soundtrack::Pass;
use super::tune::Voice;
use super::{Declick, RATE, SILENCE, Sample, Soundtrack, mix};
use crate::math::Time;

/// How many samples a tune takes to fade out when a lap cuts it short.
const FADE: u64 = 2 * RATE as u64;

pub struct Stream<'a> {
    soundtrack: &'a Soundtrack,
    /// The next sample, counted from the start of the show.
    position: u64,
    playing: Option<(Pass, Voice<'a>)>,
    declick: Declick,
}

impl<'a> Stream<'a> {
    pub fn new(soundtrack: &'a Soundtrack, position: u64) -> Self {
        Self { soundtrack, position, playing: None, declick: Declick::default() }
    }

    /// Its beginning is to be heard after this sample, not after silence.
    pub fn follow_on_from(&mut self, last: Sample) {
        self.declick = Declick::after(last);
    }

    pub fn fill(&mut self, mut samples: &mut [Sample]) -> Result<()> {
        while !samples.is_empty() {
            let filled = self.fill_from_one_pass(samples)?;
            self.position += filled as u64;
            samples = &mut samples[filled..];
        }
        Ok(())
    }

    fn fill_from_one_pass(&mut self, samples: &mut [Sample]) -> Result<usize> {
        let now = Time::from_samples(self.position, RATE);
        let (Some(tune), Some(pass)) = (self.soundtrack.tune(), self.soundtrack.pass_at(now))
        else {
            samples.fill(SILENCE);
            return Ok(samples.len());
        };
        let (_, voice) = match &mut self.playing {
            Some(playing) if playing.0 == pass => playing,
            playing => {
                if self.position > 0 {
                    self.declick.jump();
                }
                let voice = tune.source().play(RATE, now - pass.start);
                playing.insert((pass, voice.with_context(|| tune.cant_play())?))
            }
        };
        let left = (pass.end.samples(RATE) - self.position).max(1);
        let count = left.min(samples.len() as u64) as usize;
        voice.fill(&mut samples[..count]).with_context(|| tune.cant_play())?;
        let fade =
            if pass.is_cut { FADE.min((pass.end - pass.start).samples(RATE) / 4) } else { 0 };
        for (sample, left) in samples.iter_mut().zip((1..=left).rev()) {
            if left < fade {
                *sample = mix(SILENCE, *sample, left as f32 / fade as f32);
            }
            *sample = self.declick.pass(*sample);
        }
        Ok(count)
    }
}
