//! Where a show has got to.

use std::sync::Arc;

use mode13h_core::math::Time;

use super::order::Order;
use super::{Cue, Part, Reel, Transition};

/// The fade after a key press: short, so that the key is felt at once.
const SKIP_FADE: Time = Time::from_seconds(0.4);

/// How a show moves from part to part.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// The show moves on only at a key.
    pub hold: bool,
    /// It ends after one lap.
    pub once: bool,
    /// The seed of each lap's order.
    pub shuffle: Option<u64>,
}

/// Which neighbouring part a key goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Next,
    Previous,
}

/// The part that is leaving while the current one comes in.
#[derive(Clone, Copy, Debug)]
pub struct Handover {
    pub outgoing: Cue,
    pub transition: Transition,
    length: Time,
    /// Whether a key began it, and not the end of a part.
    is_by_key: bool,
}

#[derive(Clone)]
pub struct Playhead {
    reel: Arc<Reel>,
    rules: Rules,
    order: Order,
    /// How many parts come before the current one, over all laps.
    slot: u64,
    current: Cue,
    handover: Option<Handover>,
    held: bool,
}

impl Playhead {
    pub fn new(reel: Arc<Reel>, rules: Rules) -> Self {
        let mut order = Order::new(
            reel.parts.iter().map(Part::carries_on),
            rules.shuffle.filter(|_| !reel.is_lone()),
        );
        let current = Cue { take: 0, part: order.part(0), began: Time::ZERO, time: Time::ZERO };
        Self { reel, rules, order, slot: 0, current, handover: None, held: false }
    }

    pub fn reel(&self) -> &Arc<Reel> {
        &self.reel
    }

    pub fn part(&self) -> &Part {
        &self.reel.parts[self.current.part]
    }

    pub fn current(&self) -> Cue {
        self.current
    }

    /// The transition under way, and its progress from 0 to 1.
    pub fn handover(&self) -> Option<(Handover, f32)> {
        let handover = self.handover?;
        Some((handover, (self.current.time.seconds() / handover.length.seconds()) as f32))
    }

    /// The start of the part that comes next.
    pub fn upcoming(&self) -> Cue {
        let mut ahead = self.clone();
        ahead.enter_next(Time::ZERO);
        ahead.current
    }

    /// How long it is until that part starts, unless only a key will bring it.
    pub fn time_left(&self) -> Option<Time> {
        (!self.holds()).then(|| self.part().length - self.current.time)
    }

    /// The show time, as `--start` counts it.
    pub fn position(&self) -> Time {
        self.current.position()
    }

    /// Whether a show that plays once is over.
    pub fn has_ended(&self) -> bool {
        let past_last = self.slot >= self.reel.parts.len() as u64;
        let ran_out = self.current.time >= self.part().length && !self.rules.hold && !self.held;
        self.rules.once && (past_last || ran_out)
    }

    pub fn advance(&mut self, by: Time) {
        self.current.time += by;
        if let Some(handover) = &mut self.handover {
            handover.outgoing.time += by;
        }
        while !self.holds() && self.current.time >= self.part().length {
            let (outgoing, overrun) = (self.current, self.current.time - self.part().length);
            self.enter_next(overrun);
            self.pass_over_laps();
            let Part { transition, transition_length: length, .. } = *self.part();
            self.handover = Some(Handover { outgoing, transition, length, is_by_key: false });
        }
        self.handover.take_if(|handover| self.current.time >= handover.length);
    }

    /// Stays on the current part for now. Let go past its end, it gives way to the next at once.
    pub fn set_held(&mut self, held: bool) {
        let released = std::mem::replace(&mut self.held, held) && !held;
        if released && !self.holds() && self.current.time >= self.part().length {
            self.skip(Way::Next, Transition::Fade);
        }
    }

    /// Goes to a show time, forward or back.
    pub fn seek(&mut self, position: Time) {
        if position < self.position() {
            let take = self.current.take + 1;
            *self = Self::new(self.reel.clone(), self.rules);
            self.current.take = take;
        }
        self.advance(position - self.position());
    }

    /// Like [`seek`](Self::seek), except that a part which is held stays on.
    pub fn scrub(&mut self, position: Time) {
        if !self.holds() {
            return self.seek(position);
        }
        self.current.take += u64::from(position < self.position());
        self.current.time = position - self.current.began;
        self.handover = None;
    }

    /// Goes to the start of the next part, or of the one before, by a short transition.
    pub fn skip(&mut self, way: Way, transition: Transition) {
        // In a burst of taps, the fade that the first one began carries on.
        let (outgoing, time) = match self.handover() {
            Some((handover, ..0.5)) if handover.is_by_key => (handover.outgoing, self.current.time),
            _ => (self.current, Time::ZERO),
        };
        match (way, self.slot) {
            (Way::Next, _) => self.enter_next(time),
            (Way::Previous, 0) => (1..self.reel.parts.len()).for_each(|_| self.enter_next(time)),
            (Way::Previous, slot) => {
                self.enter(slot - 1, time);
                self.current.began = self.current.began - self.part().length;
            }
        }
        let is_seen = transition != Transition::Cut && outgoing.take != self.current.take;
        self.handover = is_seen.then_some(Handover {
            outgoing,
            transition,
            length: SKIP_FADE,
            is_by_key: true,
        });
    }

    /// The same moment in an edited reel.
    pub fn resumed_in(&self, reel: Arc<Reel>) -> Self {
        let mut resumed = Self::new(reel, self.rules);
        if self.holds() && resumed.holds() {
            (0..self.slot).for_each(|_| resumed.enter_next(Time::ZERO));
            resumed.current.time = self.current.time;
        } else {
            resumed.advance(self.position());
        }
        resumed
    }

    /// The very same playing, in a reel that differs only in its options; nothing if it has lost a part.
    pub fn in_variant(&self, reel: Arc<Reel>) -> Option<Self> {
        (reel.parts.len() == self.reel.parts.len()).then(|| Self { reel, ..self.clone() })
    }

    /// From the start of a lap, goes at once over all but the last of the whole laps that have run.
    fn pass_over_laps(&mut self) {
        let count = self.reel.parts.len() as u64;
        if !self.slot.is_multiple_of(count) {
            return;
        }
        let lap = self.reel.length();
        if let laps @ 1.. = self.current.time.div_rem(lap).0.saturating_sub(1) {
            self.current.began += lap * laps;
            self.enter(self.slot + laps * count, self.current.time - lap * laps);
        }
    }

    fn holds(&self) -> bool {
        self.held || self.rules.hold || self.reel.is_lone()
    }

    fn enter_next(&mut self, time: Time) {
        self.current.began += self.part().length;
        self.enter(self.slot + 1, time);
    }

    fn enter(&mut self, slot: u64, time: Time) {
        self.slot = slot;
        let (take, part) = (self.current.take + 1, self.order.part(slot));
        self.current = Cue { take, part, time, ..self.current };
    }
}
