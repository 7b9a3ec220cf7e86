//! Notes in MOD and S3M, which have samples but no instruments.

use crate::module::command::Event;
use crate::module::play::channel::{Channel, Globals};
use crate::module::song::*;

impl Channel {
    pub(super) fn take_sample_note(&mut self, song: &Song, event: &Event, globals: &mut Globals) {
        let (is_mod, is_named) = (song.format == ModuleFormat::Mod, event.instrument.is_some());
        let sample = self.sample_for(song, MIDDLE_C);
        let has_sound = sample.is_some_and(|sample| sample.frames() > 0);
        if is_named && (has_sound || (is_mod && event.note.is_none())) {
            self.take_volume(sample);
        }
        if is_named && (song.rules.protracker || event.has_note()) {
            self.offset = 0;
        }
        match event.note {
            Some(Note::On(note)) => {
                self.note = Some(note);
                if event.glides() && self.voice.is_some() {
                    self.glide_to_sample(song, note, is_named, globals);
                } else if has_sound || is_mod {
                    self.trigger(song, note, globals);
                    // An offset that is left over from another note never silences this one.
                    if let Some(sample) = sample.filter(|_| self.offset > 0 && has_sound) {
                        let frame = self.offset.min(sample.frames() as u64 - 1);
                        let passed = sample.repeat.filter(|repeat| frame >= repeat.end);
                        self.start_at(song, passed.map_or(frame, |repeat| repeat.start));
                    }
                }
            }
            Some(Note::Stop(action)) => {
                self.volume = 0;
                self.voice.iter_mut().for_each(|voice| voice.end(song, action));
            }
            None if is_named && song.rules.swaps_samples && has_sound => self.swap_sample(song),
            None if is_named => self.queue_sample(song),
            None => {}
        }
    }

    fn glide_to_sample(&mut self, song: &Song, note: u8, is_named: bool, globals: &mut Globals) {
        let is_mod = song.format == ModuleFormat::Mod;
        let mut tuning = None;
        if !self.is_sounding() && is_mod {
            return self.trigger_and_glide(song, note, globals);
        } else if !self.is_instrument_pending {
        } else if song.rules.protracker && is_named {
            self.queue_sample(song);
        } else if is_mod || (song.rules.glide_keeps_sample && self.is_sounding()) {
            // The glide aims by the new sample's tuning, but the old one plays on.
            tuning = self.sample_for(song, note).filter(|it| !is_mod && it.frames() > 0);
            self.instrument = self.voice.as_ref().map(|voice| voice.instrument);
            self.is_instrument_pending = false;
            self.queue_sample(song);
        } else {
            self.swap_sample(song);
        }
        self.aim_at(song, note);
        if let Some(sample) = tuning {
            self.portamento_target = Some(super::pitch::period(song, sample, note, 0));
        }
    }

    /// The named sample takes over at once, from the same place. A note that has stopped begins again.
    fn swap_sample(&mut self, song: &Song) {
        if let (Some(key), Some(voice)) = (self.key(song, MIDDLE_C), &mut self.voice) {
            voice.instrument = key.sample;
            voice.revive();
            voice.swap(song, key.sample);
            let end = voice.cursor.repeat.map_or(u64::MAX, |repeat| repeat.end);
            if song.rules.swaps_samples && voice.cursor.frame() > end {
                voice.is_cut = true;
            }
            self.portamento_target = None;
            self.is_instrument_pending = false;
        }
    }

    /// In ProTracker it takes over when the present one runs out.
    fn queue_sample(&mut self, song: &Song) {
        let key = self.key(song, MIDDLE_C).filter(|_| song.rules.protracker);
        if let (Some(key), Some(voice)) = (key, &mut self.voice) {
            if key.sample != voice.sample {
                self.finetune = song.samples[key.sample].finetune;
            }
            voice.queue(song, key.sample);
        }
    }
}
