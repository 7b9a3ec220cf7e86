//! An oscilloscope, and a level meter for each voice of the music.
//!
//! Plot the latest samples and the wave jumps about, since each frame catches it at another point
//! of its cycle. A real scope waits for a trigger, the signal rising through zero, and so a steady
//! note stands still. Its beam is brightest where it moves slowest, which is why each column here
//! shares out its light among the pixels that it crosses.
//!
//! Nothing is remembered between frames. The afterglow, the meters' slow fall and the trail behind
//! them all come from asking what the music did a moment ago.

mod meters;
mod sea;
mod signal;

use anyhow::Result;
use meters::Meters;
use mode13h::effect::option::{Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{Page, Ramp, Screen, Shades, WIDTH};
use signal::{Feed, TICK};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{ACCENT, SCENERY, SIZE, X, Y};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::text::subtitle::{CAPTION, INK, Subtitle};

const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The waveform's colours");
const METERS: Number =
    Number::new("meters", 1.0, 0.0..=2.0, "How tall the meters are; 0 for none").movable();

pub const EFFECT: Definition =
    Definition::new::<Scope>("scope", "The music's waveform, over a level meter for each voice")
        .with_options(&[
            &METERS,
            &CAPTION,
            &PALETTE,
            &ACCENT.with_default("sunset"),
            &SCENERY.with_default("neon"),
            &X,
            &Y,
            &SIZE,
        ]);

/// The trace lies this many pixels below the centre, and swings this many to each side.
const TRACE: f32 = -46.0;
const SWING: f32 = 44.0;
/// So many samples go across the screen, and so many before them may hold the trigger.
const SWEEP: usize = 320;
const SEARCH: usize = 280;

const BEAM: Shades = INK.then(28);
const LAMPS: Shades = BEAM.then(32);

struct Scope {
    signal: Feed,
    mount: Mount,
    rest: Stance,
    meters: Dial,
    beam: Ramp,
    lamps: Ramp,
    caption: Subtitle,
    backdrop: Option<Backdrop>,
}

impl Effect for Scope {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            signal: setup.listener().map_or(Feed::Test, Feed::Music),
            mount: Mount::new(setup)?,
            rest: Stance::at_rest(setup)?,
            meters: setup.dial(&METERS)?,
            beam: setup.get(&PALETTE)?,
            lamps: setup.get(&ACCENT)?,
            caption: Subtitle::new(setup)?,
            backdrop: sea::paint(setup, LAMPS.then(64))?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, LAMPS)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        screen.palette.fill(BEAM, |t| self.beam.at(lerp(0.15, 1.0, t)));
        screen.palette.ramp(LAMPS, &self.lamps);
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
        }
        let (stance, height) = (self.mount.at(clock), self.meters.at(clock));
        if height > 0.0 {
            let meters =
                Meters { signal: &self.signal, stance, rest: self.rest, height, lamps: LAMPS };
            if self.backdrop.is_some() {
                meters.draw_trail(&mut screen.page, clock);
            }
            meters.draw(&mut screen.page, clock);
        }
        // Over another effect, an afterglow would only be clutter.
        let first = if self.backdrop.is_some() { 0 } else { 2 };
        for (ticks, light) in &[(4.0, 0.22), (2.0, 0.4), (0.0, 1.0)][first..] {
            draw_trace(&mut screen.page, stance, &self.sweep(clock, ticks * TICK), *light);
        }
        self.caption.draw(screen, self.signal.name(), "");
    }
}

impl Scope {
    /// A screenful of the wave from its trigger on, evened out to lie between -1 and 1.
    fn sweep(&self, clock: &Clock, ago: f32) -> [f32; SWEEP] {
        let mut samples = [0.0; SEARCH + SWEEP];
        self.signal.wave(clock, ago, &mut samples);
        // Sums over a stretch ignore the treble's many small crossings, and find the bass's.
        let sum = |from: usize| samples[from..from + 24].iter().sum::<f32>();
        let rise = |start: usize| sum(start + SWEEP / 2) - sum(start + SWEEP / 2 - 24);
        let start = (0..SEARCH - 2).max_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(0);
        let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        std::array::from_fn(|x| {
            let smooth = samples[start + x..][..3].iter().sum::<f32>() / 3.0;
            let ends = smoothstep(0.0, 50.0, x.min(SWEEP - 1 - x) as f32);
            smooth * ends / (0.06 + 0.9 * peak)
        })
    }
}

fn draw_trace(page: &mut Page, Stance { center, size }: Stance, sweep: &[f32; SWEEP], light: f32) {
    let axis = center.y + TRACE * size;
    let row_at = |x: i32| {
        let place = (x as f32 - center.x) / size + SWEEP as f32 / 2.0;
        let pair = sweep.get(place as usize..place as usize + 2).filter(|_| place >= 0.0)?;
        Some(axis - lerp(pair[0], pair[1], place.fract()) * SWING * size)
    };
    for x in 0..WIDTH as i32 {
        let (Some(from), Some(to)) = (row_at(x), row_at(x + 1)) else { continue };
        let (top, bottom) = (from.min(to), from.max(to));
        let core = light * (0.62 + 0.5 / (1.0 + 0.25 * (bottom - top)));
        for y in top.min(axis) as i32 - 3..=bottom.max(axis) as i32 + 4 {
            let away = (top - y as f32).max(y as f32 - bottom).max(0.0);
            // Every other row between the wave and its axis is lit, more so near the wave.
            let depth = (y as f32 - axis) / (from - axis);
            let body = if y % 2 == 0 && depth < 1.0 { 0.4 * light * depth } else { 0.0 };
            let glow = (core / (1.0 + 0.8 * away * away)).max(body);
            if let Some(pixel) = page.get_mut(x, y).filter(|_| glow > 0.12) {
                let beneath = if BEAM.indices().contains(pixel) { *pixel } else { 0 };
                *pixel = beneath.max(BEAM.at(glow));
            }
        }
    }
}
