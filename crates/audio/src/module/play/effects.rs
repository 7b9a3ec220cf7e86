//! What commands do to a channel, tick by tick.

use super::channel::{Channel, Globals};
use super::modulation::Passing;
use super::pitch;
use crate::module::command::{Command, Direction, RowSlide, Wobble};
use crate::module::sequencer::Tick;
use crate::module::song::*;

impl Channel {
    pub fn play(&mut self, song: &Song, direction: &Direction, tick: Tick, shared: &mut Globals) {
        let delay = direction.delay();
        if tick.begins_row() {
            self.begin_row(song, direction, tick, shared);
        }
        if !tick.is_first {
            self.invert_loop(song, &mut shared.inversions);
        } else if direction.instrument.is_some() {
            self.inverter.frame = 0;
        }
        // A delayed note is played again each time that its row repeats.
        let is_due = tick.index == delay && (!tick.is_repeat || (delay > 0 && !song.rules.modplug));
        if is_due && (direction.note.is_some() || direction.instrument.is_some() || delay > 0) {
            self.take_note(song, direction, shared);
        }
        let mut passing = Passing::default();
        // FastTracker 2's volume column doesn't wait for a delayed note.
        if tick.elapsed >= delay || (song.is_fasttracker() && tick.elapsed > 0) {
            let is_first =
                if song.is_impulse_tracker() { tick.index == delay } else { tick.is_first };
            // FastTracker 2 has no time for a slide on the tick of a delayed instrument.
            let is_busy = is_due
                && delay > 0
                && song.is_fasttracker()
                && (direction.instrument.is_some() || direction.glides());
            let commands = || direction.commands.into_iter().filter(|&it| it != Command::Nothing);
            for command in commands() {
                if is_due {
                    self.set(song, command, direction, shared);
                }
                if !is_busy {
                    self.slide(song, command, is_first, shared);
                }
                self.interrupt(song, command, direction, tick, shared);
            }
            commands().for_each(|command| self.modulate(song, command, tick, &mut passing, shared));
        }
        self.control_voice(song, &passing);
    }

    fn begin_row(&mut self, song: &Song, direction: &Direction, tick: Tick, shared: &mut Globals) {
        // Scream Tracker slides on from wherever an arpeggio left off.
        if let (Some(period), [.., Command::PitchSlide(_)]) =
            (self.arpeggio_period.take(), direction.commands)
        {
            self.period = period;
        }
        if song.rules.modplug {
            self.panbrello = 0.0;
        }
        if let Some(note) = self.missed_note.take().filter(|_| !direction.has_note()) {
            self.period = self.period_of(song, note).unwrap_or(self.period);
        }
        // ProTracker delays only the note. One that misses its row still gives the next its pitch.
        if song.rules.protracker && direction.delay() > 0 {
            if let (Some(Note::On(note)), true) = (direction.note, direction.delay() >= tick.speed)
            {
                self.missed_note = Some(note);
            }
            self.take_note(song, &Direction { note: None, ..*direction }, shared);
        }
    }

    /// The commands that act once, with the row's note.
    fn set(&mut self, song: &Song, command: Command, direction: &Direction, shared: &mut Globals) {
        match command {
            Command::GlobalVolume(volume) => shared.global_volume = volume.into(),
            Command::Volume(volume) => self.volume = FULL_VOLUME.min(volume.into()),
            Command::ChannelVolume(volume) => self.channel_volume = volume.into(),
            Command::Pan(pan) => {
                (self.pan, self.note_pan, self.pan_swing, self.panbrello) = (pan, None, 0.0, 0.0);
            }
            Command::EndSurround => self.pan = Pan::At(self.pan.position()),
            Command::InvertLoop { speed } => {
                self.inverter.speed = speed;
                self.invert_loop(song, &mut shared.inversions);
            }
            Command::Glissando(is_on) => self.has_glissando = is_on,
            Command::VibratoSpeed(speed @ 1..) => {
                self.oscillators[Wobble::Vibrato as usize].speed = speed
            }
            Command::Wobble { what, speed, depth } => {
                self.oscillators[what as usize].set(speed, depth)
            }
            Command::FineVibrato { speed, depth } => {
                self.oscillators[Wobble::Vibrato as usize].set(speed, depth)
            }
            Command::Offset { frames } => self.take_offset(song, frames.into(), direction),
            Command::Finetune(finetune)
                if direction.has_note() || song.format != ModuleFormat::Xm =>
            {
                self.finetune = finetune.into();
                let note =
                    self.note.filter(|_| direction.has_note() || song.format == ModuleFormat::S3m);
                self.period =
                    note.and_then(|note| self.period_of(song, note)).unwrap_or(self.period);
            }
            Command::Wave(what, number) => {
                let it = &mut self.oscillators[what as usize];
                (it.wave, it.runs_on) = (Wave::numbered(number), number & 4 != 0);
                if what == Wobble::Panbrello && !song.rules.modplug {
                    it.phase = 0;
                }
            }
            Command::EndOlderNotes(ending) => {
                let older = shared.left_behind.iter_mut().filter(|it| it.channel == self.index);
                older.for_each(|voice| voice.end(song, ending));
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
                voice.is_jolted = true
            }
            Command::Macro { .. } => voice.is_filter_due = true,
            Command::Ending(ending) if !song.rules.samples_only => voice.ending = ending,
            Command::Envelope(aspect, is_on) => {
                voice.shape.envelopes[aspect as usize].is_on = is_on
            }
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

    fn take_offset(&mut self, song: &Song, frames: u64, direction: &Direction) {
        // ProTracker adds it to the sample's start, and then by a slip adds it again.
        let start = if song.rules.protracker { self.offset + frames } else { frames };
        if song.rules.protracker || song.rules.scream_tracker {
            self.offset =
                start + if song.rules.protracker && direction.has_note() { frames } else { 0 };
        }
        if direction.has_note() && !(song.format == ModuleFormat::Xm && direction.glides()) {
            self.start_at(song, start);
        }
    }

    fn slide(&mut self, song: &Song, command: Command, is_first: bool, shared: &mut Globals) {
        let step = |slide: RowSlide| i32::from(if is_first { slide.first } else { slide.later });
        let slid = |value: i32, slide, most| (value + step(slide)).clamp(0, most);
        match command {
            Command::GlobalVolumeSlide(slide) => {
                shared.global_volume = slid(shared.global_volume, slide, FULL_GLOBAL_VOLUME);
            }
            Command::VolumeSlide(slide) => {
                self.volume = slid(self.volume, slide, FULL_VOLUME);
                if song.format == ModuleFormat::Mod {
                    self.jolt();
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
                    self.voice.iter_mut().for_each(|voice| voice.end(song, Ending::Cut));
                }
                // Scream Tracker's period goes on falling below the lowest that it plays.
                self.period = if song.format == ModuleFormat::S3m && !song.rules.amiga_limits {
                    period.clamp(1.0, 32_767.0)
                } else {
                    pitch::limited(song, period)
                };
            }
            Command::Glide(speed) => {
                self.has_glided = true;
                let Some(goal) = self.glide_goal else { return };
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
                    self.glide_goal = None;
                }
            }
            _ => {}
        }
    }
}
