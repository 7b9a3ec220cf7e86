//! What commands do to a channel, tick by tick.

use super::channel::{Channel, Globals};
use super::modulation::Passing;
use super::pitch;
use super::rarity::Rarity;
use super::voice::Contour;
use crate::module::command::{Command, Direction, RowSlide, Wobble};
use crate::module::sequencer::Tick;
use crate::module::song::*;

impl Channel {
    pub fn play(&mut self, song: &Song, direction: &Direction, tick: Tick, shared: &mut Globals) {
        let delay =
            if let [.., Command::Delay { tick }] = direction.commands { tick.into() } else { 0 };
        if song.rules.protracker && delay > 0 && tick.begins_row() {
            // It delays only the note.
            self.take_note(song, &Direction { note: None, ..*direction }, shared);
        }
        // Impulse Tracker plays a delayed note again each time that its row repeats.
        if tick.index == delay
            && (!tick.is_repeat || (delay > 0 && song.format == ModuleFormat::It))
        {
            if direction.note.is_some() || direction.instrument.is_some() || delay > 0 {
                self.take_note(song, direction, shared);
            }
            direction.commands.iter().for_each(|&command| self.set(song, command, shared));
        }
        let mut passing = Passing::default();
        if tick.index >= delay || tick.is_repeat {
            let is_first = tick.is_first || (delay > 0 && tick.index == delay);
            for &command in direction.commands.iter().filter(|it| !matches!(it, Command::Nothing)) {
                self.slide(song, command, is_first, shared);
                self.interrupt(song, command, direction, tick, shared);
                self.modulate(song, command, tick, &mut passing, shared);
            }
        }
        // In Impulse Tracker, a glide that is left unfinished stays on its semitone.
        if self.has_glissando && (direction.glides() || song.format == ModuleFormat::It) {
            passing.semitones += self.step_to_semitone(song);
            if song.format == ModuleFormat::It && song.rules.linear_slides && direction.glides() {
                shared.rarities.insert(Rarity::Glissando);
            }
        }
        self.control_voice(song, &passing);
    }

    /// The commands that act once, with the row's note.
    fn set(&mut self, song: &Song, command: Command, shared: &mut Globals) {
        match command {
            Command::GlobalVolume(volume) => shared.global_volume = volume.into(),
            Command::Volume(volume) => self.volume = FULL_VOLUME.min(volume.into()),
            Command::ChannelVolume(volume) => self.channel_volume = volume.into(),
            Command::Pan(pan) => {
                (self.pan, self.note_pan, self.pan_swing, self.panbrello) = (pan, None, 0.0, 0.0);
            }
            Command::EndSurround => self.pan = Pan::At(self.pan.position()),
            Command::Glissando(is_on) => self.has_glissando = is_on,
            Command::VibratoSpeed(speed @ 1..) => {
                self.oscillators[Wobble::Vibrato as usize].speed = speed
            }
            Command::Wobble { what, speed, depth } => {
                let it = &mut self.oscillators[what as usize];
                it.speed = if speed > 0 { speed } else { it.speed };
                it.depth = if depth > 0 { depth } else { it.depth };
            }
            Command::Wave(what, number) => {
                let it = &mut self.oscillators[what as usize];
                (it.wave, it.runs_on) = (Wave::numbered(number), number & 4 != 0);
                if what == Wobble::Panbrello {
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
            Command::Ending(ending) => voice.ending = ending,
            Command::Envelope(aspect, is_on) => {
                voice.shape.envelopes[aspect as usize].is_on = is_on
            }
            Command::EnvelopePosition(tick) => {
                // FastTracker 2 moves the panning's envelope only if the volume's has a sustain.
                let has_sustain = song.instruments[voice.instrument].envelopes[0].sustain.is_some();
                let moved = &mut voice.shape.envelopes[..=usize::from(has_sustain)];
                moved.iter_mut().for_each(|progress| progress.tick = tick.into());
            }
            _ => {}
        }
    }

    fn slide(&mut self, song: &Song, command: Command, is_first: bool, shared: &mut Globals) {
        let step = |slide: RowSlide| i32::from(if is_first { slide.first } else { slide.later });
        let slid = |value: i32, slide, most| (value + step(slide)).clamp(0, most);
        match command {
            Command::GlobalVolumeSlide(slide) => {
                shared.global_volume = slid(shared.global_volume, slide, FULL_GLOBAL_VOLUME);
            }
            Command::VolumeSlide(slide) => self.volume = slid(self.volume, slide, FULL_VOLUME),
            Command::ChannelVolumeSlide(slide) => {
                self.channel_volume = slid(self.channel_volume, slide, FULL_VOLUME);
            }
            Command::PanSlide(slide) if step(slide) != 0 => {
                self.pan = Pan::At(slid(self.present_pan().position(), slide, RIGHT));
                self.note_pan = None;
            }
            Command::PitchSlide(slide) => {
                let period = self.period - f64::from(step(slide));
                if pitch::overflows(song, period) && self.is_heard() {
                    shared.rarities.insert(Rarity::SlideOutOfRange);
                }
                self.period = pitch::limited(song, period);
            }
            Command::Glide(speed) if !is_first => {
                let Some(goal) = self.glide_goal else { return };
                let speed = f64::from(speed);
                self.period = goal.clamp(self.period - speed, self.period + speed);
                if self.period == goal
                    && matches!(song.format, ModuleFormat::Mod | ModuleFormat::It)
                {
                    self.glide_goal = None;
                }
            }
            _ => {}
        }
    }

    /// The commands that stop or restart a note part of the way through a row.
    fn interrupt(
        &mut self,
        song: &Song,
        command: Command,
        direction: &Direction,
        tick: Tick,
        shared: &mut Globals,
    ) {
        let is_struck = tick.begins_row() && matches!(direction.note, Some(Note::On(_)));
        match command {
            Command::Cut { tick: when } if tick.index == u32::from(when) => {
                if matches!(song.format, ModuleFormat::It | ModuleFormat::S3m) {
                    self.stop(song, Ending::Cut);
                } else {
                    self.volume = 0;
                    self.jolt();
                }
            }
            Command::Release { tick: when } if tick.index == u32::from(when) => {
                self.stop(song, Ending::Release)
            }
            Command::Restart { every } => {
                let is_due = match (song.format, tick.index) {
                    (ModuleFormat::Xm, 0) => every == 0,
                    _ => every > 0 && tick.index.is_multiple_of(every.into()),
                };
                if is_due && !is_struck {
                    self.restart(song, shared);
                    if let Some(voice) = &mut self.voice {
                        voice.shape = Contour::new(&song.instruments[voice.instrument]);
                    }
                }
            }
            Command::Stutter { .. } if is_struck => {
                self.stutter_ticks = u8::from(song.format == ModuleFormat::Xm)
            }
            Command::Stutter { every, change } => {
                self.stutter_ticks += 1;
                if self.stutter_ticks >= every {
                    self.stutter_ticks = 0;
                    self.volume = stuttered(self.volume, change).clamp(0, FULL_VOLUME);
                    self.restart(song, shared);
                }
            }
            _ => {}
        }
    }
}

fn stuttered(volume: i32, change: u8) -> i32 {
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
