//! Colour mapping: turns heights into lit contour bands, which look like wet paint.

use anyhow::Result;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{cos, sin, smoothstep};
use mode13h::vga::{Palette, Ramp, Shades};

use super::PALETTE;
use super::lesson::Stage;
use crate::shared::options::{ACCENT, LIGHT};
use crate::shared::relief::Relief;

const WIDE: Shades = Shades::new(1, 48);
pub const NARROW: Shades = WIDE.then(32);
/// The share of the heights that the wide band takes.
const SPLIT: f32 = 0.6;
/// A slope of this much height to a unit gets the most light. Less makes the paint look thicker.
pub const STEEPEST: f32 = 0.75;
/// The colours rest at the first share of their ramps, and gain the second on every other beat.
const SWELL: (f32, f32) = (0.95, 0.05);

/// These are places on a ramp: a valley's, and how much higher each band's crest is.
const VALLEY: f32 = 0.06;
const WIDE_CREST: f32 = 0.68;
const NARROW_CREST: f32 = 0.56;
/// A ridge is these shares of a sine and of its square, which narrows the crest.
const PROFILE: (f32, f32) = (0.45, 0.55);
/// A flank that faces the light gains this much, and a gloss near the crest this much more.
const FLANK: f32 = 0.24;
const GLOSS: f32 = 0.26;
/// The gloss comes in between these slopes, and between these heights of the ridge.
const GLOSSY_SLOPES: (f32, f32) = (0.15, 0.4);
const GLOSSY_HEIGHTS: (f32, f32) = (0.6, 0.95);

pub fn surface<const CELL: usize>(stage: Stage) -> Relief<CELL> {
    match stage {
        Stage::Wave | Stage::EggBox => Relief::new(|height, _| WIDE.at(height)),
        Stage::Whole => Relief::new(band),
        _ => Relief::new(|height, _| band(height, 0.0)),
    }
}

/// Heights fall into two ridges, each of one hue, which meet in dark valleys and so never clash.
fn band(height: f32, slope: f32) -> u8 {
    let (shades, across, peak) = if height < SPLIT {
        (WIDE, height / SPLIT, WIDE_CREST)
    } else {
        (NARROW, (height - SPLIT) / (1.0 - SPLIT), NARROW_CREST)
    };
    let angle = across * std::f32::consts::PI;
    let ridge = sin(angle);
    // A ridge's two flanks lean opposite ways.
    let facing = slope * cos(angle);
    let gloss = smoothstep(GLOSSY_SLOPES.0, GLOSSY_SLOPES.1, facing)
        * smoothstep(GLOSSY_HEIGHTS.0, GLOSSY_HEIGHTS.1, ridge);
    let paint = peak * (PROFILE.0 + PROFILE.1 * ridge) + FLANK * facing;
    shades.at(VALLEY + ridge * paint + GLOSS * gloss)
}

pub struct Colors {
    wide: Ramp,
    narrow: Ramp,
    light: Dial,
}

impl Colors {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (wide, narrow) = (setup.get(&PALETTE)?, setup.get(&ACCENT)?);
        Ok(Self { wide, narrow, light: setup.dial(&LIGHT)? })
    }

    pub fn set_colors(&self, palette: &mut Palette, clock: &Clock) {
        let swell = SWELL.0 + SWELL.1 * clock.pulse(2.0);
        // Half of the dimming is a step down the ramp, as a dimmed orange would be brown.
        let dim = self.light.at(clock).sqrt();
        palette.fill(WIDE, |t| self.wide.at(t * swell * dim).scaled(dim));
        palette.fill(NARROW, |t| self.narrow.at(t * swell * dim).scaled(dim));
    }
}
