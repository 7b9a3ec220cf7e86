//! An oscilloscope, and a level meter for each voice of the music.
//!
//! Plot the latest samples and the wave jumps about, since each frame catches it at another point
//! of its cycle. A real scope waits for a trigger, the signal rising through zero, and so a steady
//! note stands still. Its beam is brightest where it moves slowest, which is why each column here
//! shares out its light among the pixels that it crosses.
//!
//! Nothing is remembered between frames. The afterglow, the meters' slow fall and the trail behind
//! them all come from asking what the music did a moment ago.

mod beam;
mod meters;
mod options;
mod panel;
mod sea;
mod signal;
#[cfg(test)]
mod tests;

use anyhow::Result;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::smoothstep;
use mode13h::vga::{Screen, WIDTH};
use panel::Panel;
use signal::{Feed, TICK};

use crate::shared::dials::Mount;
use crate::shared::text::subtitle::Subtitle;

/// This many samples go across the screen.
const SWEEP: usize = WIDTH;
/// The trigger is sought among this many. A note whose cycle is longer may not stand still.
const SEARCH: usize = 280;
/// The trigger compares sums of this many samples, and so follows the bass and not the treble.
const STRETCH: usize = 24;
/// Each point is the mean of this many samples, which takes the fuzz off the line.
const SMOOTHING: usize = 3;
/// The wave dies away over this many samples at each end.
const TAPER: f32 = 50.0;
/// The wave is divided by `QUIET + LOUD * peak`, so any tune fills the screen but hiss doesn't.
const QUIET: f32 = 0.06;
const LOUD: f32 = 0.9;
/// The beam has this much light where it is steepest.
const STEEP: f32 = 0.62;
/// It has this much more where it is level.
const LEVEL: f32 = 0.5;
/// Each row that it crosses thins the extra light by this much. More dims even gentle slopes.
const THINNING: f32 = 0.25;
/// The trace is drawn as it was so many ticks ago, with this share of the light.
const AFTERGLOW: [(f32, f32); 3] = [(4.0, 0.22), (2.0, 0.4), (0.0, 1.0)];

/// The sample to start from, so that the wave's steepest rise is in the middle of the screen.
fn trigger(samples: &[f32; SEARCH + SWEEP]) -> usize {
    // rise = the sum of the stretch after the middle - the sum of the stretch before it
    let sum = |from: usize| samples[from..from + STRETCH].iter().sum::<f32>();
    let rise = |start: usize| sum(start + SWEEP / 2) - sum(start + SWEEP / 2 - STRETCH);
    (0..=SEARCH - SMOOTHING).max_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(0)
}

/// A screenful of the wave from its trigger on, evened out to lie between about -1 and 1.
fn sweep(samples: &[f32; SEARCH + SWEEP]) -> [f32; SWEEP] {
    let start = trigger(samples);
    let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    std::array::from_fn(|x| {
        let smooth = samples[start + x..][..SMOOTHING].iter().sum::<f32>() / SMOOTHING as f32;
        let ends = smoothstep(0.0, TAPER, x.min(SWEEP - 1 - x) as f32);
        smooth * ends / (QUIET + LOUD * peak)
    })
}

/// How bright the beam is in a column in which it crosses so many rows.
fn brightness(rows: f32) -> f32 {
    STEEP + LEVEL / (1.0 + THINNING * rows)
}

pub const EFFECT: Definition =
    Definition::new::<Scope>("scope", "The music's waveform, over a level meter for each voice")
        .with_options(options::ALL);

struct Scope {
    signal: Feed,
    mount: Mount,
    panel: Panel,
    caption: Subtitle,
}

impl Effect for Scope {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            signal: setup.listener().map_or(Feed::Test, Feed::Music),
            mount: Mount::new(setup)?,
            panel: Panel::new(setup)?,
            caption: Subtitle::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        self.panel.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let stance = self.mount.at(clock);
        self.panel.draw(screen, clock, &self.signal, stance);
        // Over another effect, an afterglow would only be clutter.
        let first = if self.panel.has_scenery() { 0 } else { AFTERGLOW.len() - 1 };
        for &(ticks, light) in &AFTERGLOW[first..] {
            let mut samples = [0.0; SEARCH + SWEEP];
            self.signal.wave(clock, ticks * TICK, &mut samples);
            beam::draw(&mut screen.page, stance, &sweep(&samples), light, brightness);
        }
        self.caption.draw(screen, self.signal.name(), "");
    }
}
