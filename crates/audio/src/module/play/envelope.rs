//! How far a note has got along one of its instrument's envelopes.

use crate::module::song::{Aspect, Envelope, ModuleFormat};

#[derive(Clone, Copy, Default)]
pub struct EnvelopePlace {
    pub is_on: bool,
    pub tick: u32,
    /// In FastTracker 2, the panning never moves on from its sustain.
    pub is_stuck: bool,
}

impl EnvelopePlace {
    /// This tick's value, unless the envelope is off.
    pub fn advance(
        &mut self,
        envelope: &Envelope,
        aspect: Aspect,
        format: ModuleFormat,
        is_held: bool,
    ) -> Option<f32> {
        envelope.points.first().filter(|_| self.is_on)?;
        let sustain = envelope.sustain.filter(|_| is_held);
        if format == ModuleFormat::It {
            if let Some(span) = sustain.or(envelope.repeat).filter(|span| self.tick > span.last) {
                self.tick = span.first;
            }
        } else if let Some(span) = envelope.repeat.filter(|span| self.tick == span.last) {
            // FastTracker 2 lets a released note out of a loop that ends at the sustain.
            if is_held || envelope.sustain.is_none_or(|sustain| sustain.last != span.last) {
                self.tick = span.first;
            }
        }
        let value = value_at(envelope, self.tick);
        let waits =
            format != ModuleFormat::It && sustain.is_some_and(|span| span.last == self.tick);
        self.is_stuck |= waits && aspect == Aspect::Pan;
        self.tick += u32::from(!waits && !self.is_stuck);
        value
    }

    /// Whether the value last given lay past the last point.
    pub fn has_ended(self, envelope: &Envelope) -> bool {
        self.is_on && envelope.points.last().is_some_and(|last| self.tick > last.tick + 1)
    }
}

fn value_at(envelope: &Envelope, tick: u32) -> Option<f32> {
    let points = &envelope.points;
    let Some(next) = points.iter().position(|point| point.tick > tick) else {
        return Some(points.last()?.value as f32);
    };
    let (from, to) = (points[next.saturating_sub(1)], points[next]);
    let share =
        if next == 0 { 0.0 } else { (tick - from.tick) as f32 / (to.tick - from.tick) as f32 };
    Some(from.value as f32 + share * (to.value - from.value) as f32)
}
