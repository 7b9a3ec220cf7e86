//! The commands that move a note's pitch or volume for a tick, and leave its channel as it was.

use super::channel::{Channel, Globals};
use super::pitch;
use super::voice::Controls;
use crate::module::command::{Command, Wobble};
use crate::module::sequencer::Tick;
use crate::module::song::*;

/// Changes that last for one tick only.
#[derive(Default)]
pub struct Passing {
    pub semitones: f64,
    period: f64,
    volume: f32,
    has_tremor: bool,
}

impl Channel {
    /// FastTracker 2 takes the nearest semitone, and the others the one above.
    pub fn step_to_semitone(&self, song: &Song) -> f64 {
        let interval = pitch::interval(song, self.period, self.glide_goal.unwrap_or(self.period));
        let lift = if song.format == ModuleFormat::Xm { 0.499 } else { 0.999 };
        (interval + lift).floor() - interval
    }

    pub fn modulate(
        &mut self,
        song: &Song,
        command: Command,
        tick: Tick,
        passing: &mut Passing,
        shared: &mut Globals,
    ) {
        match command {
            Command::Arpeggio(second, third) => {
                // FastTracker 2 counts its ticks down, through a table that has only sixteen.
                let turn = match tick.speed.saturating_sub(tick.index) {
                    _ if song.format != ModuleFormat::Xm || tick.index == 0 => tick.index,
                    16 => 0,
                    17.. => 2,
                    left => left,
                };
                passing.semitones = [0, second, third][turn as usize % 3].into();
            }
            Command::Tremor { on, off } => {
                passing.has_tremor = true;
                if song.format == ModuleFormat::S3m {
                    let phase = if self.tremor_ticks < on + off { self.tremor_ticks } else { 0 };
                    (self.tremor_ticks, self.is_tremor_on) = (phase + 1, phase < on);
                } else if song.format != ModuleFormat::Xm || !tick.is_first {
                    if self.tremor_ticks == 0 {
                        self.is_tremor_on = !self.is_tremor_on;
                        self.tremor_ticks = if self.is_tremor_on { on } else { off };
                    }
                    self.tremor_ticks -= 1;
                } else {
                    return;
                }
                self.is_tremor_silent = !self.is_tremor_on;
                self.jolt();
            }
            Command::Wobble { what, .. } => self.wobble(song, what, tick, passing, shared),
            _ => {}
        }
    }

    fn wobble(
        &mut self,
        song: &Song,
        what: Wobble,
        tick: Tick,
        passing: &mut Passing,
        shared: &mut Globals,
    ) {
        let vibrato_phase = self.oscillators[Wobble::Vibrato as usize].phase;
        let (it, is_it) = (&mut self.oscillators[what as usize], song.format == ModuleFormat::It);
        if tick.is_first && song.rules.protracker {
            return;
        }
        let turns = !tick.is_first || (is_it && !song.rules.old_effects);
        let turns_before = is_it && what == Wobble::Vibrato;
        if turns && turns_before {
            it.turn(4);
        }
        let swing = it.swing(is_it, &mut shared.chance);
        match (what, song.format) {
            (Wobble::Vibrato, ModuleFormat::It) if !song.rules.old_effects => {
                passing.period -= f64::from(swing)
            }
            (Wobble::Vibrato, ModuleFormat::Mod | ModuleFormat::Xm)
                if it.wave == Wave::RampDown =>
            {
                passing.period -= f64::from(2.0 * swing)
            }
            (Wobble::Vibrato, _) => passing.period += f64::from(2.0 * swing),
            // By a slip in ProTracker, it is the vibrato's phase that says which way this slopes.
            (Wobble::Tremolo, ModuleFormat::Mod | ModuleFormat::Xm)
                if it.wave == Wave::RampDown =>
            {
                let rise = f32::from(it.phase % 128) / 128.0;
                let height = if vibrato_phase < 128 { rise } else { 1.0 - rise };
                passing.volume =
                    f32::from(it.depth) * if it.phase < 128 { height } else { -height };
            }
            (Wobble::Tremolo, ModuleFormat::Mod | ModuleFormat::Xm) => passing.volume = swing,
            (Wobble::Tremolo, _) => passing.volume = swing / 2.0,
            (Wobble::Panbrello, _) => {
                self.panbrello = 2.0 * swing;
                return it.turn(1);
            }
        }
        if turns && !turns_before {
            it.turn(4);
        }
    }

    /// Tells the voice how to sound on this tick.
    pub fn control_voice(&mut self, song: &Song, passing: &Passing) {
        let pan = self.present_pan();
        let Some(voice) = self.voice.as_mut().filter(|voice| !voice.is_over) else { return };
        // FastTracker 2 stays silent after a tremor, until an instrument is named.
        if !passing.has_tremor && song.format != ModuleFormat::Xm {
            self.is_tremor_silent = false;
        }
        let is_silent =
            self.is_tremor_silent || self.volume == 0 || song.channels[self.index].is_muted;
        let full = FULL_VOLUME as f32;
        let volume =
            if is_silent { 0.0 } else { (self.volume as f32 + passing.volume).clamp(0.0, full) };
        let own_level = (1.0 - song.samples[voice.sample].damping)
            * (1.0 - song.instruments[voice.instrument].damping)
            * (1.0 + self.volume_swing);
        let period = pitch::transposed(song, self.period, passing.semitones);
        voice.controls = Controls {
            period: pitch::limited(song, period) + passing.period,
            level: volume / full * self.channel_volume as f32 / full * own_level.min(1.0),
            pan: match pan {
                Pan::At(_) => Pan::At(pan.position() + (self.pan_swing + self.panbrello) as i32),
                Pan::Surround => pan,
            },
            cutoff: self.cutoff,
            resonance: self.resonance,
        };
    }
}
