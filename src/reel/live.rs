//! A part whose effects are running.

use anyhow::{Context, Result};
use glam::{Vec2, vec2};

use super::playhead::Cue;
use super::slide::Caption;
use super::{Layer, Part, Sheet};
use crate::draw::{self, Blit, Sprite};
use crate::effect::option::{Number, SIZE, X, Y};
use crate::effect::{Clock, Effect, Input, Setup};
use crate::math::Time;
use crate::music::Soundtrack;
use crate::vga::{CENTER, Color, HEIGHT, Page, WIDTH};

pub struct LivePart {
    layers: Vec<LiveLayer>,
    sheets: Vec<Sheet>,
    ticks: u64,
    caption: Option<Caption>,
    soundtrack: Soundtrack,
}

struct LiveLayer {
    effect: Box<dyn Effect>,
    placement: Option<Placement>,
}

impl LivePart {
    pub fn new(part: &Part, soundtrack: &Soundtrack, seed: u64) -> Result<Self> {
        let mut layers = Vec::new();
        for (height, layer) in part.layers.iter().enumerate() {
            let twins = part.layers[..height].iter().filter(|below| below.scope() == layer.scope());
            let setup = Setup {
                values: &layer.values,
                seed: layer_seed(seed, layer.scope(), twins.count()),
                is_bottom: height == 0,
                seconds: part.length.seconds(),
                soundtrack,
            };
            let effect = layer.definition.make(&setup).context(layer.definition.name())?;
            layers.push(LiveLayer { effect, placement: Placement::new(layer, &setup)? });
        }
        let sheet =
            |layer: &LiveLayer| Sheet { colors: layer.effect.color_count(), ..Sheet::default() };
        let sheets = layers.iter().map(sheet).collect();
        Ok(Self {
            sheets,
            layers,
            ticks: 0,
            caption: Caption::of(part),
            soundtrack: soundtrack.clone(),
        })
    }

    /// Black, in place of a slide whose file can't be read.
    pub fn blank() -> Self {
        let sheets = vec![Sheet { colors: 1, ..Sheet::default() }];
        Self {
            sheets,
            layers: Vec::new(),
            ticks: 0,
            caption: None,
            soundtrack: Soundtrack::default(),
        }
    }

    /// Runs the ticks that are due by the cue's time: the last `most` of them, at most.
    pub fn catch_up(&mut self, cue: Cue, most: u64, input: &mut Input) {
        self.ticks = self.ticks.max(cue.time.ticks().saturating_sub(most));
        while self.ticks < cue.time.ticks() {
            self.ticks += 1;
            let clock = self.clock(Cue { time: Time::from_ticks(self.ticks), ..cue });
            self.layers.iter_mut().for_each(|layer| layer.effect.tick(&clock, input));
            input.consume();
        }
    }

    pub fn draw(&mut self, cue: Cue) -> &[Sheet] {
        let clock = self.clock(cue);
        for (layer, Sheet { screen, .. }) in self.layers.iter_mut().zip(&mut self.sheets) {
            screen.clear();
            layer.effect.draw(screen, &clock);
            if let Some(placement) = &mut layer.placement {
                placement.apply(&mut screen.page);
            }
        }
        if let (Some(caption), [sheet], [layer]) = (&self.caption, &mut *self.sheets, &*self.layers)
        {
            sheet.colors = layer.effect.color_count();
            caption.draw(sheet, cue.time);
        }
        &self.sheets
    }

    /// The words of the topmost layer that has any.
    pub fn words(&self) -> Option<&[(String, Color)]> {
        self.layers.iter().map(|layer| layer.effect.words()).rfind(|words| !words.is_empty())
    }

    /// How many colours each layer uses.
    pub fn color_counts(&self) -> impl Iterator<Item = usize> {
        self.sheets.iter().map(|sheet| sheet.colors)
    }

    fn clock(&self, cue: Cue) -> Clock {
        Clock::new(cue.time, cue.began + cue.time, &self.soundtrack)
    }
}

/// By name, not by place, so that an effect looks the same in any list or stack.
fn layer_seed(seed: u64, name: &str, twins_below: usize) -> u64 {
    let stir = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    name.bytes().chain([twins_below as u8]).fold(seed, stir)
}

/// Moves and stretches the picture of an effect that doesn't place itself.
struct Placement {
    top_left: Vec2,
    size: Vec2,
    picture: Sprite,
}

impl Placement {
    fn new(layer: &Layer, setup: &Setup) -> Result<Option<Self>> {
        let left_to_us = |name, option: &Number, neutral| match layer.definition.handles(name) {
            true => Ok(neutral),
            false => setup.get(option),
        };
        let center = vec2(left_to_us("x", &X, CENTER.x)?, left_to_us("y", &Y, CENTER.y)?);
        let zoom = left_to_us("size", &SIZE, 1.0)?;
        Ok((center != CENTER || zoom != 1.0).then(|| {
            let picture = Sprite::from_fn(WIDTH, HEIGHT, |_, _| 0);
            Self { top_left: center - CENTER * zoom, size: picture.size() * zoom, picture }
        }))
    }

    fn apply(&mut self, page: &mut Page) {
        self.picture.grab(page, Vec2::ZERO);
        page.clear(0);
        draw::stretched_sprite(page, &self.picture, self.top_left, self.size, Blit::OPAQUE);
    }
}
