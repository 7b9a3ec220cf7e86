//! What a cell's note and instrument do to a channel. This is where the trackers differ most, so
//! each has its own file, and here are the steps that they share.

mod it;
mod samples;
mod xm;

use super::channel::{Channel, Globals, NoteOn};
use super::cursor::SampleCursor;
use super::modulation::Modulation;
use super::pitch;
use super::voice::Voice;
use crate::module::command::{Event, LfoTarget};
use crate::module::song::*;

impl Channel {
    pub fn take_note(&mut self, song: &Song, event: &Event, globals: &mut Globals) {
        if event.instrument.is_some() {
            (self.instrument, self.is_instrument_pending) = (event.instrument, true);
        }
        match song.format {
            ModuleFormat::Mod | ModuleFormat::S3m => self.take_sample_note(song, event, globals),
            ModuleFormat::Xm => self.take_xm_note(song, event, globals),
            ModuleFormat::It => self.take_it_note(song, event, globals),
        }
    }

    /// Starts the voice's sample again.
    pub fn retrigger(&mut self, song: &Song, globals: &mut Globals) {
        let (Some(voice), Some(note)) = (&mut self.voice, self.note) else { return };
        let sample = &song.samples[voice.sample];
        let is_cut = voice.is_cut && song.format != ModuleFormat::Xm && !song.rules.modplug;
        if is_cut || (voice.is_over && song.rules.retrigger_needs_sound) || sample.frames() == 0 {
            return;
        }
        // Scream Tracker and Impulse Tracker only go back in the sample. The others play it anew.
        let keeps_pitch = match song.format {
            ModuleFormat::S3m => !voice.is_over,
            ModuleFormat::It => !song.rules.modplug,
            _ => false,
        };
        globals.move_to_background(song, voice.clone(), NoteAction::Cut);
        (voice.cursor.position, voice.tone.to) = (0, [0.0; 2]);
        (voice.is_over, voice.is_cut, voice.has_fast_ramp) = (false, false, true);
        if !keeps_pitch {
            voice.shape.is_released = false;
            (self.instrument, self.is_instrument_pending) = (Some(voice.instrument), false);
            if song.format == ModuleFormat::Xm {
                self.finetune = sample.finetune;
            }
            self.tune_to(song, note);
        } else if !self.is_note_stopped {
            self.aim_at(song, note);
            self.take_it_pan(song, note);
        }
    }

    /// Each tracker has its own way with an offset that lies past the sample's end.
    pub fn start_at(&mut self, song: &Song, frame: u64) {
        let Some(voice) = &mut self.voice else { return };
        let repeat = voice.cursor.repeat;
        let end = repeat.map_or(song.samples[voice.sample].frames() as u64, |repeat| repeat.end);
        let frame = match (song.format, repeat) {
            _ if frame < end => frame,
            (ModuleFormat::It, _) if song.rules.old_effects => end,
            (ModuleFormat::It, _) if !song.rules.modplug => 0,
            (ModuleFormat::It, _) => repeat.map_or(0, |repeat| repeat.start),
            (ModuleFormat::Mod, Some(repeat)) => repeat.start,
            (ModuleFormat::S3m, Some(repeat)) => {
                repeat.start + (frame - repeat.start) % (end - repeat.start)
            }
            (_, Some(repeat)) if song.rules.modplug && frame < 2 * end - repeat.start => frame,
            _ => {
                voice.is_over = true;
                0
            }
        };
        voice.cursor = SampleCursor::at(frame, repeat);
    }

    /// The period of a note, on the voice's sample.
    pub fn period_of(&self, song: &Song, note: u8) -> Option<f64> {
        let voice = self.voice.as_ref()?;
        let key = song.instruments[voice.instrument].keys.get(usize::from(note)).copied().flatten();
        let note = key.map_or(note, |key| key.note);
        Some(pitch::limited(
            song,
            pitch::period(song, &song.samples[voice.sample], note, self.finetune),
        ))
    }

    /// What the latest instrument plays for a note.
    fn key(&self, song: &Song, note: u8) -> Option<KeyMapping> {
        let key = (*song.instruments.get(self.instrument?)?.keys.get(usize::from(note))?)?;
        (key.sample < song.samples.len()).then_some(key)
    }

    fn sample_for<'a>(&self, song: &'a Song, note: u8) -> Option<&'a Sample> {
        Some(&song.samples[self.key(song, note)?.sample])
    }

    fn playing_sample<'a>(&self, song: &'a Song) -> Option<&'a Sample> {
        Some(&song.samples[self.voice.as_ref()?.sample])
    }

    /// Naming an instrument brings back a sample's volume.
    fn take_volume(&mut self, sample: Option<&Sample>) {
        self.volume = sample.map_or(self.volume, |sample| sample.volume);
        self.ramp_fast();
    }

    /// Begins a note on the latest instrument. Its envelopes go on from where the last note's were.
    fn trigger(&mut self, song: &Song, note: u8, globals: &mut Globals) {
        // A note that sounds on is left without the channel's vibrato and tremolo.
        self.panbrello = 0.0;
        self.control_voice(song, &Modulation::default());
        let new = self.instrument.zip(self.key(song, note));
        let new = new.map(|(instrument, key)| Voice::new(song, self.index, instrument, key));
        let old = std::mem::replace(&mut self.voice, new);
        if let Some(voice) = &mut self.voice {
            globals.note_ons.push(NoteOn { channel: self.index, instrument: voice.instrument });
            voice.shape = old.as_ref().map_or(voice.shape, |old| old.shape);
            if self.is_instrument_pending || song.format == ModuleFormat::Xm {
                self.finetune = song.samples[voice.sample].finetune;
            }
        }
        if let Some(old) = old {
            let action = old.new_note_action;
            globals.move_to_background(song, old, action);
        }
        self.is_instrument_pending = false;
        self.tune_to(song, note);
        if !song.is_impulse_tracker() && !song.is_fasttracker() {
            (self.retrigger_ticks, self.tremor_ticks) = (0, 0);
        }
    }

    /// A glide after the sample's end begins it again, but at the pitch where it ended.
    fn trigger_and_glide(&mut self, song: &Song, note: u8, globals: &mut Globals) {
        let period = self.voice.as_ref().map(|_| self.period);
        self.trigger(song, note, globals);
        self.period = period.unwrap_or(self.period);
        self.aim_at(song, note);
    }

    /// Sets the pitch as a new note does.
    fn tune_to(&mut self, song: &Song, note: u8) {
        self.period = self.period_of(song, note).unwrap_or(self.period);
        self.has_glided = false;
        if song.format == ModuleFormat::S3m || song.rules.modplug {
            self.portamento_target = Some(self.period);
        }
        let is_it = song.format == ModuleFormat::It;
        let last =
            if is_it && !song.rules.modplug { LfoTarget::Vibrato } else { LfoTarget::Tremolo };
        for lfo in self.lfos[..=last as usize].iter_mut().filter(|it| !it.runs_on) {
            lfo.phase = 0;
        }
        if is_it && song.rules.modplug && !song.rules.old_effects {
            self.lfos[LfoTarget::Vibrato as usize].phase = 64;
        }
    }

    /// Makes a note the goal of a glide.
    fn aim_at(&mut self, song: &Song, note: u8) {
        (self.portamento_target, self.has_glided_up) = (self.period_of(song, note), false);
    }
}
