//! A layer whose effect is running. It has its own start, stay, ticks and sheet.

use anyhow::Result;
use mode13h_core::math::Time;
use mode13h_core::vga::Color;
use mode13h_core::vga::Tint;
use mode13h_script::Moment;

use super::lifespan::Lifespan;
use super::placement::Placement;
use super::sheet::LayerBuffer;
use crate::effect::option::layer::{EXPOSURE, OPACITY};
use crate::effect::{Clock, Dial, Effect, Input, Setup, Tracks, Values};
use crate::reel::{Reel, Turn};

pub struct RunningLayer {
    /// Where in the reel it is now. A carried layer moves on from part to part.
    turn: Turn,
    effect: Box<dyn Effect>,
    clock: Clock,
    ticks: u64,
    /// What its next tick will see.
    input: Input,
    lifespan: Lifespan,
    placement: Placement,
    opacity: Dial,
    exposure: Dial,
    is_bottom: bool,
    /// Whether it is at the bottom and may leave some of the screen bare.
    needs_clear_slot: bool,
    is_on: bool,
    pub sheet: LayerBuffer,
}

impl RunningLayer {
    pub fn start(reel: &Reel, turn: Turn, seed: u64) -> Result<Self> {
        let (layer, part) = (reel.layer(turn), reel.opening(turn));
        let lifespan = Lifespan::new(layer, &part)?;
        let (began, stay) = (lifespan.from, lifespan.stay());
        let tracks = Tracks::new(&layer.values, began, stay)?;
        let clock = Clock::new(&Moment { began, stay, now: began, ..part }, tracks);
        let links = reel.chain_from(turn).flat_map(|turn| &reel.layer(turn).link);
        let set_later: Vec<_> = links.flat_map(|link| link.anew.iter().copied()).collect();
        let last = reel.chain_from(turn).last().unwrap_or(turn);
        let end = Lifespan::new(reel.layer(last), &reel.opening(last))?.until;
        let setup = Setup {
            set_later: &set_later,
            values: &layer.values,
            seed: layer_seed(seed, layer.scope(), reel.parts[turn.part].twins_below(turn.height)),
            // Its scenery would hide whatever a later part puts beneath it.
            is_bottom: reel.chain_from(turn).all(|turn| reel.is_bottom(turn)),
            view: reel.view(),
            seconds: (end - began).seconds(),
            clock: &clock,
        };
        let definition = layer.definition;
        let effect = definition.make(&setup)?;
        Ok(Self {
            turn,
            ticks: 0,
            input: Input::default(),
            lifespan,
            placement: Placement::new(definition, &setup),
            opacity: setup.dial(&OPACITY)?,
            exposure: setup.dial(&EXPOSURE)?,
            is_bottom: reel.is_bottom(turn),
            needs_clear_slot: reel.is_bottom(turn) && layer.may_leave_gaps(),
            is_on: false,
            sheet: LayerBuffer {
                borrows: layer.is_caption,
                ..LayerBuffer::of_colors(effect.color_count())
            },
            effect,
            clock,
        })
    }

    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// Whether it can be carried into a part that begins at this show time. One that was held past
    /// that has run too far.
    pub fn can_go_on_at(&self, began: Time) -> bool {
        self.ticks == 0 || self.began() + Time::from_ticks(self.ticks) < began
    }

    /// Moves on into the next part, which may set some of its options anew.
    pub fn go_on_to(&mut self, reel: &Reel, turn: Turn) -> Result<()> {
        let (layer, part) = (reel.layer(turn), reel.opening(turn));
        self.turn = turn;
        self.lifespan = Lifespan::new(layer, &part)?;
        self.is_bottom = reel.is_bottom(turn);
        self.needs_clear_slot = self.is_bottom && layer.may_leave_gaps();
        let Lifespan { from, .. } = self.lifespan;
        let is_set = |name: &str| layer.sets(name);
        self.clock.tracks_mut().set_anew(&layer.values, is_set, from, self.lifespan.stay())
    }

    /// From the show time `now` on, a movable option has its value from `values`.
    pub fn set_anew(&mut self, values: &Values, option: &str, now: Time) -> Result<()> {
        let stay = self.lifespan.stay();
        self.clock.tracks_mut().set_anew(
            values,
            |name| name == option,
            now.max(self.lifespan.from),
            stay,
        )
    }

    /// Runs the ticks that are due by the show time `now`: the last `most` of them, at most.
    pub fn catch_up(&mut self, now: Time, most: u64, input: &Input) {
        if now < self.began() || self.lifespan.has_gone(now) {
            return;
        }
        self.input.add(input);
        let due = (now - self.began()).ticks();
        if due.saturating_sub(most) > self.ticks {
            self.ticks = due - most;
            self.clock.set(Time::from_ticks(self.ticks));
            self.clock.tracks().leap_to(&self.clock.moment());
        }
        while self.ticks < due {
            self.ticks += 1;
            self.clock.set(Time::from_ticks(self.ticks));
            self.effect.tick(&self.clock, &self.input);
            self.input.consume();
        }
    }

    /// Paints its sheet. While it is away the sheet is empty, but keeps its count of colours, so
    /// that its neighbours' shares of the palette don't change.
    pub fn draw(&mut self, now: Time) {
        self.clock.set(now - self.began());
        let Self { sheet, clock, effect, .. } = self;
        sheet.screen.clear();
        sheet.colors = effect.color_count();
        let gesture = self.lifespan.gesture(now);
        self.is_on = gesture.is_some();
        let Some(gesture) = gesture else {
            sheet.colors = (sheet.colors + usize::from(self.needs_clear_slot)).min(256);
            return;
        };
        effect.draw(&mut sheet.screen, clock);
        let [mut opacity, exposure] = [self.opacity, self.exposure].map(|dial| dial.at(clock));
        Tint::of_exposure(exposure).apply(&mut sheet.screen.palette, 0..=u8::MAX);
        // With only black beneath it, the palette makes a smoother fade than a dither can.
        if self.is_bottom {
            Tint::of_exposure(gesture.shown).apply(&mut sheet.screen.palette, 0..=u8::MAX);
        } else {
            opacity *= gesture.shown;
        }
        if self.needs_clear_slot {
            sheet.reserve_clear_slot();
        }
        self.placement.apply(&mut sheet.screen.page, clock, gesture);
        sheet.dither(opacity);
    }

    /// What it wants read, as of its last frame.
    pub fn words(&self) -> &[(String, Color)] {
        if self.is_on { self.effect.words() } else { &[] }
    }

    /// Whether it was on the screen in its last frame.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// The options that are moving, with their values in its last frame.
    pub fn moving_values(&self) -> Vec<(&'static str, f32)> {
        let (tracks, moment) = (self.clock.tracks(), self.clock.moment());
        tracks.moving(&moment).map(|(name, track)| (name, tracks.value(track, &moment))).collect()
    }

    /// A movable option's value in its last frame.
    pub fn value_of(&self, option: &str) -> Option<f32> {
        let tracks = self.clock.tracks();
        Some(tracks.value(tracks.find(option)?, &self.clock.moment()))
    }

    fn began(&self) -> Time {
        self.clock.moment().began
    }
}

/// The seed goes by name, not by place, so that an effect looks the same in any list or stack.
fn layer_seed(seed: u64, name: &str, twins_below: usize) -> u64 {
    const FNV_PRIME: u64 = 0x0100_0000_01B3;
    let stir = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
    name.bytes().chain([twins_below as u8]).fold(seed, stir)
}
