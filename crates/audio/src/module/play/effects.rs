//! What commands do to a channel, tick by tick.

use super::channel::{Channel, Globals};
use super::modulation::Modulation;
use super::pitch;
use crate::module::command::{Command, Event, LfoTarget, RowSlide};
use crate::module::sequencer::Tick;
use crate::module::song::*;

impl Channel {
    pub fn play(&mut self, song: &Song, event: &Event, tick: Tick, globals: &mut Globals) {
        let delay = event.delay();
        if tick.begins_row() {
            self.begin_row(song, event, tick, globals);
        }
        if !tick.is_first {
            self.invert_loop(song, &mut globals.inversions);
        } else if event.instrument.is_some() {
            self.inverter.frame = 0;
        }
        // A delayed note is played again each time that its row repeats.
        let is_due = tick.index == delay && (!tick.is_repeat || (delay > 0 && !song.rules.modplug));
        if is_due && (event.note.is_some() || event.instrument.is_some() || delay > 0) {
            self.take_note(song, event, globals);
        }
        let mut modulation = Modulation::default();
        // FastTracker 2's volume column doesn't wait for a delayed note.
        if tick.elapsed >= delay || (song.is_fasttracker() && tick.elapsed > 0) {
            let is_first =
                if song.is_impulse_tracker() { tick.index == delay } else { tick.is_first };
            // FastTracker 2 has no time for a slide on the tick of a delayed instrument.
            let is_busy = is_due
                && delay > 0
                && song.is_fasttracker()
                && (event.instrument.is_some() || event.glides());
            let commands = || event.commands.into_iter().filter(|&it| it != Command::Nothing);
            for command in commands() {
                if is_due {
                    self.set(song, command, event, globals);
                }
                if !is_busy {
                    self.slide(song, command, is_first, globals);
                }
                self.interrupt(song, command, event, tick, globals);
            }
            commands()
                .for_each(|command| self.modulate(song, command, tick, &mut modulation, globals));
        }
        self.control_voice(song, &modulation);
    }

    fn begin_row(&mut self, song: &Song, event: &Event, tick: Tick, globals: &mut Globals) {
        // Scream Tracker slides on from wherever an arpeggio left off.
        if let (Some(period), [.., Command::PitchSlide(_)]) =
            (self.arpeggio_period.take(), event.commands)
        {
            self.period = period;
        }
        if song.rules.modplug {
            self.panbrello = 0.0;
        }
        if let Some(note) = self.missed_note.take().filter(|_| !event.has_note()) {
            self.period = self.period_of(song, note).unwrap_or(self.period);
        }
        // ProTracker delays only the note. One that misses its row still gives the next its pitch.
        if song.rules.protracker && event.delay() > 0 {
            if let (Some(Note::On(note)), true) = (event.note, event.delay() >= tick.speed) {
                self.missed_note = Some(note);
            }
            self.take_note(song, &Event { note: None, ..*event }, globals);
        }
    }

    /// The commands that act once, with the row's note.
    fn set(&mut self, song: &Song, command: Command, event: &Event, globals: &mut Globals) {
        match command {
            Command::GlobalVolume(volume) => globals.global_volume = volume.into(),
            Command::Volume(volume) => self.volume = FULL_VOLUME.min(volume.into()),
            Command::ChannelVolume(volume) => self.channel_volume = volume.into(),
            Command::Pan(pan) => {
                (self.pan, self.note_pan, self.pan_swing, self.panbrello) = (pan, None, 0.0, 0.0);
            }
            Command::EndSurround => self.pan = Pan::At(self.pan.position()),
            Command::InvertLoop { speed } => {
                self.inverter.speed = speed;
                self.invert_loop(song, &mut globals.inversions);
            }
            Command::Glissando(is_on) => self.has_glissando = is_on,
            Command::VibratoSpeed(speed @ 1..) => {
                self.lfos[LfoTarget::Vibrato as usize].speed = speed
            }
            Command::Lfo { what, speed, depth } => self.lfos[what as usize].set(speed, depth),
            Command::FineVibrato { speed, depth } => {
                self.lfos[LfoTarget::Vibrato as usize].set(speed, depth)
            }
            Command::Offset { frames } => self.take_offset(song, frames.into(), event),
            Command::Finetune(finetune) if event.has_note() || song.format != ModuleFormat::Xm => {
                self.finetune = finetune.into();
                let note =
                    self.note.filter(|_| event.has_note() || song.format == ModuleFormat::S3m);
                self.period =
                    note.and_then(|note| self.period_of(song, note)).unwrap_or(self.period);
            }
            Command::Waveform(what, number) => {
                let it = &mut self.lfos[what as usize];
                (it.wave, it.runs_on) = (Waveform::numbered(number), number & 4 != 0);
                if what == LfoTarget::Panbrello && !song.rules.modplug {
                    it.phase = 0;
                }
            }
            Command::PastNoteAction(action) => {
                let older = globals.background.iter_mut().filter(|it| it.channel == self.index);
                older.for_each(|voice| voice.end(song, action));
            }
            Command::Macro { index, value } => match song.macros.get(usize::from(index)) {
                Some(Macro::Cutoff(fixed)) => self.cutoff = fixed.unwrap_or(value),
                Some(Macro::Resonance(fixed)) => self.resonance = fixed.unwrap_or(value),
                _ => {}
            },
            _ => {}
        }
        let Some(voice) = &mut self.voice else { return };
        match command {
            Command::Volume(_) | Command::ChannelVolume(_) | Command::Pan(_) => {
                voice.has_fast_ramp = true
            }
            Command::Macro { .. } => voice.is_filter_due = true,
            Command::NewNoteAction(action) if !song.rules.samples_only => {
                voice.new_note_action = action
            }
            Command::Envelope(kind, is_on) => voice.shape.envelopes[kind as usize].is_on = is_on,
            Command::EnvelopePosition(tick) => {
                // FastTracker 2 moves the panning's envelope only if the volume's has a sustain.
                let has_sustain = song.instruments[voice.instrument].envelopes[0].sustain.is_some();
                let moved =
                    &mut voice.shape.envelopes[..=usize::from(has_sustain || song.rules.modplug)];
                moved.iter_mut().for_each(|progress| progress.tick = tick.into());
            }
            _ => {}
        }
    }

    fn take_offset(&mut self, song: &Song, frames: u64, event: &Event) {
        // ProTracker adds it to the sample's start, and then by a bug adds it again.
        let start = if song.rules.protracker { self.offset + frames } else { frames };
        if song.rules.protracker || song.rules.scream_tracker {
            self.offset =
                start + if song.rules.protracker && event.has_note() { frames } else { 0 };
        }
        if event.has_note() && !(song.format == ModuleFormat::Xm && event.glides()) {
            self.start_at(song, start);
        }
    }

    fn slide(&mut self, song: &Song, command: Command, is_first: bool, globals: &mut Globals) {
        let step = |slide: RowSlide| i32::from(if is_first { slide.first } else { slide.later });
        let slid = |value: i32, slide, most| (value + step(slide)).clamp(0, most);
        match command {
            Command::GlobalVolumeSlide(slide) => {
                globals.global_volume = slid(globals.global_volume, slide, FULL_GLOBAL_VOLUME);
            }
            Command::VolumeSlide(slide) => {
                self.volume = slid(self.volume, slide, FULL_VOLUME);
                if song.format == ModuleFormat::Mod {
                    self.ramp_fast();
                }
            }
            Command::ChannelVolumeSlide(slide) => {
                self.channel_volume = slid(self.channel_volume, slide, FULL_VOLUME);
            }
            Command::PanSlide(slide) if step(slide) != 0 && self.present_pan() != Pan::Surround => {
                self.pan = Pan::At(slid(self.present_pan().position(), slide, RIGHT));
                self.note_pan = None;
            }
            Command::PitchSlide(slide) => {
                let period = pitch::slid(song, self.period, step(slide).into());
                // Scream Tracker and Impulse Tracker stop a note that slides off the top.
                let has_top = matches!(song.format, ModuleFormat::S3m | ModuleFormat::It)
                    && !song.rules.linear_slides;
                if has_top && period <= 0.0 {
                    self.voice.iter_mut().for_each(|voice| voice.end(song, NoteAction::Cut));
                }
                // Scream Tracker's period goes on falling below the lowest that it plays.
                self.period = if song.format == ModuleFormat::S3m && !song.rules.amiga_limits {
                    period.clamp(1.0, 32_767.0)
                } else {
                    pitch::limited(song, period)
                };
            }
            Command::TonePortamento(speed) => {
                self.has_glided = true;
                let Some(goal) = self.portamento_target else { return };
                let (speed, rises) =
                    (if is_first { 0.0 } else { speed.into() }, self.period > goal);
                let [highest, lowest] =
                    [speed, -speed].map(|steps| pitch::slid(song, self.period, steps));
                // Once FastTracker 2 has risen to a goal, it leaps back up to it.
                let leaps = rises && self.has_glided_up && !is_first;
                self.period = if leaps { goal } else { goal.max(highest).min(lowest) };
                self.has_glided_up |= rises && self.period == goal && song.is_fasttracker();
                if self.period == goal
                    && matches!(song.format, ModuleFormat::Mod | ModuleFormat::It)
                    && !song.rules.modplug
                {
                    self.portamento_target = None;
                }
            }
            _ => {}
        }
    }

    /// Note cut, key off and retrigger: the commands that stop or restart a note within a row.
    fn interrupt(
        &mut self,
        song: &Song,
        command: Command,
        event: &Event,
        tick: Tick,
        globals: &mut Globals,
    ) {
        let (is_xm, is_modplug) = (song.format == ModuleFormat::Xm, song.rules.modplug);
        match command {
            Command::Cut { tick: when } if tick.elapsed == u32::from(when) => {
                if matches!(song.format, ModuleFormat::It | ModuleFormat::S3m) && !is_modplug {
                    self.voice.iter_mut().for_each(|voice| voice.end(song, NoteAction::Cut));
                } else {
                    self.volume = 0;
                    self.ramp_fast();
                }
            }
            Command::Release { tick: when } if tick.elapsed == u32::from(when) => {
                let Some(voice) = &mut self.voice else { return };
                voice.end(song, NoteAction::Release);
                let has_more = event.instrument.is_some() || event.commands[0] != Command::Nothing;
                if !voice.has_volume_envelope() && !is_modplug && (when > 0 || !has_more) {
                    (self.volume, voice.has_fast_ramp) = (0, true);
                }
            }
            Command::Retrigger { every } if is_xm => {
                let is_due = match tick.elapsed {
                    0 => every == 0 && !is_modplug,
                    elapsed => elapsed.is_multiple_of(every.into()),
                };
                self.retrigger_ticks =
                    if is_due || tick.is_first { 0 } else { self.retrigger_ticks.wrapping_add(1) };
                if is_due {
                    self.retrigger_xm_note(song, event, globals);
                }
            }
            Command::Retrigger { every: every @ 1.. }
                if tick.index.is_multiple_of(every.into())
                    && !(tick.index == 0 && event.has_note()) =>
            {
                self.retrigger(song, globals);
            }
            Command::MultiRetrigger { every, change }
                if self.count_retrigger(song, every, event, tick) =>
            {
                // In FastTracker 2, the volume column holds the volume where it is.
                if !(is_xm && !is_modplug && matches!(event.commands[0], Command::Volume(_))) {
                    self.volume = retriggered_volume(self.volume, change).clamp(0, FULL_VOLUME);
                }
                self.retrigger(song, globals);
            }
            _ => {}
        }
    }

    /// Counts a tick of Qxy or Rxy, and says whether the note is to be retriggered on it.
    fn count_retrigger(&mut self, song: &Song, every: u8, event: &Event, tick: Tick) -> bool {
        let (count, is_triggered) =
            (&mut self.retrigger_ticks, tick.begins_row() && event.note.is_some());
        let is_due;
        match (song.format, song.rules.modplug) {
            (ModuleFormat::It, false) => {
                is_due = !is_triggered && *count <= 1;
                *count = if is_due || is_triggered { every } else { *count - 1 };
            }
            (ModuleFormat::Xm, false) => {
                let is_key_off = matches!(event.note, Some(Note::Stop(_)));
                if tick.is_first && event.instrument.is_some() && !is_key_off {
                    *count = 1;
                }
                if tick.is_first && matches!(event.commands[0], Command::Volume(1..)) {
                    return false;
                }
                is_due = *count >= every && !(tick.is_first && event.has_note());
                *count = if is_due { 1 } else { count.wrapping_add(1) };
            }
            (ModuleFormat::Xm, true) => {
                *count = count.wrapping_add(1);
                is_due = *count >= every && !is_triggered;
                *count *= u8::from(!is_due);
            }
            _ => {
                is_due = *count > 0 && count.is_multiple_of(every.max(1));
                *count = count.wrapping_add(1);
            }
        }
        is_due
    }
}

fn retriggered_volume(volume: i32, change: u8) -> i32 {
    match change {
        0x1..=0x5 => volume - (1 << (change - 0x1)),
        0x6 => volume * 5 / 8,
        0x7 => volume / 2,
        0x9..=0xD => volume + (1 << (change - 0x9)),
        0xE => volume * 3 / 2,
        0xF => volume * 2,
        _ => volume,
    }
}
