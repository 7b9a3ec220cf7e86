//! One sounding note: its sample, its envelopes and its fading.

use mode13h_core::math::Time;

use super::cursor::{FRAME, SampleCursor};
use super::envelope::EnvelopePlace;
use super::filter::{self, LowPass, OPEN};
use super::oscillator::{Chance, height};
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
pub struct Tone {
    pub hertz: f64,
    /// Left and right, at the end of the last tick and of this one.
    pub from: [f32; 2],
    pub to: [f32; 2],
    /// Whether it gets there at once, and not over the whole tick.
    pub is_abrupt: bool,
    pub filter: Option<filter::FilterSetting>,
}

/// How far a note has got along all that its instrument does to it.
#[derive(Clone, Copy, Default)]
pub struct Contour {
    pub envelopes: [EnvelopePlace; 3],
    pub is_released: bool,
    is_fading: bool,
    /// How much of its volume it has lost, from 0 to 1.
    faded: f32,
    vibrato_phase: u8,
    vibrato_share: f32,
}

impl Contour {
    pub fn new(instrument: &Instrument) -> Self {
        let envelopes = instrument
            .envelopes
            .each_ref()
            .map(|it| EnvelopePlace { is_on: it.is_on, ..EnvelopePlace::default() });
        Self { envelopes, ..Self::default() }
    }

    /// Takes another's place in everything, but keeps its own envelopes on or off.
    pub fn go_on_from(&mut self, mut other: Self) {
        for (theirs, ours) in other.envelopes.iter_mut().zip(self.envelopes) {
            theirs.is_on = ours.is_on;
        }
        *self = other;
    }
}

#[derive(Clone)]
pub struct Voice {
    pub channel: usize,
    pub instrument: usize,
    pub sample: usize,
    pub note: u8,
    /// What becomes of it when its channel's next note begins.
    pub ending: Ending,
    pub controls: Controls,
    pub shape: Contour,
    /// Where the voice was when the tick began.
    pub cursor: SampleCursor,
    next_sample: Option<usize>,
    /// It falls silent during this tick.
    pub is_cut: bool,
    pub is_over: bool,
    /// Whether the next change of volume should be sudden.
    pub is_jolted: bool,
    pub tone: Tone,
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
            note: key.note,
            ending: song.instruments[instrument].ending,
            controls: Controls {
                period: 0.0,
                level: 0.0,
                pan: Pan::At(CENTRE),
                cutoff: OPEN,
                resonance: 0,
            },
            shape: Contour::new(&song.instruments[instrument]),
            cursor: SampleCursor::at(0, sample.sustain.or(sample.repeat)),
            next_sample: None,
            is_cut: false,
            is_over: sample.frames() == 0,
            is_jolted: true,
            tone: Tone::default(),
            filters: Default::default(),
        }
    }

    pub fn is_sounding(&self) -> bool {
        !self.is_over && !self.is_cut
    }

    pub fn end(&mut self, song: &Song, ending: Ending) {
        let envelope = &song.instruments[self.instrument].envelopes[Aspect::Volume as usize];
        match ending {
            Ending::Continue => {}
            Ending::Cut => self.is_cut = true,
            Ending::Fade => self.shape.is_fading = true,
            Ending::Release => {
                self.shape.is_released = true;
                // Impulse Tracker waits for the end of an envelope that has one.
                let will_end = self.has_volume_envelope() && envelope.repeat.is_none();
                self.shape.is_fading |= song.format != ModuleFormat::It || !will_end;
                self.cursor.change_loop(song.samples[self.sample].repeat);
            }
        }
    }

    pub fn has_volume_envelope(&self) -> bool {
        self.shape.envelopes[Aspect::Volume as usize].is_on
    }

    /// Works out the coming tick's sound.
    pub fn prepare(&mut self, song: &Song, global_level: f32, chance: &mut Chance) {
        let (instrument, sample) = (&song.instruments[self.instrument], &song.samples[self.sample]);
        let (shape, controls) = (&mut self.shape, self.controls);
        let [volume, pan, pitch] = [Aspect::Volume, Aspect::Pan, Aspect::Pitch].map(|aspect| {
            let envelope = &instrument.envelopes[aspect as usize];
            shape.envelopes[aspect as usize].advance(
                envelope,
                aspect,
                song.format,
                !shape.is_released,
            )
        });
        if song.format == ModuleFormat::It && shape.envelopes[0].has_ended(&instrument.envelopes[0])
        {
            shape.is_fading = true;
            self.is_cut |= volume == Some(0.0);
        }
        if shape.is_fading {
            shape.faded = (shape.faded + instrument.fade).min(1.0);
            self.is_cut |= shape.faded == 1.0 && song.format == ModuleFormat::It;
        }
        let level = controls.level
            * global_level
            * (1.0 - shape.faded)
            * volume.map_or(1.0, |volume| (volume / FULL_VOLUME as f32).clamp(0.0, 1.0));

        let (sweep, bend) = if instrument.sweeps_filter { (pitch, None) } else { (None, pitch) };
        let period = pitch::transposed(song, controls.period, f64::from(bend.unwrap_or(0.0)) / 2.0);
        let period = self.with_vibrato(song, period, chance);
        let openness = sweep.map_or(1.0, |sweep| (sweep / 64.0 + 0.5).clamp(0.0, 1.0));
        let cutoff = f32::from(controls.cutoff) * openness;
        // A filter that is opened fully stays as it was until the next note.
        let is_filtered = cutoff < f32::from(OPEN) || controls.resonance > 0;
        let setting =
            is_filtered.then_some(filter::FilterSetting { cutoff, resonance: controls.resonance });
        let hertz = pitch::hertz(song, sample, period);
        let level = if self.is_cut || hertz > MAX_HERTZ { 0.0 } else { level };
        self.tone = Tone {
            hertz: hertz.min(MAX_HERTZ),
            from: self.tone.to,
            to: sides(song, controls.pan, pan).map(|side| side * level),
            is_abrupt: std::mem::take(&mut self.is_jolted) || self.is_cut,
            filter: setting.or(self.tone.filter),
        };
    }

    /// Moves on to the end of a tick.
    pub fn pass(&mut self, song: &Song, length: Time) {
        let went_round = !self.is_over && self.cursor.advance(self.distance(length.seconds()));
        let frames = song.samples[self.sample].frames() as u64;
        self.is_over |=
            self.is_cut || (self.cursor.repeat.is_none() && self.cursor.frame() >= frames);
        if let Some(next) = self.next_sample.take_if(|_| went_round || self.is_over) {
            self.enter_loop_of(song, next);
        }
    }

    /// ProTracker changes samples only when the present loop, or sample, runs out. We do it between
    /// ticks, so a loop that is nearly there doesn't wait.
    pub fn queue(&mut self, song: &Song, sample: usize) {
        const HALF_A_TICK: f64 = 0.01;
        let mut ahead = self.cursor;
        self.next_sample = Some(sample).filter(|&sample| sample != self.sample);
        let is_due = self.is_over || ahead.advance(self.distance(HALF_A_TICK));
        if let Some(next) = self.next_sample.take_if(|_| is_due) {
            self.enter_loop_of(song, next);
        }
    }

    /// Goes on from the same place in another sample.
    pub fn swap(&mut self, song: &Song, sample: usize) {
        self.sample = sample;
        self.cursor.repeat = song.samples[sample].repeat;
    }

    fn enter_loop_of(&mut self, song: &Song, sample: usize) {
        let repeat = song.samples[sample].repeat;
        (self.sample, self.is_over) = (sample, repeat.is_none());
        self.cursor = SampleCursor::at(repeat.map_or(0, |repeat| repeat.start), repeat);
    }

    fn distance(&self, seconds: f64) -> u64 {
        (self.tone.hertz * seconds * FRAME as f64) as u64
    }

    /// The sample's own vibrato, which grows from nothing.
    fn with_vibrato(&mut self, song: &Song, period: f64, chance: &mut Chance) -> f64 {
        let (vibrato, shape) = (song.samples[self.sample].vibrato, &mut self.shape);
        if vibrato.depth == 0.0 || vibrato.speed == 0 {
            return period;
        }
        let phase = shape.vibrato_phase;
        shape.vibrato_phase = phase.wrapping_add(vibrato.speed);
        shape.vibrato_share = (shape.vibrato_share + vibrato.growth).min(1.0);
        let depth = vibrato.depth * shape.vibrato_share;
        if song.format == ModuleFormat::It {
            let height = height(vibrato.wave, phase, chance);
            let height = if vibrato.wave == Wave::Square { height.max(0.0) } else { height };
            return pitch::transposed(song, period, f64::from(height * depth) / 64.0);
        }
        let is_ramp = matches!(vibrato.wave, Wave::RampDown | Wave::RampUp);
        let phase = shape.vibrato_phase.wrapping_add(if is_ramp { 128 } else { 0 });
        period - f64::from(height(vibrato.wave, phase, chance) * depth)
    }
}

/// The gains of left and right. An envelope moves a voice no further than the nearer side.
fn sides(song: &Song, pan: Pan, envelope: Option<f32>) -> [f32; 2] {
    let position = pan.position() as f32 / RIGHT as f32;
    let right = position + envelope.unwrap_or(0.0) / 32.0 * position.min(1.0 - position);
    let sides = [1.0 - right, right].map(|side| side.clamp(0.0, 1.0));
    match pan {
        Pan::Surround => [0.5, -0.5],
        _ if song.rules.equal_power => sides.map(f32::sqrt),
        _ => sides,
    }
}
