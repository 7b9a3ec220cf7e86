//! Notes in XM. An instrument's number resets the volume and envelopes, and a note only the sample.

use crate::module::command::{Command, Event};
use crate::module::play::channel::{Channel, Globals};
use crate::module::play::voice::Voice;
use crate::module::song::*;

impl Channel {
    pub(super) fn take_xm_note(&mut self, song: &Song, event: &Event, globals: &mut Globals) {
        let (is_fasttracker, is_named) = (!song.rules.modplug, event.instrument.is_some());
        // In FastTracker 2, K00 takes the place of the cell's note.
        if is_fasttracker && matches!(event.commands, [.., Command::Release { tick: 0 }]) {
            return;
        }
        let is_key_off = matches!(event.note, Some(Note::Stop(_)));
        let sets_volume = event.commands.iter().any(|it| matches!(it, Command::Volume(_)));
        let has_envelope = self.voice.as_ref().is_some_and(|voice| voice.has_volume_envelope());
        let is_delayed = is_fasttracker && event.delay() > 0;
        if is_key_off && !has_envelope && !(is_fasttracker && (is_named || sets_volume)) {
            self.volume = 0;
            if let Some(voice) = &mut self.voice {
                voice.has_fast_ramp = true;
                voice.shape.is_fading |= is_fasttracker && !is_delayed;
            }
            return;
        }
        if (is_named && (is_fasttracker || event.note.is_none())) || (is_delayed && is_key_off) {
            self.take_xm_settings(song, is_fasttracker);
        }
        if is_named && is_fasttracker {
            (self.tremor_ticks, self.is_tremor_on, self.is_tremor_silent) = (0, false, false);
        }
        if (is_named && event.note.is_none()) || is_delayed {
            self.restart_xm_envelopes(song);
        }
        match (event.note, self.note) {
            (Some(Note::On(note)), _) => {
                let glides = event.glides() && !is_delayed;
                self.play_xm_note(song, note, is_named, glides, globals)
            }
            // A delay triggers the last note again.
            (None, Some(note)) if is_delayed => {
                self.play_xm_note(song, note, false, false, globals)
            }
            (Some(Note::Stop(action)), _) if !is_delayed => {
                self.voice.iter_mut().for_each(|voice| voice.end(song, action))
            }
            _ => {}
        }
    }

    /// E9x, which triggers the note with the cell's instrument if it has one.
    pub fn retrigger_xm_note(&mut self, song: &Song, event: &Event, globals: &mut Globals) {
        match self.note.filter(|_| event.instrument.is_some() && self.is_instrument_pending) {
            Some(note) => self.play_xm_note(song, note, false, false, globals),
            None => self.retrigger(song, globals),
        }
        if let Some(Voice { shape, .. }) = &mut self.voice {
            shape.rewind_envelopes();
            shape.rewind_vibrato();
        }
    }

    fn play_xm_note(
        &mut self,
        song: &Song,
        note: u8,
        is_named: bool,
        glides: bool,
        globals: &mut Globals,
    ) {
        const PLAYABLE: std::ops::RangeInclusive<i32> = 11..=130;
        let transpose = self.sample_for(song, note).map_or(0, |sample| sample.transpose);
        if !song.rules.modplug && !PLAYABLE.contains(&(i32::from(note) + transpose)) {
            return;
        }
        self.note = Some(note);
        let (is_new, key) = (self.is_instrument_pending, self.key(song, note));
        let is_first = self.voice.is_none();
        match &mut self.voice {
            Some(voice) if glides && (voice.is_sounding() || !song.rules.modplug) => {
                // FastTracker 2 glides on with the old instrument, and ModPlug changes it.
                let new = self.instrument.zip(key).filter(|(new, _)| *new != voice.instrument);
                if let (true, Some((instrument, key))) = (song.rules.modplug, new) {
                    voice.instrument = instrument;
                    voice.swap(song, key.sample);
                    voice.shape.switch_envelopes(&song.instruments[instrument]);
                    self.finetune = song.samples[key.sample].finetune;
                }
                voice.shape.is_released &= !song.rules.modplug;
                (self.instrument, self.is_instrument_pending) = (Some(voice.instrument), false);
                self.aim_at(song, note);
            }
            None if glides && !song.rules.modplug => return,
            _ => {
                if glides {
                    self.trigger_and_glide(song, note, globals)
                } else {
                    self.trigger(song, note, globals)
                }
                if let Some(voice) = &mut self.voice {
                    voice.shape.is_released = false;
                    if is_new {
                        voice.shape.is_fading = false;
                        voice.shape.switch_envelopes(&song.instruments[voice.instrument]);
                    }
                }
            }
        }
        if is_named || (is_first && is_new) {
            self.take_xm_settings(song, true);
            self.restart_xm_envelopes(song);
            self.voice.iter_mut().for_each(|voice| voice.shape.hold());
        }
    }

    /// They come from the sample that is playing, whichever instrument is named.
    fn take_xm_settings(&mut self, song: &Song, with_pan: bool) {
        let sample = self.playing_sample(song);
        self.take_volume(sample);
        self.pan = sample.and_then(|it| it.pan).filter(|_| with_pan).map_or(self.pan, Pan::At);
    }

    fn restart_xm_envelopes(&mut self, song: &Song) {
        let Some(voice) = &mut self.voice else { return };
        let stays_released = voice.shape.is_released && song.rules.modplug;
        voice.shape.rewind_envelopes();
        voice.shape.rewind_vibrato();
        voice.shape.hold();
        (voice.shape.is_released, voice.has_fast_ramp) = (stays_released, true);
    }
}
