//! A podium with its ring of bars, and the colours of the race.

use glam::{Vec2, vec2};
use mode13h::draw::{self, Span};
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{Color, Page, Ramp, Shades};

use super::heat::{BARS, LIMIT};
use super::ring::{BarRing, spot};

/// A run of `TONES` for each hue, and a last one for bars that are being compared.
const HUES: usize = 20;
const TONES: usize = 6;
pub const PAINT: Shades = Shades::new(1, (HUES + 1) * TONES);
pub const STEEL: Shades = PAINT.then(16);
pub const MEDAL: Shades = STEEL.then(16);
pub const SKY: Shades = MEDAL.then(48);
/// The tone of each column of a bar, which makes it round.
const ROUND: [u8; 6] = [2, 4, 3, 2, 1, 0];

/// A ring's radii and its tallest bar are in pixels.
const RADII: Vec2 = vec2(42.0, 17.0);
const TALLEST: f32 = 78.0;

pub fn paint(ramp: &Ramp) -> Vec<Color> {
    let hues = (0..HUES).map(|hue| ramp.at(lerp(0.33, 0.95, hue as f32 / (HUES - 1) as f32)));
    let tones = |hue: Color| -> [Color; TONES] {
        let [dark, dim, mid] = [0.25, 0.52, 0.8].map(|gain| hue.scaled(gain));
        [dark, dim, mid, hue, hue.mix(Color::WHITE, 0.3), hue.mix(Color::WHITE, 0.55)]
    };
    hues.chain([Color::new(36, 63, 63)]).flat_map(tones).collect()
}

/// A steel drum, with a row of lamps that fills as the runner gets on.
pub fn draw_podium(page: &mut Page, center: Vec2, progress: f32) {
    let radii = RADII + vec2(8.0, 4.0);
    let side: [u8; 101] = std::array::from_fn(|x| {
        STEEL.at(0.1 + 0.5 * smoothstep(45.0, 0.0, (x as f32 - 30.0).abs()))
    });
    let left = (center.x - radii.x) as usize;
    for down in [8.0, 4.0] {
        draw::ellipse_spans(center + vec2(0.0, down), radii, |span| {
            span.pixels(page)
                .copy_from_slice(&side[span.columns().start - left..][..span.columns().len()]);
        });
    }
    draw::fill_ellipse(page, center, radii, STEEL.at(0.6));
    draw::fill_ellipse(page, center - Vec2::Y, radii - Vec2::X, STEEL.at(0.15));
    for lamp in 2..BARS / 2 - 1 {
        let is_on = progress * (BARS / 2 - 2) as f32 >= (lamp - 1) as f32;
        let at = center + spot(BARS / 2 - lamp) * radii + vec2(-1.5, 3.0);
        draw::fill_rectangle(page, at, vec2(3.0, 3.0), MEDAL.at(if is_on { 0.9 } else { 0.1 }));
    }
}

/// Draws from the back to the front. A ring that is sorted takes a bow: a wave runs round it.
pub fn draw_bars(page: &mut Page, ring: &BarRing, center: Vec2, turn: Vec2, since_home: f32) {
    let mut bars = ring.bars;
    for (place, bar) in bars.iter_mut().enumerate() {
        let crest = since_home * 1.1 - 0.3 - place as f32 / BARS as f32;
        bar.lift += 0.3 * smoothstep(0.2, 0.0, crest.abs());
        bar.at = turn.rotate(bar.at);
    }
    bars.sort_unstable_by(|a, b| a.at.y.total_cmp(&b.at.y));
    for bar in bars {
        let share = bar.value / f32::from(LIMIT);
        let hue = if bar.is_lit { HUES } else { (share * HUES as f32) as usize };
        let run = PAINT.nth(hue * TONES);
        let foot = center + bar.at * RADII - vec2(2.5, bar.lift * RADII.x);
        let (left, top) = (foot.x as i32, (foot.y - lerp(5.0, TALLEST, share)) as i32);
        let mut row = |y: i32, indent: i32, tones: &[u8]| {
            if let Some(span) = Span::clipped(y, left + indent..left + indent + tones.len() as i32)
            {
                span.pixels(page).iter_mut().zip(tones).for_each(|(to, tone)| *to = run + tone);
            }
        };
        row(top, 1, &[5, 5, 5, 4]);
        row(top + 1, 0, &[4, 5, 5, 5, 5, 3]);
        row(foot.y as i32, 1, &[2, 2, 1, 0]);
        let shaft = ROUND.map(|tone| run + tone);
        for row in page.rows_mut().iter_mut().take(foot.y as usize).skip((top + 2).max(0) as usize)
        {
            row[left as usize..][..shaft.len()].copy_from_slice(&shaft);
        }
    }
}
