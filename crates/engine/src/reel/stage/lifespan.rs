//! When a layer is on within its part, and how it comes and goes.

use anyhow::Result;
use glam::Vec2;
use mode13h_core::math::{Time, ease};
use mode13h_script::{Easing, Moment};

use crate::effect::option::layer::{
    ENTER, ENTER_SECONDS, FROM, LEAVE, LEAVE_SECONDS, Passage, UNTIL,
};
use crate::reel::Layer;

/// All times here are show times.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lifespan {
    pub from: Time,
    /// The end of its stay.
    pub until: Time,
    /// Whether it is gone after that. Otherwise it lasts while its part is held or is leaving.
    pub goes: bool,
    enter: (Passage, Time),
    leave: (Passage, Time),
}

/// What coming and going do to a layer at some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    /// How much of it has faded in, from 0 to 1.
    pub shown: f32,
    pub zoom: f32,
    /// How far it has slid toward an edge, where 1 is just out of sight.
    pub slide: Vec2,
}

impl Lifespan {
    /// `part` is the first moment of the layer's part.
    pub fn new(layer: &Layer, part: &Moment) -> Result<Self> {
        let [from, until] = [layer.get(&FROM)?, layer.get(&UNTIL)?]
            .map(|when| when.map(|when| part.began + when.after(part)));
        let from = from.unwrap_or(part.began);
        let passage = |way, seconds, is_taken: bool| -> Result<_> {
            let way = if is_taken { layer.get(way)? } else { Passage::Cut };
            Ok((way, Time::from_seconds(f32::into(layer.get(seconds)?))))
        };
        // A carried layer is on the screen already.
        let enter = passage(&ENTER, &ENTER_SECONDS, layer.link.is_none() || from > part.began)?;
        let leave = passage(&LEAVE, &LEAVE_SECONDS, !layer.is_handed_on)?;
        Ok(Self {
            from,
            until: until.unwrap_or(part.began + part.stay).max(from),
            goes: until.is_some() || leave.0 != Passage::Cut,
            enter,
            leave,
        })
    }

    pub fn stay(&self) -> Time {
        self.until - self.from
    }

    pub fn has_gone(&self, now: Time) -> bool {
        self.goes && now >= self.until
    }

    /// Says how the layer is coming or going. It has no gesture while it is away.
    pub fn gesture(&self, now: Time) -> Option<Gesture> {
        if now < self.from || self.has_gone(now) {
            return None;
        }
        let mut gesture = Gesture { shown: 1.0, zoom: 1.0, slide: Vec2::ZERO };
        // Leaving is entering played backward.
        for ((way, length), time) in [(self.enter, now - self.from), (self.leave, self.until - now)]
        {
            if time < length {
                gesture.add(way, (time.seconds() / length.seconds()) as f32);
            }
        }
        Some(gesture)
    }
}

impl Gesture {
    /// `progress` runs from 0, out of sight, to 1, in place.
    fn add(&mut self, way: Passage, progress: f32) {
        let arrived = Easing::Out.of(progress);
        match way {
            Passage::Cut => {}
            Passage::Fade => self.shown *= ease(progress),
            Passage::Zoom => self.zoom *= arrived,
            Passage::Left => self.slide.x -= 1.0 - arrived,
            Passage::Right => self.slide.x += 1.0 - arrived,
            Passage::Top => self.slide.y -= 1.0 - arrived,
            Passage::Bottom => self.slide.y += 1.0 - arrived,
        }
    }
}
