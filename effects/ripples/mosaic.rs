//! The pool's floor: a sun, in rings of small tiles.
//!
//! A pixel finds the tile that it is in, and takes the design's colour at that tile's middle.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::vec2;
use mode13h::effect::Setup;
use mode13h::math::{Noise, atan2, phase, smoothstep, wave};
use mode13h::vga::{CENTER, PIXEL_ASPECT, Page, Ramp, Shades};

use super::{PALETTE, PICTURE};
use crate::shared::options::ACCENT;
use crate::shared::shading::{FIRST, LitPicture, run_of};

const SEA: Shades = Shades::new(FIRST, 36);
const SUN: Shades = SEA.then(28);

/// A tile's side in pixels.
const TILE: f32 = 5.6;
const RAYS: f32 = 12.0;

/// The floor is the user's picture if there is one, and otherwise the mosaic.
pub fn floor(setup: &Setup) -> Result<LitPicture> {
    Ok(match setup.get(&PICTURE)? {
        Some(picture) => LitPicture::of(&picture),
        None => lay(setup.noise(), &setup.get(&PALETTE)?, &setup.get(&ACCENT)?),
    })
}

fn lay(noise: Noise, sea: &Ramp, sun: &Ramp) -> LitPicture {
    let page = Page::from_fn(|x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5 - CENTER) * vec2(1.0, PIXEL_ASPECT);
        let out = at.length() / TILE;
        let ring = out as i32;
        // With a whole number of tiles to a ray, all the rays come out alike.
        let tiles = ((ring as f32 + 0.5) * TAU / RAYS).round().max(0.5) * RAYS;
        let round = (atan2(at.y, at.x) / TAU + 0.5) * tiles;
        let tile = round as i32;
        let (shades, tone) = design(ring, (tile as f32 + 0.5) / tiles);
        let to_edge = |along: f32| (0.5 - (along - 0.5).abs()) * TILE;
        let edge = to_edge(out - ring as f32).min(to_edge(round - tile as f32));
        let glaze = tone + 0.08 * (noise.cell(ring, tile) - 0.5);
        let lamp = 0.5 + 0.5 * smoothstep(215.0, 70.0, at.length());
        shades.at(glaze * lamp * (0.74 + 0.26 * smoothstep(0.0, 1.0, edge)))
    });
    let colors = run_of(SEA, |t| sea.at(t)).chain(run_of(SUN, |t| sun.at(t)));
    LitPicture::new(page, &colors.collect::<Vec<_>>())
}

/// The colour of a tile, by its ring and how far round that it is, from 0 to 1.
fn design(ring: i32, round: f32) -> (Shades, f32) {
    let (out, turn) = (ring as f32, f64::from(round * RAYS));
    match ring {
        0..5 => (SUN, 0.92 - 0.045 * out),
        5 => (SUN, 0.48),
        6..16 => {
            let from_ray = (phase(turn + f64::from(0.14 * wave(out.into(), 9.0)), 1.0) - 0.5).abs();
            if from_ray < 0.47 * (16.5 - out) / 10.0 {
                (SUN, 0.86 - 0.018 * (out - 6.0) - 0.5 * from_ray)
            } else {
                (SEA, 0.27 + 0.014 * (out - 6.0))
            }
        }
        16 | 23 => (SEA, 0.76),
        // These rings hold waves that lean forward.
        17..23 => match phase(turn * 2.0 - f64::from((out - 17.0) * (out - 17.0)) * 0.022, 1.0) {
            along if along < 0.95 - 0.14 * (out - 17.0) => (SEA, 0.52 + 0.03 * (out - 17.0)),
            _ => (SEA, 0.38),
        },
        24 => (SUN, 0.6),
        _ => {
            let zigzag = out + 6.0 * (phase(turn * 2.0, 1.0) - 0.5).abs();
            (SEA, 0.36 + 0.26 * phase(zigzag.into(), 4.0))
        }
    }
}
