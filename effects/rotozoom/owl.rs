//! The picture that is shown when there is no other: an owl before the moon, perched on the title.
//!
//! It is painted from back to front, and mostly in feathers. Every shape darkens toward its edge and
//! shades what is behind it, so no detail is as thin as one texel. Such detail would shimmer.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::effect::Setup;
use mode13h::math::{Noise, atan2, cos, lerp, smoothstep};
use mode13h::vga::Shades;

use crate::shared::inlay::{GROUND, TRIM};
use crate::shared::math::direction;
use crate::shared::options::{FONT, TITLE};
use crate::shared::{inlay, title};

/// The picture's side, in texels. All places are in texels from its middle, with y down.
const SIDE: usize = 256;

const MOON: Vec2 = vec2(0.0, -24.0);
const MOON_RADIUS: f32 = 92.0;
/// The owl is the same on both sides, so only the right one is described.
const SHOULDER: Vec2 = vec2(26.0, 8.0);
const EYE: Vec2 = vec2(21.0, -35.0);
const PLAQUE: Vec2 = vec2(0.0, 95.0);
const PLAQUE_REACH: Vec2 = vec2(96.0, 22.0);

pub fn picture(setup: &Setup) -> Result<Sprite> {
    let room = 2.0 * PLAQUE_REACH - vec2(24.0, 16.0);
    let title = title::silhouette(&*setup.get(&FONT)?, &setup.get(&TITLE)?, room);
    let (noise, plumage) = (setup.noise(), plumage());
    Ok(Sprite::from_fn(SIDE, SIDE, |x, y| {
        let at = vec2(x as f32, y as f32) - (SIDE as f32 - 1.0) / 2.0;
        let mut texel = sky(noise, at);
        plumage.iter().for_each(|feather| texel.feather(feather));
        texel.face();
        texel.plaque(&title);
        texel.shades.at(texel.tone)
    }))
}

/// One texel, as it is being painted.
struct Texel {
    at: Vec2,
    shades: Shades,
    tone: f32,
}

struct Feather {
    root: Vec2,
    tip: Vec2,
    half_width: f32,
    /// Its tones at the root and at the tip.
    tones: [f32; 2],
}

impl Feather {
    const fn new(root: Vec2, tip: Vec2, half_width: f32, tones: [f32; 2]) -> Self {
        Self { root, tip, half_width, tones }
    }
}

/// The moon in its halo, and a star where four pictures meet.
fn sky(noise: Noise, at: Vec2) -> Texel {
    let out = at.distance(MOON) - MOON_RADIUS;
    let seas = smoothstep(0.35, 0.7, noise.fractal(at / 26.0 + 9.0, 64, 2));
    let moon = 0.5 + 0.14 * smoothstep(-30.0, 0.0, out) - 0.1 * seas;
    let corner = SIDE as f32 / 2.0 - at.abs();
    let star = smoothstep(6.2, 2.0, corner.x.sqrt() + corner.y.sqrt());
    let edge = smoothstep(0.0, 14.0, corner.min_element());
    let night = 0.1 + 0.24 * smoothstep(36.0, -4.0, out) * edge + 0.75 * star;
    Texel { at, shades: GROUND, tone: lerp(moon, night, smoothstep(-1.5, 1.5, out)) }
}

/// The wings in three rows, the breast in five, and the ears.
fn plumage() -> Vec<Feather> {
    let mut feathers = Vec::new();
    for (count, length, tones) in
        [(9, 1.0, [0.1, 0.62]), (8, 0.7, [0.15, 0.76]), (6, 0.44, [0.3, 0.88])]
    {
        for along in (0..count).map(|feather| feather as f32 / (count - 1) as f32) {
            let angle = lerp(1.0, -0.82, along);
            let reach = direction(angle) * lerp(70.0, 126.0, along) * length;
            feathers.push(Feather::new(SHOULDER, SHOULDER + reach, 6.0 + 5.0 * length, tones));
        }
    }
    for (row, count) in [2, 3, 3, 3, 3].into_iter().enumerate() {
        for column in (0..count).rev() {
            let x = 13.0 * (column as f32 + 0.5 * (row % 2) as f32);
            let tip = vec2(x * 0.92, 76.0 - 13.0 * row as f32 - x * x / 90.0);
            let tones = [0.3, 0.95 - x / 110.0];
            feathers.push(Feather::new(vec2(x, tip.y - 34.0), tip, 9.0, tones));
        }
    }
    for tip in [vec2(60.0, -80.0), vec2(52.0, -97.0)] {
        feathers.push(Feather::new(vec2(16.0, -50.0), tip, 9.0, [0.25, 0.8]));
    }
    feathers
}

impl Texel {
    /// The texel's place on the owl's right side.
    fn folded(&self) -> Vec2 {
        self.at.with_x(self.at.x.abs())
    }

    /// Paints a shape from its signed distance: its edge is `out` texels away, which is negative
    /// inside it.
    fn cover(&mut self, out: f32, shades: Shades, tone: f32) {
        if out < 0.0 {
            (self.shades, self.tone) = (shades, tone * lerp(0.4, 1.0, smoothstep(0.0, -2.2, out)));
        } else {
            self.tone *= lerp(0.45, 1.0, smoothstep(-1.0, 5.0, out));
        }
    }

    fn feather(&mut self, Feather { root, tip, half_width, tones }: &Feather) {
        let (shaft, at) = (*tip - *root, self.folded() - *root);
        let along = (at.dot(shaft) / shaft.length_squared()).clamp(0.0, 1.0);
        let off = at - shaft * along;
        if off.length_squared() > (half_width + 5.0) * (half_width + 5.0) {
            return;
        }
        // It is widest two thirds of the way along, and the vane that faces the light is paler.
        let girth = half_width * (2.6 * along * (1.0 - along * along)).sqrt();
        let lit = -(off.y + off.x * 0.7 * self.at.x.signum()).clamp(-1.5, 1.5) * 0.055;
        self.cover(off.length() - girth, TRIM, lerp(tones[0], tones[1], along) + lit);
    }

    fn face(&mut self) {
        let on_head = (self.at - vec2(0.0, -37.0)) / vec2(50.0, 39.0);
        if on_head.length() > 1.5 {
            return;
        }
        let streaks = 0.05 * cos(22.0 * atan2(on_head.x, on_head.y - 0.4));
        let round = 0.6 - 0.25 * on_head.length_squared() - 0.14 * on_head.element_sum();
        self.cover((on_head.length() - 1.0) * 42.0, TRIM, round + streaks);

        let from_eye = self.folded() - EYE;
        let (out, angle) = (from_eye.length(), atan2(from_eye.y, from_eye.x));
        let ruff = cos(15.0 * angle);
        let disc = lerp(0.3, 0.92, smoothstep(12.0, 24.0, out)) + 0.06 * ruff;
        self.cover(out - 26.0 - ruff, TRIM, disc);
        self.cover(out - 15.5, GROUND, 0.72 + from_eye.y / 50.0 + 0.04 * ruff);
        self.cover(out - 7.0, GROUND, 0.02);
        let gleam = (self.at - vec2(EYE.x * self.at.x.signum() - 4.0, EYE.y - 2.0)).length();
        self.tone = lerp(self.tone, 1.0, smoothstep(3.8, 1.6, gleam));

        self.feather(&Feather::new(vec2(-2.0, -33.0), vec2(58.0, -68.0), 7.5, [0.5, 0.95]));
        self.feather(&Feather::new(vec2(0.0, -42.0), vec2(0.0, -2.0), 7.5, [0.85, 0.55]));
    }

    fn plaque(&mut self, title: &Sprite) {
        const CORNER: f32 = 9.0;
        let at = self.at - PLAQUE;
        let beyond = at.abs() - PLAQUE_REACH + CORNER;
        let out = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - CORNER;
        self.cover(out, TRIM, 0.7 - at.y / 110.0);
        if out < -5.0 {
            let ink = inlay::inked(title, at);
            (self.shades, self.tone) = match ink {
                0.2.. => (TRIM, ink * (0.84 - at.y / 80.0)),
                _ => (GROUND, 0.2 * smoothstep(-4.0, -14.0, out)),
            };
        }
        for x in [11.0, 19.0, 27.0] {
            self.feather(&Feather::new(vec2(x - 2.0, 60.0), vec2(x, 79.0), 4.0, [0.6, 0.95]));
        }
    }
}
