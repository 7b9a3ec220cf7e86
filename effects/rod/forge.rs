//! A wall of riveted plates. The torch lights it, and the rod's shadow falls on it.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw;
use mode13h::effect::Setup;
use mode13h::math::{Noise, smoothstep};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, Screen, Shades, WIDTH};

use super::torch::Flame;
use crate::shared::scenery::backdrop::{Backdrop, glow};

/// These are in pixel widths.
const PLATE: Vec2 = vec2(96.0, 60.0);
const RIVET_GAP: f32 = 16.0;
const RIVET_INSET: f32 = 6.0;
const RIVET_RADIUS: f32 = 2.6;
/// At size 1, the shadow falls this many pixels to the right and down.
const SHADOW: Vec2 = vec2(20.0, 13.0);
/// The torch lights the wall to this many world units away.
const TORCHLIGHT: f32 = 1.3;

pub struct Forge {
    wall: Option<Backdrop>,
    metal: Shades,
}

impl Forge {
    pub fn new(setup: &Setup, metal: Shades) -> Result<Self> {
        let noise = setup.noise();
        let light = |at| plates(noise, at) * (0.07 + 0.3 * glow(at, vec2(140.0, 80.0), 240.0));
        Ok(Self { wall: Backdrop::new(setup, metal.then(64), light)?, metal })
    }

    /// One past the highest index in use.
    pub fn end(&self) -> usize {
        Backdrop::color_count(&self.wall, self.metal)
    }

    pub fn draw(&self, screen: &mut Screen, flame: Option<&Flame>) {
        let Some(wall) = &self.wall else { return };
        wall.draw(screen);
        let Some(Flame { at, scale, heat, .. }) = flame else { return };
        let radii = vec2(1.0, 1.0 / PIXEL_ASPECT) * TORCHLIGHT * scale;
        // These are in 256ths, which lets a whole row be lit at once.
        let squared = |off: f32| (256.0 * off * off).min(255.0) as u8;
        let across: [u8; WIDTH] = std::array::from_fn(|x| squared((x as f32 - at.x) / radii.x));
        let (first, last, strength) =
            (wall.shades.first(), wall.shades.last(), (220.0 * heat) as u8);
        let times = |a: u8, b: u8| (u16::from(a).wrapping_mul(b.into()) >> 8) as u8;
        draw::ellipse_spans(*at, radii, |span| {
            let nearest = 255 - squared((span.y() as f32 - at.y) / radii.y);
            for (pixel, &across) in
                span.pixels(&mut screen.page).iter_mut().zip(&across[span.columns()])
            {
                let near = nearest.saturating_sub(across);
                let gain = times(times(near, near), strength);
                *pixel = pixel.saturating_add(times(pixel.wrapping_sub(first), gain)).min(last);
            }
        });
    }

    /// The shadow is the finished rod's own outline, moved aside.
    pub fn cast_shadow(&self, page: &mut Page, size: f32) {
        let Some(wall) = &self.wall else { return };
        let (fall, first) = ((SHADOW * size).as_usizevec2(), wall.shades.first());
        for y in fall.y..HEIGHT {
            let casting = page.rows()[y - fall.y];
            for (pixel, &caster) in page.rows_mut()[y][fall.x.min(WIDTH)..].iter_mut().zip(&casting)
            {
                let dimming = pixel.saturating_sub(first) / 2;
                *pixel = pixel.saturating_sub(if caster < first { dimming } else { 0 });
            }
        }
    }
}

/// How much light the wall gives back. It is about 1 where it is flat.
fn plates(noise: Noise, at: Vec2) -> f32 {
    let at = at * vec2(1.0, PIXEL_ASPECT) + vec2(32.0, 30.0);
    let course = (at.y / PLATE.y).floor();
    let at = at + Vec2::X * (course % 2.0) * PLATE.x / 2.0;
    let within = at % PLATE;
    let (lit_edge, dark_edge) = (within.min_element(), (PLATE - within).min_element());
    let bevel = 0.5 * smoothstep(2.5, 0.5, lit_edge) - 0.8 * smoothstep(3.0, 1.0, dark_edge);

    let row = if within.y < PLATE.y / 2.0 { RIVET_INSET } else { PLATE.y - RIVET_INSET - 1.0 };
    let off = vec2(within.x % RIVET_GAP - RIVET_GAP / 2.0, within.y - row) / RIVET_RADIUS;
    if off.length() < 1.0 {
        return 1.2 - 0.55 * off.element_sum();
    }
    let shadow = 0.45 * smoothstep(1.3, 0.7, (off - 0.5).length());
    let stains = noise.fractal(at / vec2(14.0, 40.0), 64, 3) - 0.5;
    let tone = 0.8 + 0.3 * noise.cell((at.x / PLATE.x) as i32, course as i32);
    tone + bevel - shadow + 0.45 * stains
}
