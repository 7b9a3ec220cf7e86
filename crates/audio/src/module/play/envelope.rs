//! How far a note has got along its instrument's envelopes, fade and vibrato.

use crate::module::song::{Envelope, EnvelopeKind, Instrument, ModuleFormat, Song};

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
