//! An oscilloscope, and a level meter for each voice of the music.
//!
//! Plot the latest samples and the wave jumps about, since each frame catches it at another point
//! of its cycle. A real scope waits for a trigger, the signal rising through zero, and so a steady
//! note stands still. Its beam is brightest where it moves slowest, which is why each column here
//! shares out its light among the pixels that it crosses.
//!
//! Nothing is remembered between frames. The afterglow, the meters' slow fall and the trail behind
//! them all come from asking what the music did a moment ago.

mod panel;
mod signal;

use anyhow::Result;
use mode13h::effect::option::{AnyOption, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{Page, Screen, Shades, WIDTH};
use panel::Panel;
use signal::{Signal, TICK};

use crate::shared::dials::{Placement, PlacementDials};
use crate::shared::options::{ACCENT, SCENERY, SIZE, X, Y};
use crate::shared::subtitle::{CAPTION, INK, Subtitle};

/// This many samples go across the screen.
const SWEEP: usize = WIDTH;
/// The trigger is sought among this many. A note whose cycle is longer may not stand still.
const SEARCH: usize = 280;
/// The trigger compares sums of this many samples, and so follows the bass and not the treble.
const TRIGGER_WINDOW: usize = 24;
/// Moving average: each point is the mean of this many samples, which takes the fuzz off the line.
const SMOOTHING: usize = 3;
/// The wave dies away over this many samples at each end.
const TAPER: f32 = 50.0;
/// Automatic gain: the wave is divided by `QUIET + LOUD * peak`, so any tune fills the screen but
/// hiss doesn't.
const QUIET: f32 = 0.06;
const LOUD: f32 = 0.9;
/// The beam has this much light where it is steepest.
const STEEP: f32 = 0.62;
/// It has this much more where it is level.
const LEVEL: f32 = 0.5;
/// Each row that it crosses thins the extra light by this much. More dims even gentle slopes.
const THINNING: f32 = 0.25;
/// Phosphor persistence: the trace is drawn as it was so many ticks ago, with this share of the
/// light.
const AFTERGLOW: [(f32, f32); 3] = [(4.0, 0.22), (2.0, 0.4), (0.0, 1.0)];

/// Edge trigger: the sample to start from, so that the wave's steepest rise is in the middle of the
/// screen.
fn trigger(samples: &[f32; SEARCH + SWEEP]) -> usize {
    // rise = the sum of the window after the middle - the sum of the window before it
    let sum = |from: usize| samples[from..from + TRIGGER_WINDOW].iter().sum::<f32>();
    let rise = |start: usize| sum(start + SWEEP / 2) - sum(start + SWEEP / 2 - TRIGGER_WINDOW);
    (0..=SEARCH - SMOOTHING).max_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(0)
}

/// A screenful of the wave from its trigger on, normalised to lie between about -1 and 1.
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

const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The waveform's colours");
const METERS: Number =
    Number::new("meters", 1.0, 0.0..=2.0, "How tall the meters are; 0 for none").movable();

const OPTIONS: &[&dyn AnyOption] = &[
    &METERS,
    &CAPTION,
    &PALETTE,
    &ACCENT.with_default("sunset"),
    &SCENERY.with_default("neon"),
    &X,
    &Y,
    &SIZE,
];

pub const EFFECT: Definition =
    Definition::new::<Scope>("scope", "The music's waveform, over a level meter for each voice")
        .with_options(OPTIONS);

struct Scope {
    signal: Signal,
    placement: PlacementDials,
    panel: Panel,
    caption: Subtitle,
}

impl Effect for Scope {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            signal: setup.listener().map_or(Signal::Test, Signal::Music),
            placement: PlacementDials::new(setup)?,
            panel: Panel::new(setup)?,
            caption: Subtitle::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        self.panel.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let placement = self.placement.at(clock);
        self.panel.draw(screen, clock, &self.signal, placement);
        // Over another effect, an afterglow would only be clutter.
        let first = if self.panel.has_scenery() { 0 } else { AFTERGLOW.len() - 1 };
        for &(ticks, light) in &AFTERGLOW[first..] {
            let mut samples = [0.0; SEARCH + SWEEP];
            self.signal.wave(clock, ticks * TICK, &mut samples);
            draw_beam(&mut screen.page, placement, &sweep(&samples), light);
        }
        self.caption.draw(screen, self.signal.name(), "");
    }
}

const BEAM: Shades = INK.then(28);

/// The trace lies this many pixels below the centre, and swings this many to each side.
const TRACE: f32 = -46.0;
const SWING: f32 = 44.0;
/// The glow reaches this many rows past the line.
const GLOW_ROWS: i32 = 3;
/// A pixel that is no brighter than this isn't drawn.
const FAINTEST: f32 = 0.12;

/// Draws a wave as a glowing line, a column at a time, with stripes between it and its axis. Each
/// column has its [`brightness`] as its share of the `light`.
fn draw_beam(page: &mut Page, Placement { center, size }: Placement, sweep: &[f32], light: f32) {
    let axis = center.y + TRACE * size;
    let row_at = |x: i32| {
        let place = (x as f32 - center.x) / size + sweep.len() as f32 / 2.0;
        let pair = sweep.get(place as usize..place as usize + 2).filter(|_| place >= 0.0)?;
        Some(axis - lerp(pair[0], pair[1], place.fract()) * SWING * size)
    };
    for x in 0..WIDTH as i32 {
        let (Some(from), Some(to)) = (row_at(x), row_at(x + 1)) else { continue };
        let (top, bottom) = (from.min(to), from.max(to));
        let core = light * brightness(bottom - top);
        for y in top.min(axis) as i32 - GLOW_ROWS..=bottom.max(axis) as i32 + 1 + GLOW_ROWS {
            let away = (top - y as f32).max(y as f32 - bottom).max(0.0);
            // Every other row between the wave and its axis is lit, more so near the wave.
            let depth = (y as f32 - axis) / (from - axis);
            let body = if y % 2 == 0 && depth < 1.0 { 0.4 * light * depth } else { 0.0 };
            let glow = (core / (1.0 + 0.8 * away * away)).max(body);
            if let Some(pixel) = page.get_mut(x, y).filter(|_| glow > FAINTEST) {
                let beneath = if BEAM.indices().contains(pixel) { *pixel } else { 0 };
                *pixel = beneath.max(BEAM.at(glow));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use mode13h::math::wave;

    use super::*;

    #[test]
    fn a_steady_note_stands_still_wherever_its_cycle_is_caught() {
        let caught = |late: usize| sweep(&std::array::from_fn(|x| wave((x + late) as f64, 128.0)));
        let first = caught(0);
        assert!(first[SWEEP / 2 - 20] < -0.5 && first[SWEEP / 2 + 20] > 0.5);
        for late in [17, 64, 101] {
            assert!(first.iter().zip(caught(late)).all(|(a, b)| (a - b).abs() < 0.06), "{late}");
        }
    }
}
