//! The commands that move a note's pitch or volume for a tick, and leave its channel as it was.

use super::channel::{Channel, Globals};
use super::pitch;
use super::voice::Controls;
use crate::module::command::{Command, LfoTarget};
use crate::module::sequencer::Tick;
use crate::module::song::*;

/// Changes that last for one tick only.
#[derive(Default)]
pub struct Modulation {
    /// An arpeggio's step, unless it leaves the pitch alone.
    semitones: Option<u8>,
    has_vibrato: bool,
    is_gliding: bool,
    period: f64,
    volume: f32,
    has_tremor: bool,
}

impl Channel {
    pub fn modulate(
        &mut self,
        song: &Song,
        command: Command,
        tick: Tick,
        modulation: &mut Modulation,
        globals: &mut Globals,
    ) {
        match command {
            Command::Arpeggio(second, third) => {
                let is_fasttracker = song.rules.backward_arpeggio;
                // FastTracker 2 counts its ticks down, through a table that has only sixteen.
                let turn = match tick.speed.saturating_sub(tick.index) {
                    _ if song.is_impulse_tracker() => tick.index,
                    _ if !is_fasttracker || tick.is_first => tick.elapsed,
                    16 => 0,
                    17.. => 2,
                    left => left,
                } % 3;
                let step = [0, second, third][turn as usize];
                let is_heard =
                    step > 0 || song.rules.scream_tracker || (is_fasttracker && turn > 0);
                modulation.semitones = is_heard.then_some(step);
            }
            Command::TonePortamento(_) => modulation.is_gliding = !tick.is_first,
            Command::Tremor { on, off } => self.tremor(song, on, off, tick, modulation),
            Command::Lfo { what, .. } => self.lfo(song, what, tick, modulation, globals),
            Command::FineVibrato { .. } => {
                self.lfo(song, LfoTarget::Vibrato, tick, modulation, globals);
                modulation.period /= 4.0;
            }
            _ => {}
        }
    }

    fn tremor(&mut self, song: &Song, on: u8, off: u8, tick: Tick, modulation: &mut Modulation) {
        modulation.has_tremor = true;
        if !self.is_sounding() || (song.format == ModuleFormat::Xm && tick.is_first) {
            return;
        }
        if song.format == ModuleFormat::S3m || song.rules.modplug {
            let phase = if self.tremor_ticks < on + off { self.tremor_ticks } else { 0 };
            (self.tremor_ticks, self.is_tremor_on) = (phase + 1, phase < on);
        } else {
            if self.tremor_ticks == 0 {
                self.is_tremor_on = !self.is_tremor_on;
                self.tremor_ticks = if self.is_tremor_on { on } else { off };
            }
            self.tremor_ticks -= 1;
        }
        self.is_tremor_silent = !self.is_tremor_on;
        self.ramp_fast();
    }

    fn lfo(
        &mut self,
        song: &Song,
        what: LfoTarget,
        tick: Tick,
        modulation: &mut Modulation,
        globals: &mut Globals,
    ) {
        let (vibrato_phase, is_sounding) =
            (self.lfos[LfoTarget::Vibrato as usize].phase, self.is_sounding());
        let it = &mut self.lfos[what as usize];
        if (tick.is_first && song.rules.protracker) || (what != LfoTarget::Vibrato && !is_sounding)
        {
            return;
        }
        let has_new_effects = song.format == ModuleFormat::It && !song.rules.old_effects;
        let is_it = song.is_impulse_tracker();
        let turns = !tick.is_first || has_new_effects;
        let turns_before = is_it && what == LfoTarget::Vibrato;
        if turns && turns_before {
            it.turn(4);
        }
        // With a vibrato in both columns, only Impulse Tracker's goes twice as far.
        if what == LfoTarget::Vibrato
            && std::mem::replace(&mut modulation.has_vibrato, true)
            && song.format == ModuleFormat::Xm
        {
            modulation.period = 0.0;
        }
        let height = it.height(is_it, &mut globals.rng);
        let swing = height * f32::from(it.depth);
        match (what, song.format) {
            (LfoTarget::Vibrato, _) if has_new_effects => {
                modulation.period += f64::from(if is_it { -swing } else { swing })
            }
            (LfoTarget::Vibrato, ModuleFormat::Mod | ModuleFormat::Xm)
                if it.wave == Waveform::RampDown =>
            {
                modulation.period -= f64::from(2.0 * swing)
            }
            (LfoTarget::Vibrato, _) => modulation.period += f64::from(2.0 * swing),
            // By a bug in ProTracker, it is the vibrato's phase that says which way this slopes.
            (LfoTarget::Tremolo, ModuleFormat::Mod | ModuleFormat::Xm)
                if it.wave == Waveform::RampDown && !song.rules.modplug =>
            {
                let rise = f32::from(it.phase % 128) / 128.0;
                let height = if vibrato_phase < 128 { rise } else { 1.0 - rise };
                modulation.volume =
                    f32::from(it.depth) * if it.phase < 128 { height } else { -height };
            }
            (LfoTarget::Tremolo, ModuleFormat::Mod | ModuleFormat::Xm) => modulation.volume = swing,
            (LfoTarget::Tremolo, _) => modulation.volume = swing / 2.0,
            (LfoTarget::Panbrello, _) => {
                // ModPlug's wave is twice as high.
                self.panbrello = if is_it { height } else { 2.0 * height };
                return it.turn(1);
            }
        }
        if turns && !turns_before {
            it.turn(4);
        }
    }

    /// The period after glissando and arpeggio, which go by whole notes.
    fn stepped_period(&mut self, song: &Song, modulation: &Modulation) -> f64 {
        let Some(voice) = &self.voice else { return self.period };
        let sample = &song.samples[voice.sample];
        let period_of = |note| pitch::period(song, sample, note, self.finetune);
        let note_at = |period| pitch::note_at(song, sample, self.finetune, period);
        let is_stepping = self.has_glissando
            && if song.rules.protracker { modulation.is_gliding } else { self.has_glided };
        let period = if is_stepping { period_of(note_at(self.period)) } else { self.period };
        let Some(step) = modulation.semitones else { return period };
        let stepped = match (song.format, song.rules.modplug) {
            (ModuleFormat::It, false) => pitch::transposed(song, period, step.into()),
            (format, _) if format == ModuleFormat::Mod || song.rules.backward_arpeggio => {
                match note_at(period) + step {
                    // ProTracker runs off the end of its table, into the next finetune's.
                    note if song.rules.protracker && note > MIDDLE_C + 24 => period_of(note - 37),
                    note => period_of(note),
                }
            }
            _ => self.note.and_then(|note| self.period_of(song, note + step)).unwrap_or(period),
        };
        self.arpeggio_period = song.rules.scream_tracker.then_some(stepped);
        stepped
    }

    /// Tells the voice how to sound on this tick.
    pub fn control_voice(&mut self, song: &Song, modulation: &Modulation) {
        let (pan, period) = (self.present_pan(), self.stepped_period(song, modulation));
        let panbrello =
            2.0 * self.panbrello * f32::from(self.lfos[LfoTarget::Panbrello as usize].depth);
        let Some(voice) = self.voice.as_mut().filter(|voice| !voice.is_over) else { return };
        // FastTracker 2 stays silent after a tremor, until an instrument is named.
        if !modulation.has_tremor && !song.is_fasttracker() {
            self.is_tremor_silent = false;
        }
        // Only Impulse Tracker's tremolo can lift a note out of silence.
        let stays_down = self.volume == 0 && !song.is_impulse_tracker();
        let is_silent = self.is_tremor_silent || stays_down || song.channels[self.index].is_muted;
        let full = FULL_VOLUME as f32;
        let volume =
            if is_silent { 0.0 } else { (self.volume as f32 + modulation.volume).clamp(0.0, full) };
        let own_level = (1.0 - song.samples[voice.sample].attenuation)
            * (1.0 - song.instruments[voice.instrument].attenuation)
            * (1.0 + self.volume_swing);
        voice.controls = Controls {
            period: pitch::slid(song, pitch::limited(song, period), -modulation.period),
            level: volume / full * self.channel_volume as f32 / full * own_level.min(1.0),
            pan: match pan {
                Pan::At(_) => Pan::At(pan.position() + (self.pan_swing + panbrello) as i32),
                Pan::Surround => pan,
            },
            cutoff: self.cutoff,
            resonance: self.resonance,
        };
    }
}
