//! An oscilloscope, and a level meter for each voice of the music.
//!
//! Plot the latest samples and the wave jumps about, since each frame catches it at another point
//! of its cycle. A real scope waits for a trigger, the signal rising through zero, and so a steady
//! note stands still. Its beam is brightest where it moves slowest, which is why each column here
//! shares out its light among the pixels that it crosses.
//!
//! Nothing is remembered between frames. The afterglow, the meters' slow fall and the trail behind
//! them all come from asking what the music did a moment ago.

mod signal;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::effect::option::{Number, PaletteOption, SIZE, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{TICKS_PER_SECOND, lerp, phase, smoothstep, wave};
use mode13h::vga::{Page, Ramp, Screen, Shades, WIDTH};
use signal::Signal;

use crate::effects::shared::options::{ACCENT, SCENERY};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::scenery::sky::Sky;
use crate::effects::shared::text::caption::{CAPTION, Caption, INK};

const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The waveform's colours");
const METERS: Number = Number::new("meters", 1.0, 0.0..=2.0, "How tall the meters are; 0 for none");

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

const BEAM: Shades = INK.then(28);
const LAMPS: Shades = BEAM.then(32);

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Pixels below the centre.
const TRACE: f32 = -46.0;
const HORIZON: f32 = 8.0;
const GROUND: f32 = 82.0;
/// In pixels: the trace's swing, a full meter, and the row of meters.
const SWING: f32 = 44.0;
const METER_HEIGHT: f32 = 66.0;
const METERS_WIDTH: f32 = 300.0;
/// How many samples go across the screen, and how many before them may hold the trigger.
const SWEEP: usize = 320;
const SEARCH: usize = 280;
/// The trail has a copy of the meters for every so many ticks.
const TRAIL: usize = 48;
const TRAIL_TICKS: usize = 3;

struct Scope {
    signal: Signal,
    center: Vec2,
    size: f32,
    meters: f32,
    beam: Ramp,
    lamps: Ramp,
    caption: Caption,
    backdrop: Option<Backdrop>,
}

impl Effect for Scope {
    fn new(setup: &Setup) -> Result<Self> {
        let (center, size) = (setup.center()?, setup.size()?);
        let horizon = center.y + HORIZON * size;
        let sky = Sky::new(setup.noise(), horizon, 0.34).with_mountains(26.0);
        let sky = sky.with_disc(vec2(center.x, horizon - 1.0), 22.0);
        let light = |at: Vec2| match at.y - horizon {
            ..=0.0 => sky.light(at),
            below => {
                let glitter = smoothstep(90.0, 0.0, (at.x - center.x).abs());
                0.04 + (0.26 + 0.3 * glitter) * smoothstep(50.0, -14.0, below)
            }
        };
        Ok(Self {
            signal: setup.listener().map_or(Signal::Test, Signal::Music),
            center,
            size,
            meters: setup.get(&METERS)?,
            beam: setup.get(&PALETTE)?,
            lamps: setup.get(&ACCENT)?,
            caption: Caption::new(setup)?,
            backdrop: Backdrop::new(setup, LAMPS.then(64), light)?,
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
        if self.meters > 0.0 {
            if self.backdrop.is_some() {
                self.draw_trail(&mut screen.page, clock);
            }
            self.draw_meters(&mut screen.page, clock);
        }
        // Over another effect, an afterglow would only be clutter.
        let first = if self.backdrop.is_some() { 0 } else { 2 };
        for (ticks, light) in &[(4.0, 0.22), (2.0, 0.4), (0.0, 1.0)][first..] {
            self.draw_trace(&mut screen.page, &self.sweep(clock, ticks * TICK), *light);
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

    fn draw_trace(&self, page: &mut Page, sweep: &[f32; SWEEP], light: f32) {
        let axis = self.center.y + TRACE * self.size;
        let row_at = |x: i32| {
            let place = (x as f32 - self.center.x) / self.size + SWEEP as f32 / 2.0;
            let pair = sweep.get(place as usize..place as usize + 2).filter(|_| place >= 0.0)?;
            Some(axis - lerp(pair[0], pair[1], place.fract()) * SWING * self.size)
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

    /// A meter jumps up at once, and takes `ticks` to fall. The root makes quiet notes show.
    fn reading(&self, clock: &Clock, ago: f32, voice: usize, ticks: usize) -> f32 {
        let fallen = |tick: usize| {
            let age = tick as f32 / ticks as f32;
            let level = self.signal.level(clock, ago + tick as f32 * TICK, voice);
            (1.25 * level.sqrt()).min(1.0) * (1.0 - age * age)
        };
        (0..ticks).map(fallen).fold(0.0, f32::max)
    }

    /// The left end of a meter's foot and its full size, at a distance where 1 is the front.
    fn place(&self, clock: &Clock, voice: usize, distance: f32) -> (Vec2, Vec2) {
        let lane = METERS_WIDTH / self.signal.voices() as f32;
        let width = (lane * 0.72).min(44.0);
        let left = (voice as f32 + 0.5) * lane - (METERS_WIDTH + width) / 2.0;
        let bend =
            260.0 * wave(clock.seconds(), 19.0) * (distance - 1.0) / (distance * (distance + 3.0));
        let foot = vec2(left / distance + bend, HORIZON + (GROUND - HORIZON) / distance);
        let size = vec2(width, METER_HEIGHT * self.meters) / distance;
        (self.center + foot * self.size, size * self.size)
    }

    /// Each copy is of a fixed moment, so it keeps its shape as it glides away.
    fn draw_trail(&self, page: &mut Page, clock: &Clock) {
        let step = TRAIL_TICKS as f32 * TICK;
        let glide = phase(clock.seconds(), TRAIL_TICKS as f64 / f64::from(TICKS_PER_SECOND));
        for copy in (0..TRAIL).rev() {
            let ago = (copy as f32 + glide) * step;
            let age = ago / (TRAIL as f32 * step);
            for voice in 0..self.signal.voices() {
                let (foot, full) =
                    self.place(clock, voice, 1.0 + 2.0 * age + 14.0 * age * age * age);
                let level = self.reading(clock, ago + 0.3 * TICK, voice, 6);
                let size = vec2(full.x, 1.0 + full.y * level * 0.7);
                let top = foot - Vec2::Y * size.y;
                draw::fill_rectangle(page, top, size, LAMPS.at(0.12 + 0.2 * age));
                let light = lerp(0.3 + 0.5 * level, 0.5, age);
                draw::fill_rectangle(page, top, size.with_y(1.0), LAMPS.at(light));
            }
        }
    }

    fn draw_meters(&self, page: &mut Page, clock: &Clock) {
        for voice in 0..self.signal.voices() {
            let (foot, full) = self.place(clock, voice, 1.0);
            let lamps = (full.y / 3.0).ceil();
            let lit = (self.reading(clock, 0.0, voice, 22) * lamps).max(1.0);
            let lamp = |number: f32| foot.round() - Vec2::Y * 3.0 * (number + 1.0);
            let backing = vec2(full.x + 2.0, 3.0 * lit.ceil() + 1.0);
            draw::fill_rectangle(page, lamp(lit.ceil() - 1.0) - 1.0, backing, LAMPS.first());
            for number in (0..lit.ceil() as usize).map(|number| number as f32) {
                let light = if number + 1.0 >= lit { 1.0 } else { 0.36 + 0.55 * number / lamps };
                draw::fill_rectangle(page, lamp(number), full.with_y(2.0), LAMPS.at(light));
            }
        }
    }
}
