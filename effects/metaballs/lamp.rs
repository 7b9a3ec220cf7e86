//! The lamp's colours: wax, its halo, and the liquid behind.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::Setup;
use mode13h::math::{Noise, smoothstep};
use mode13h::vga::{CENTER, HEIGHT, Ramp, Screen, Shades};

use super::PALETTE;
use crate::shared::scenery::{Backdrop, distance, glow};

const WAX: Shades = Shades::new(1, 56);
const LIQUID: Shades = WAX.then(48);

pub struct Lamp {
    ramp: Ramp,
    /// Over another effect there is only the wax, with no liquid, halo or pools.
    liquid: Option<Backdrop>,
}

impl Lamp {
    pub fn new(setup: &Setup) -> Result<Self> {
        let noise = setup.noise();
        let liquid = Backdrop::new(setup, LIQUID, |at| liquid(noise, at))?;
        Ok(Self { ramp: setup.get(&PALETTE)?, liquid })
    }

    pub fn color_count(&self) -> usize {
        Backdrop::color_count(&self.liquid, WAX)
    }

    /// The index outside the wax. `nearness` is 0 far from any wax, and `edge` at its rim.
    pub fn halo(&self, nearness: f32, edge: f32) -> u8 {
        let light = 0.4 * smoothstep(-0.15, 0.7, nearness) * nearness / edge;
        if self.liquid.is_some() { LIQUID.at(light) } else { 0 }
    }

    /// The pull on a row of the wax that lies along the bottom of the lamp and clings to its top.
    /// Each pool pulls as a ball would that lay just off the screen.
    pub fn pools(&self, y: f32, pull: impl Fn(f32, Vec2) -> f32) -> f32 {
        let pull = |gap: f32| pull(20.0, vec2(0.0, gap.max(0.0)));
        if self.liquid.is_some() { pull(HEIGHT as f32 + 8.0 - y) + pull(y + 22.0) } else { 0.0 }
    }

    /// Sets the colours, and puts the liquid behind the wax that has been drawn.
    pub fn light(&self, screen: &mut Screen) {
        screen.palette.ramp(WAX, &self.ramp);
        let Some(Backdrop { page, ramp, .. }) = &self.liquid else { return };
        let glow = self.ramp.at(0.4);
        screen.palette.fill(LIQUID, |t| ramp.at(0.7 * t).mix(glow, 0.8 * smoothstep(0.3, 1.0, t)));
        for (pixel, &behind) in screen.page.pixels_mut().iter_mut().zip(page.pixels()) {
            // Outside the wax is the halo's light, which adds to the scenery's.
            let added =
                if *pixel < LIQUID.first() { 0 } else { behind.saturating_sub(LIQUID.first()) };
            *pixel = pixel.saturating_add(added).min(LIQUID.last());
        }
    }
}

/// `depth` is 0 at a drop's edge and nears 1 where many overlap.
pub fn wax(depth: f32, slope: f32) -> u8 {
    let body = 0.24 + 0.56 * smoothstep(-0.1, 0.85, depth) + 0.17 * slope;
    let rim = smoothstep(0.14, 0.02, depth) * (0.16 + 0.3 * (-slope).max(0.0));
    let shine = smoothstep(0.3, 0.6, slope) * smoothstep(0.24, 0.46, depth);
    // The outermost pixel is darker, which smooths the edge.
    WAX.at((body + rim + 0.4 * shine) * (0.6 + 0.4 * smoothstep(0.0, 0.03, depth)))
}

/// Shafts of light from below, and bubbles that are out of focus.
fn liquid(noise: Noise, at: Vec2) -> f32 {
    let lamp = vec2(CENTER.x, 300.0);
    let shafts = noise.smooth(vec2(13.0 * (at.x - lamp.x) / (lamp.y - at.y), 0.0), 64);
    let bubbles = |side: f32| {
        let cell = (at / side).floor();
        let random = |which: i32| noise.cell(cell.x as i32 + 100 * which, cell.y as i32);
        let center = (cell + 0.3 + 0.4 * vec2(random(1), random(2))) * side;
        let out = distance(at, center) / (side * (0.1 + 0.19 * random(3)));
        smoothstep(1.0, 0.85, out) * (0.4 + 0.6 * out * out) * random(4)
    };
    0.09 + glow(at, lamp, 430.0) * (0.26 + 0.36 * shafts) + 0.15 * bubbles(47.0)
}
