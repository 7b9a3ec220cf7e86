//! One sounding note: its sample, its envelopes and its fading.

use mode13h_core::math::Time;

use super::cursor::{FRAME, SampleCursor};
use super::filter::{self, LowPass, OPEN};
use super::lfo::{Rng, height};
use super::pitch;
use crate::module::song::*;

/// A sample that is played faster is too high to hear. Positions can't overflow below it.
const MAX_HERTZ: f64 = 4e6;

/// What a channel asks of its voice. A voice that it has let go keeps the last.
#[derive(Clone, Copy)]
pub struct Controls {
    pub period: f64,
    /// It runs from 0 to 1.
    pub level: f32,
    pub pan: Pan,
    pub cutoff: u8,
    pub resonance: u8,
}

/// How a voice sounds during one tick.
#[derive(Clone, Copy, Default)]
pub struct MixParams {
    pub hertz: f64,
    /// Left and right, at the end of the last tick and of this one.
    pub from: [f32; 2],
    pub to: [f32; 2],
    /// Whether it gets there at once, and not over the whole tick.
    pub is_abrupt: bool,
    pub filter: Option<filter::FilterSetting>,
}

/// A sample whose loop takes over, this far from where the tick began.
pub struct Swap {
    pub sample: usize,
    pub distance: u64,
}

#[derive(Clone)]
pub struct Voice {
    pub channel: usize,
    pub instrument: usize,
    pub sample: usize,
    /// A duplicate check passes over a note that has been stopped, which has none.
    pub note: Option<u8>,
    /// New note action: what becomes of it when its channel's next note begins.
    pub new_note_action: NoteAction,
    pub controls: Controls,
    pub shape: EnvelopeState,
    /// Where the voice was when the tick began.
    pub cursor: SampleCursor,
    next_sample: Option<usize>,
    /// It falls silent during this tick.
    pub is_cut: bool,
    pub is_over: bool,
    /// Whether the next change of volume should be sudden.
    pub has_fast_ramp: bool,
    /// Whether the filter is to take up the channel's settings, as it does for a note or a macro.
    pub is_filter_due: bool,
    pub tone: MixParams,
    /// Each side of the sample has its own.
    pub filters: [LowPass; 2],
}

impl Voice {
    pub fn new(song: &Song, channel: usize, instrument: usize, key: KeyMapping) -> Self {
        let sample = &song.samples[key.sample];
        Self {
            channel,
            instrument,
            sample: key.sample,
            note: Some(key.note),
            new_note_action: song.instruments[instrument].new_note_action,
            controls: Controls {
                period: 0.0,
                level: 0.0,
                pan: Pan::At(CENTRE),
                cutoff: OPEN,
                resonance: 0,
            },
            shape: EnvelopeState::default(),
            cursor: SampleCursor::at(0, sample.sustain.or(sample.repeat)),
            next_sample: None,
            is_cut: false,
            is_over: sample.frames() == 0,
            has_fast_ramp: true,
            is_filter_due: song.format == ModuleFormat::It,
            tone: MixParams::default(),
            filters: Default::default(),
        }
    }

    pub fn is_sounding(&self) -> bool {
        !self.is_over && !self.is_cut
    }

    /// If it has stopped, starts it again from the top.
    pub fn revive(&mut self) {
        if !self.is_sounding() {
            (self.is_cut, self.is_over, self.cursor.position) = (false, false, 0);
        }
    }

    pub fn end(&mut self, song: &Song, action: NoteAction) {
        let envelope = &song.instruments[self.instrument].envelopes[EnvelopeKind::Volume as usize];
        match action {
            NoteAction::Continue => {}
            NoteAction::Cut => self.is_cut = true,
            NoteAction::Fade => self.shape.is_fading = true,
            NoteAction::Release => {
                self.shape.is_released = true;
                // Impulse Tracker waits for the end of an envelope that has one.
                let loops = envelope.repeat.is_some();
                self.shape.is_fading |= !self.has_volume_envelope()
                    || (!self.is_over && (song.format != ModuleFormat::It || loops));
                self.cursor.change_loop(song.samples[self.sample].repeat);
            }
        }
    }

    pub fn has_volume_envelope(&self) -> bool {
        self.shape.envelopes[EnvelopeKind::Volume as usize].is_on
    }

    /// Works out the coming tick's sound.
    pub fn prepare(&mut self, song: &Song, global_level: f32, rng: &mut Rng) {
        let (instrument, sample) = (&song.instruments[self.instrument], &song.samples[self.sample]);
        let (shape, controls) = (&mut self.shape, self.controls);
        let [volume, pan, pitch] = shape.advance_envelopes(song, instrument);
        if song.format == ModuleFormat::It && shape.envelopes[0].has_ended {
            shape.is_fading = true;
            shape.faded = if volume == Some(0.0) { 1.0 } else { shape.faded };
        }
        if shape.is_fading {
            shape.faded = (shape.faded + instrument.fade).min(1.0);
            // In FastTracker 2 a note that was silent already plays on, and can be brought back.
            self.is_cut |=
                shape.faded == 1.0 && (!song.is_fasttracker() || self.tone.to != [0.0; 2]);
        }
        let level = controls.level
            * global_level
            * if shape.is_fading { 1.0 - shape.faded } else { 1.0 }
            * volume.map_or(1.0, |volume| (volume / FULL_VOLUME as f32).clamp(0.0, 1.0));

        let (sweep, bend) = if shape.sweeps_filter { (pitch, None) } else { (None, pitch) };
        let period = pitch::transposed(
            song,
            controls.period,
            f64::from((8.0 * bend.unwrap_or(0.0)).round()) / 16.0,
        );
        let period = if song.rules.exact_pitch || bend.is_none() { period } else { period.floor() };
        let period = self.with_vibrato(song, period, rng);
        let openness = sweep.map_or(1.0, |sweep| (sweep / 64.0 + 0.5).clamp(0.0, 1.0));
        let cutoff = f32::from(controls.cutoff) * openness;
        // A filter that is opened fully stays as it was until the next note.
        let is_filtered = cutoff < f32::from(OPEN) || controls.resonance > 0 || song.rules.modplug;
        let is_due = std::mem::take(&mut self.is_filter_due) || sweep.is_some();
        let setting = filter::FilterSetting { cutoff, resonance: controls.resonance };
        let setting = (is_filtered && is_due).then_some(setting);
        let hertz = pitch::hertz(song, sample, period);
        let level = if self.is_cut || hertz > MAX_HERTZ { 0.0 } else { level };
        self.tone = MixParams {
            hertz: hertz.min(MAX_HERTZ),
            from: self.tone.to,
            to: sides(song, controls.pan, pan).map(|side| side * level),
            is_abrupt: std::mem::take(&mut self.has_fast_ramp) || self.is_cut,
            filter: setting.or(self.tone.filter),
        };
    }

    /// Moves on to the end of a tick.
    pub fn pass(&mut self, song: &Song, length: Time) {
        self.is_over |= self.is_cut;
        if self.is_over {
            return;
        }
        let mut distance = (self.tone.hertz * length.seconds() * FRAME as f64) as u64;
        if let Some(swap) = self.coming_swap(song).filter(|swap| swap.distance <= distance) {
            distance -= swap.distance;
            self.enter_loop_of(song, swap.sample);
        }
        self.cursor.advance(distance);
        let frames = song.samples[self.sample].frames() as u64;
        if self.cursor.repeat.is_none() && self.cursor.frame() >= frames {
            (self.is_over, self.cursor.position) = (true, 0);
        }
    }

    /// ProTracker changes samples only when the present loop, or sample, runs out.
    pub fn queue(&mut self, song: &Song, sample: usize) {
        self.next_sample = Some(sample).filter(|&sample| sample != self.sample);
        if song.samples[self.sample].frames() == 0 {
            self.enter_loop_of(song, sample);
        }
    }

    pub fn coming_swap(&self, song: &Song) -> Option<Swap> {
        let sample = self.next_sample?;
        Some(Swap {
            sample,
            distance: self.cursor.distance_to_end(song.samples[self.sample].frames()),
        })
    }

    pub fn change_instrument(&mut self, song: &Song, instrument: usize) {
        (self.instrument, self.new_note_action) =
            (instrument, song.instruments[instrument].new_note_action);
    }

    /// Goes on from the same place in another sample.
    pub fn swap(&mut self, song: &Song, sample: usize) {
        self.sample = sample;
        let sample = &song.samples[sample];
        self.cursor.change_loop(sample.sustain.or(sample.repeat));
        self.is_over |= sample.frames() == 0;
    }

    fn enter_loop_of(&mut self, song: &Song, sample: usize) {
        let repeat = song.samples[sample].repeat;
        (self.instrument, self.sample) = (sample, sample);
        (self.next_sample, self.is_over) = (None, repeat.is_none());
        self.cursor = SampleCursor::at_start_of(repeat);
    }

    /// Auto-vibrato: the sample's own, which grows from nothing.
    fn with_vibrato(&mut self, song: &Song, period: f64, rng: &mut Rng) -> f64 {
        let (vibrato, shape) = (song.samples[self.sample].vibrato, &mut self.shape);
        if vibrato.depth == 0.0 || vibrato.speed == 0 {
            return period;
        }
        let phase = shape.vibrato_phase;
        shape.vibrato_phase = phase.wrapping_add(vibrato.speed);
        let growth = match song.format {
            ModuleFormat::It if song.rules.modplug => 2.0 * vibrato.growth,
            ModuleFormat::Xm if shape.is_released && vibrato.growth < 1.0 => 0.0,
            _ => vibrato.growth,
        };
        shape.vibrato_share = (shape.vibrato_share + growth).min(1.0);
        let depth = vibrato.depth * shape.vibrato_share;
        if song.is_impulse_tracker() {
            let height = height(vibrato.wave, phase, rng);
            let height = if vibrato.wave == Waveform::Square { height.max(0.0) } else { height };
            return pitch::transposed(
                song,
                period,
                f64::from(height * depth.floor()).trunc() / 64.0,
            );
        }
        let is_ramp = matches!(vibrato.wave, Waveform::RampDown | Waveform::RampUp);
        let phase = shape.vibrato_phase.wrapping_add(if is_ramp { 128 } else { 0 });
        let swing = f64::from(height(vibrato.wave, phase, rng) * depth);
        if song.format == ModuleFormat::It {
            pitch::transposed(song, period, -swing / 64.0)
        } else {
            period - swing.trunc()
        }
    }
}

/// The gains of left and right. An envelope moves a voice no further than the nearer side.
fn sides(song: &Song, pan: Pan, envelope: Option<f32>) -> [f32; 2] {
    let envelope = envelope.filter(|_| pan != Pan::Surround || song.rules.modplug);
    let position = pan.position() as f32 / RIGHT as f32;
    let right = position + envelope.unwrap_or(0.0) / 32.0 * position.min(1.0 - position);
    let sides = [1.0 - right, right].map(|side| side.clamp(0.0, 1.0));
    let [left, right] = match song.mix_levels {
        MixLevels::Linear | MixLevels::ModPlug => sides,
        MixLevels::EqualPower => sides.map(f32::sqrt),
        MixLevels::Balance => sides.map(|side| (2.0 * side).min(1.0)),
    };
    [left, if pan == Pan::Surround { -right } else { right }]
}

/// How far a note has got along its instrument's envelopes, fade-out and auto-vibrato.
#[derive(Clone, Copy, Default)]
pub struct EnvelopeState {
    pub envelopes: [EnvelopeCursor; 3],
    /// Whether the pitch envelope moves the filter instead.
    pub sweeps_filter: bool,
    pub is_released: bool,
    /// Impulse Tracker's envelopes leave their sustain a tick late.
    was_released: bool,
    pub is_fading: bool,
    /// How much of its volume a fading note has lost, from 0 to 1.
    pub faded: f32,
    pub vibrato_phase: u8,
    pub vibrato_share: f32,
}

impl EnvelopeState {
    /// Turns each envelope on or off, as the instrument has it.
    pub fn switch_envelopes(&mut self, instrument: &Instrument) {
        for (place, envelope) in self.envelopes.iter_mut().zip(&instrument.envelopes) {
            place.is_on = envelope.is_on;
        }
        self.sweeps_filter = instrument.sweeps_filter;
    }

    pub fn rewind_envelopes(&mut self) {
        self.envelopes.iter_mut().for_each(|place| place.tick = 0);
    }

    /// Leaves those alone that carry from note to note.
    pub fn rewind_uncarried(&mut self, instrument: &Instrument) {
        for (place, envelope) in self.envelopes.iter_mut().zip(&instrument.envelopes) {
            place.tick *= u32::from(envelope.carries);
        }
    }

    pub fn rewind_vibrato(&mut self) {
        (self.vibrato_phase, self.vibrato_share) = (0, 0.0);
    }

    /// Undoes a release and a fade.
    pub fn hold(&mut self) {
        (self.is_released, self.is_fading, self.faded) = (false, false, 0.0);
    }

    /// This tick's volume, panning and pitch.
    pub fn advance_envelopes(&mut self, song: &Song, instrument: &Instrument) -> [Option<f32>; 3] {
        let was_released = std::mem::replace(&mut self.was_released, self.is_released);
        [EnvelopeKind::Volume, EnvelopeKind::Pan, EnvelopeKind::Pitch].map(|kind| {
            let (place, envelope) =
                (&mut self.envelopes[kind as usize], &instrument.envelopes[kind as usize]);
            // An envelope that is switched off on the way keeps its value, except in ModPlug.
            let is_heard = place.is_on || (envelope.is_on && !song.rules.modplug);
            let tick = if song.is_impulse_tracker() {
                place.step_before(envelope, !was_released)
            } else {
                Some(place.step_after(song, envelope, kind, !self.is_released))
            };
            value_at(envelope, tick.filter(|_| is_heard)?)
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct EnvelopeCursor {
    pub is_on: bool,
    /// The next that is to be played.
    pub tick: u32,
    /// Whether its latest step would have passed the last point.
    pub has_ended: bool,
}

impl EnvelopeCursor {
    /// Impulse Tracker looks for a loop's end before it plays a tick. Gives the tick, if any.
    fn step_before(&mut self, envelope: &Envelope, is_held: bool) -> Option<u32> {
        let last = envelope.points.last()?.tick;
        self.has_ended = false;
        if self.is_on {
            match envelope.sustain.filter(|_| is_held).or(envelope.repeat) {
                Some(span) if self.tick > span.last => self.tick = span.first,
                None if self.tick > last => (self.tick, self.has_ended) = (last, true),
                _ => {}
            }
            self.tick += 1;
        }
        self.tick.checked_sub(1)
    }

    /// FastTracker 2 and ModPlug look afterwards, and at both loops. Gives the tick.
    fn step_after(
        &mut self,
        song: &Song,
        envelope: &Envelope,
        kind: EnvelopeKind,
        is_held: bool,
    ) -> u32 {
        let (now, is_fasttracker) = (self.tick, !song.rules.modplug);
        self.has_ended = false;
        let Some(last) = envelope.points.last().filter(|_| self.is_on) else { return now };
        self.tick += 1;
        if let Some(span) = envelope.repeat {
            // FastTracker 2 lets a released note out of a loop that ends at the sustain.
            let escapes = is_fasttracker
                && !is_held
                && envelope.sustain.is_some_and(|it| it.last == span.last);
            if self.tick == span.last + u32::from(song.format == ModuleFormat::It) && !escapes {
                self.tick = span.first;
            }
        }
        match envelope.sustain.filter(|_| is_held) {
            Some(span) if self.tick == span.last + 1 => {
                self.tick = span.first;
                // Its panning never moves on from the sustain.
                self.is_on = !(is_fasttracker && kind == EnvelopeKind::Pan);
            }
            None if self.tick > last.tick => (self.tick, self.has_ended) = (last.tick, true),
            _ => {}
        }
        now
    }
}

fn value_at(envelope: &Envelope, tick: u32) -> Option<f32> {
    let points = &envelope.points;
    let next = points.partition_point(|point| point.tick < tick);
    let (from, to) = (points.get(next.saturating_sub(1))?, points.get(next).or(points.last())?);
    let share = if tick >= to.tick {
        1.0
    } else {
        (tick - from.tick) as f32 / (to.tick - from.tick) as f32
    };
    Some(from.value as f32 + share * (to.value - from.value) as f32)
}
