//! The x-ray view: how the frame on screen was made.

use std::time::Duration;

use glam::vec2;
use textwrap::{Options, WordSplitter};

use super::Show;
use super::overlay::{COLUMNS, Ink, LINE, Overlay};
use crate::math::TICKS_PER_SECOND;
use crate::vga::HEIGHT;

const MOST_LINES: usize = 14;

/// `cost` is how long a frame takes to make.
pub fn draw(overlay: &mut Overlay, show: &Show, cost: Duration) {
    layers(overlay, show);
    let colors = show.stage.frame().colors;
    palette(overlay, colors);
    let time = show.playhead.position().seconds();
    let facts = [
        format!("{time:.2} s"),
        format!("{colors} colours"),
        format!("cost {} µs", cost.as_micros()),
    ];
    for (row, fact) in facts.iter().enumerate() {
        overlay.label(fact, vec2(10.0, 167.0 + row as f32 * LINE), Ink::Bright);
    }
    raster_bar(overlay, cost);
}

/// Each layer from the top down, with its options; those that were changed come first.
fn layers(overlay: &mut Overlay, show: &Show) {
    let part = show.playhead.part();
    let counts: Vec<_> = show.stage.color_counts(show.playhead.current()).collect();
    let lines_each = (MOST_LINES / part.layers.len()).saturating_sub(1);
    let wrapping = Options::new(COLUMNS - 2).word_splitter(WordSplitter::NoHyphenation);
    let mut at = vec2(10.0, 4.0);
    for (layer, colors) in part.layers.iter().zip(counts).rev() {
        overlay.label(&format!("{}, {colors} colours", layer.scope()), at, Ink::Bright);
        let options = layer.values.changed().chain(layer.values.unchanged());
        let options: Vec<_> = options
            .filter(|(_, value)| !value.text.is_empty())
            .map(|(name, value)| {
                format!("{name}={:.12}", value.text.trim()).replace([' ', '\n'], "\u{A0}")
            })
            .collect();
        let options = options.join(" ");
        let lines = textwrap::wrap(&options, &wrapping);
        for (count, line) in (1..=lines_each).zip(&lines) {
            let more = if count == lines_each && count < lines.len() { "…" } else { "" };
            at.y += LINE;
            overlay.label(&format!("{line}{more}"), at + vec2(8.0, 0.0), Ink::Plain);
        }
        at.y += LINE;
    }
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
fn raster_bar(overlay: &mut Overlay, cost: Duration) {
    let refreshes = cost.as_secs_f32() * TICKS_PER_SECOND as f32;
    let ink = if refreshes > 1.0 { Ink::Alarm } else { Ink::Bright };
    overlay.fill(vec2(0.0, 0.0), vec2(5.0, HEIGHT as f32), Ink::Edge);
    overlay.fill(vec2(0.0, 0.0), vec2(5.0, refreshes * HEIGHT as f32), ink);
}
