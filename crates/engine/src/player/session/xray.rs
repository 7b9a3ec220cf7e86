//! The x-ray view: how the frame on screen was made.

use glam::vec2;
use mode13h_core::math::{TICKS_PER_SECOND, Time};
use mode13h_core::vga::HEIGHT;
use textwrap::{Options, WordSplitter};

use super::overlay::{COLUMNS, Ink, LINE, Overlay};
use super::tinkering::knobs;
use crate::effect::option::layer::is_layer_option;
use crate::reel::{Layer, Playhead, RunningLayer, Stage};

const MAX_LINES: usize = 14;

/// `cost` is how long a frame takes to make, and `pick` is the option that the keys change.
pub fn draw(
    overlay: &mut Overlay,
    stage: &Stage,
    playhead: &Playhead,
    cost: Time,
    pick: Option<usize>,
) {
    match pick {
        Some(pick) => around_the_pick(overlay, stage, playhead, pick),
        None => layers(overlay, stage, playhead),
    }
    let keys = if pick.is_some() { "← → change" } else { "↓ tinker" };
    overlay.label(keys, vec2(10.0, 167.0 - LINE), Ink::Plain);
    let colors = overlay.colors();
    palette(overlay, colors);
    let time = playhead.position().seconds();
    let facts = [
        format!("{time:.2} s"),
        format!("{colors} colours"),
        format!("cost {:.0} µs", cost.seconds() * 1e6),
    ];
    for (row, fact) in facts.iter().enumerate() {
        overlay.label(fact, vec2(10.0, 167.0 + row as f32 * LINE), Ink::Bright);
    }
    raster_bar(overlay, cost);
}

/// Lists the layers from the top down, each with its options.
fn layers(overlay: &mut Overlay, stage: &Stage, playhead: &Playhead) {
    let part = playhead.part();
    let lines_each = (MAX_LINES / part.layers.len()).saturating_sub(1);
    let wrapping = Options::new(COLUMNS - 2).word_splitter(WordSplitter::NoHyphenation);
    let mut at = vec2(10.0, 4.0);
    for (height, layer) in part.layers.iter().enumerate().rev() {
        let Some(running) = stage.layer(playhead.current(), height) else { continue };
        if layer.definition.is_step_caption() {
            continue;
        }
        let away = if running.is_on() { "" } else { ", away" };
        overlay.label(
            &format!("{}, {} colours{away}", layer.scope(), running.buffer.colors),
            at,
            Ink::Bright,
        );
        let options = options(layer, running);
        let lines = textwrap::wrap(&options, &wrapping);
        for (count, line) in (1..=lines_each).zip(&lines) {
            let more = if count == lines_each && count < lines.len() { "…" } else { "" };
            at.y += LINE;
            overlay.label(&format!("{line}{more}"), at + vec2(8.0, 0.0), Ink::Plain);
        }
        at.y += LINE;
    }
}

/// Lists only a few options, and says what the picked one does, so that most of the picture shows.
fn around_the_pick(overlay: &mut Overlay, stage: &Stage, playhead: &Playhead, pick: usize) {
    const SHOWN: usize = 3;
    let knobs = knobs(playhead.part());
    let Some(picked) = knobs.get(pick) else { return };
    let first = pick.saturating_sub(SHOWN / 2).min(knobs.len().saturating_sub(SHOWN));
    let mut at = vec2(10.0, 4.0);
    for (place, knob) in knobs.iter().enumerate().skip(first).take(SHOWN) {
        let value = knob.value(stage.layer(playhead.current(), knob.height));
        let (mark, ink) = if place == pick { ('→', Ink::Bright) } else { (' ', Ink::Plain) };
        let line = format!("{mark} {}={value}", knob.key());
        overlay.label(&format!("{line:.COLUMNS$}"), at, ink);
        at.y += LINE;
    }
    for line in textwrap::wrap(picked.option.help(), COLUMNS) {
        overlay.label(&line, at + vec2(0.0, 3.0), Ink::Plain);
        at.y += LINE;
    }
}

/// Those that move come first, as they are now, and then those that were changed.
fn options(layer: &Layer, running: &RunningLayer) -> String {
    let moving = running.moving_values();
    let is_its_own =
        |(name, _): &(&str, _)| !is_layer_option(name) && !layer.definition.hides(name);
    let still = layer.values.changed().chain(layer.values.unchanged().filter(is_its_own));
    let still = still
        .filter(|(name, value)| !value.text.is_empty() && moving.iter().all(|(its, _)| its != name))
        .map(|(name, value)| {
            format!("{name}={:.12}", value.text.trim()).replace([' ', '\n'], "\u{A0}")
        });
    let moving = moving.iter().map(|(name, value)| format!("{name}~{value:.2}"));
    moving.chain(still).collect::<Vec<_>>().join(" ")
}

fn palette(overlay: &mut Overlay, colors: usize) {
    let (corner, cell) = (vec2(122.0, 148.0), vec2(6.0, 6.0));
    overlay.panel(corner - 2.0, cell * vec2(32.0, 8.0) + 3.0);
    for index in (0..=u8::MAX).take(colors) {
        let place = vec2(f32::from(index % 32), f32::from(index / 32));
        overlay.swatch(corner + place * cell, cell - 1.0, index);
    }
}

/// Coders used to colour the border while their routine ran. The full height is one refresh.
fn raster_bar(overlay: &mut Overlay, cost: Time) {
    let refreshes = cost.seconds() as f32 * TICKS_PER_SECOND as f32;
    let ink = if refreshes > 1.0 { Ink::Alarm } else { Ink::Bright };
    overlay.fill(vec2(0.0, 0.0), vec2(5.0, HEIGHT as f32), Ink::Edge);
    overlay.fill(vec2(0.0, 0.0), vec2(5.0, refreshes * HEIGHT as f32), ink);
}
