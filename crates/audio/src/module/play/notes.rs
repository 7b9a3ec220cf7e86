//! What a cell's note and instrument do to a channel. This is where the trackers differ most.

use super::channel::{Channel, Globals, Strike};
use super::cursor::SampleCursor;
use super::pitch;
use super::rarity::Rarity;
use super::voice::{Contour, Voice};
use crate::module::command::{Command, Direction, Wobble};
use crate::module::song::*;

impl Channel {
    pub fn take_note(&mut self, song: &Song, direction: &Direction, shared: &mut Globals) {
        let is_new_instrument =
            direction.instrument.is_some() && direction.instrument != self.instrument;
        self.instrument = direction.instrument.or(self.instrument);
        let glides = direction.glides();
        let is_lone = matches!(direction.note, Some(Note::On(_))) != direction.instrument.is_some();
        let is_released = self.voice.as_ref().is_some_and(|voice| voice.shape.is_released);
        if song.format == ModuleFormat::Xm && is_lone && is_released && !glides {
            shared.rarities.insert(Rarity::RevivedNote);
        }
        let is_delayed = matches!(direction.commands, [.., Command::Delay { tick: 1.. }]);
        // Impulse Tracker strikes the last note again for a lone instrument, unless that is
        // sounding already, and FastTracker 2 does for a lone delay.
        let strikes_again = match song.format {
            ModuleFormat::It => {
                is_new_instrument || (direction.instrument.is_some() && !self.is_sounding())
            }
            ModuleFormat::Xm => is_delayed,
            _ => false,
        };
        match direction.note.or(self.note.filter(|_| strikes_again).map(Note::On)) {
            Some(Note::On(note)) => {
                self.note = Some(note);
                let has_something_to_glide = match song.format {
                    ModuleFormat::It | ModuleFormat::Mod => self.is_sounding(),
                    ModuleFormat::S3m => self.voice.is_some(),
                    ModuleFormat::Xm => true,
                };
                if glides && has_something_to_glide {
                    self.aim_at(song, direction, note, shared);
                } else {
                    self.strike(song, direction, note, shared);
                }
            }
            Some(Note::Stop(ending)) => {
                self.stop(song, ending);
                if ending == Ending::Cut && song.format == ModuleFormat::It {
                    self.note = None;
                }
            }
            None => {}
        }
        if direction.instrument.is_some() {
            self.take_instrument(song, direction, glides && song.rules.glide_keeps_sample);
            if song.format == ModuleFormat::Xm {
                self.restart_tremor();
            }
        }
    }

    pub fn stop(&mut self, song: &Song, ending: Ending) {
        let Some(voice) = &mut self.voice else { return };
        voice.end(song, ending);
        if matches!(song.format, ModuleFormat::Xm | ModuleFormat::S3m)
            && !voice.has_volume_envelope()
        {
            (self.volume, voice.is_jolted) = (0, true);
        }
    }

    /// Starts the voice's sample again.
    pub fn restart(&mut self, song: &Song, shared: &mut Globals) {
        let Some(voice) = &mut self.voice else { return };
        let sample = &song.samples[voice.sample];
        if voice.is_cut
            || (voice.is_over && song.format == ModuleFormat::It)
            || sample.frames() == 0
        {
            return;
        }
        shared.leave_behind(song, voice.clone(), Ending::Cut);
        (voice.cursor.position, voice.tone.to) = (0, [0.0; 2]);
        (voice.is_over, voice.is_jolted) = (false, true);
    }

    /// What the latest instrument plays for a note.
    fn key(&self, song: &Song, note: u8) -> Option<KeyMapping> {
        let key = (*song.instruments.get(self.instrument?)?.keys.get(usize::from(note))?)?;
        (key.sample < song.samples.len()).then_some(key)
    }

    /// Naming an instrument brings back its sample's volume.
    fn take_instrument(&mut self, song: &Song, direction: &Direction, keeps_sample: bool) {
        let playing = self.voice.as_ref().map(|voice| voice.sample);
        let sample = match song.format {
            ModuleFormat::Xm => playing,
            ModuleFormat::It if keeps_sample => playing,
            _ => self.key(song, self.note.unwrap_or(MIDDLE_C)).map(|key| key.sample),
        };
        let Some(index) = sample else { return };
        let (sample, is_stopping) =
            (&song.samples[index], matches!(direction.note, Some(Note::Stop(_))));
        let Some(voice) = &mut self.voice else {
            self.volume = sample.volume;
            return;
        };
        if sample.frames() > 0 || song.format != ModuleFormat::S3m {
            (self.volume, voice.is_jolted) = (sample.volume, true);
        }
        if song.format == ModuleFormat::Xm {
            self.pan = sample.pan.map_or(self.pan, Pan::At);
            if !is_stopping {
                voice.shape = Contour::new(&song.instruments[voice.instrument]);
                self.restart_wobbles(song);
            }
        } else if song.rules.protracker {
            if index != voice.sample {
                self.finetune = sample.finetune;
            }
            voice.queue(song, index);
        } else if song.format == ModuleFormat::S3m && !keeps_sample && sample.frames() > 0 {
            voice.swap(song, index);
        }
    }

    /// Makes a note the goal of a glide.
    fn aim_at(&mut self, song: &Song, direction: &Direction, note: u8, shared: &mut Globals) {
        let key = self.key(song, note);
        let Some(voice) = &mut self.voice else { return };
        if let (ModuleFormat::It, Some(instrument), Some(key)) =
            (song.format, direction.instrument, key)
        {
            if song.rules.glide_keeps_sample {
                voice.shape = Contour::new(&song.instruments[voice.instrument]);
            } else if (instrument, key.sample) != (voice.instrument, voice.sample) {
                let mut new = Voice::new(song, self.index, instrument, key);
                if instrument == voice.instrument {
                    new.shape = voice.shape;
                }
                shared.leave_behind(song, std::mem::replace(voice, new), Ending::Cut);
            }
        }
        let note = key.map_or(note, |key| key.note);
        let swaps = song.format == ModuleFormat::S3m && !song.rules.glide_keeps_sample;
        let sample = key.filter(|_| swaps).map_or(voice.sample, |key| key.sample);
        let goal = pitch::period(song, &song.samples[sample], note, self.finetune);
        self.glide_goal = Some(pitch::limited(song, goal));
    }

    fn strike(&mut self, song: &Song, direction: &Direction, note: u8, shared: &mut Globals) {
        let key = self.key(song, note);
        // Scream Tracker and Impulse Tracker ignore a note that has no sample.
        let is_ignored = match song.format {
            ModuleFormat::S3m => key.is_none_or(|key| song.samples[key.sample].frames() == 0),
            ModuleFormat::It => key.is_none() && !song.rules.samples_only,
            _ => false,
        };
        if is_ignored {
            return;
        }
        let old = self.voice.take();
        let old_shape = old.as_ref().map(|old| (old.instrument, old.is_sounding(), old.shape));
        let new = self.instrument.zip(key).map(|(it, key)| Voice::new(song, self.index, it, key));
        self.make_way(song, old, new.as_ref(), shared);
        let Some(mut voice) = new else { return };
        let (instrument, sample) =
            (&song.instruments[voice.instrument], &song.samples[voice.sample]);
        shared.struck.push(Strike { channel: self.index, instrument: voice.instrument });

        self.finetune = sample.finetune;
        let mut is_delayed = false;
        for command in direction.commands {
            match command {
                Command::Finetune(finetune) if song.format != ModuleFormat::It => {
                    self.finetune = finetune.into()
                }
                Command::Offset { frames } => start_at(song, &mut voice, frames.into()),
                Command::Delay { tick: 1.. } => is_delayed = true,
                _ => {}
            }
        }
        self.period = pitch::limited(song, pitch::period(song, sample, voice.note, self.finetune));
        if let Some((old_instrument, was_sounding, shape)) = old_shape {
            // FastTracker 2 only starts the envelopes again where the instrument is named.
            if song.format == ModuleFormat::Xm && !is_delayed {
                voice.shape.go_on_from(shape);
            }
            for (aspect, envelope) in instrument.envelopes.iter().enumerate() {
                if envelope.carries && was_sounding && old_instrument == voice.instrument {
                    voice.shape.envelopes[aspect].tick = shape.envelopes[aspect].tick;
                }
            }
        }
        match song.format {
            ModuleFormat::It => self.take_settings(instrument, sample, note, shared),
            ModuleFormat::S3m => {
                self.glide_goal = Some(self.period);
                self.restart_tremor();
            }
            _ => {}
        }
        self.restart_wobbles(song);
        self.voice = Some(voice);
    }

    /// Ends the channel's last note, and those before it that are like the new one.
    fn make_way(
        &self,
        song: &Song,
        mut old: Option<Voice>,
        new: Option<&Voice>,
        shared: &mut Globals,
    ) {
        let rule = new.and_then(|new| Some((new, song.instruments[new.instrument].duplicates?)));
        if let Some((new, (likeness, ending))) = rule {
            for voice in shared.left_behind.iter_mut().chain(&mut old) {
                let is_alike = match likeness {
                    Likeness::Note => voice.note == new.note,
                    Likeness::Sample => voice.sample == new.sample,
                    Likeness::Instrument => true,
                };
                if is_alike && (voice.channel, voice.instrument) == (self.index, new.instrument) {
                    voice.end(song, ending);
                }
            }
        }
        if let Some(old) = old {
            let ending = old.ending;
            shared.leave_behind(song, old, ending);
        }
    }

    /// What an IT's instrument and sample set for each note.
    fn take_settings(
        &mut self,
        instrument: &Instrument,
        sample: &Waveform,
        note: u8,
        shared: &mut Globals,
    ) {
        self.note_pan = sample.pan.or(instrument.pan).map(Pan::At);
        let spread =
            (i32::from(note) - i32::from(instrument.pan_centre)) * instrument.pan_spread / 2;
        if spread != 0 {
            self.note_pan = Some(Pan::At(self.present_pan().position() + spread));
        }
        self.volume_swing = instrument.volume_swing * shared.chance.draw();
        self.pan_swing = instrument.pan_swing * shared.chance.draw();
        self.cutoff = instrument.cutoff.unwrap_or(self.cutoff);
        self.resonance = instrument.resonance.unwrap_or(self.resonance);
        (self.glide_goal, self.panbrello) = (None, 0.0);
    }

    fn restart_wobbles(&mut self, song: &Song) {
        let last = if song.format == ModuleFormat::It { Wobble::Vibrato } else { Wobble::Tremolo };
        for oscillator in self.oscillators[..=last as usize].iter_mut().filter(|it| !it.runs_on) {
            oscillator.phase = 0;
        }
        if song.format != ModuleFormat::It {
            self.stutter_ticks = 0;
        }
    }

    fn restart_tremor(&mut self) {
        (self.tremor_ticks, self.is_tremor_on, self.is_tremor_silent) = (0, false, false);
    }
}

/// Each tracker has its own way with an offset that lies past the sample's end.
fn start_at(song: &Song, voice: &mut Voice, frame: u64) {
    let repeat = voice.cursor.repeat;
    let end = repeat.map_or(song.samples[voice.sample].frames() as u64, |repeat| repeat.end);
    let frame = match (song.format, repeat) {
        _ if frame < end => frame,
        (ModuleFormat::It, _) if song.rules.old_effects => end,
        (ModuleFormat::It, _) => 0,
        (ModuleFormat::Mod, Some(repeat)) => repeat.start,
        (ModuleFormat::S3m, Some(repeat)) => {
            repeat.start + (frame - repeat.start) % (end - repeat.start)
        }
        _ => {
            voice.is_over = true;
            0
        }
    };
    voice.cursor = SampleCursor::at(frame, repeat);
}
