//! A framed pane of dark glass that fits itself to each page, over knotwork that drifts by.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Span};
use mode13h::effect::Setup;
use mode13h::math::{Noise, ease, phase, smoothstep};
use mode13h::vga::{HEIGHT, Page, Ramp, Screen, Shades, WIDTH};

use super::desk::{FACE, inks};
use super::options::PALETTE;
use super::reveal::{Reveal, Showing};
use crate::shared::options::SCENERY;
use crate::shared::scenery::backdrop::glow;

const FRAME: Shades = FACE.then(16);
pub const CLOTH: Shades = FRAME.then(64);

/// The knotwork has this many cells across and down, and drifts by a screen in so many seconds.
const CELLS: Vec2 = vec2(8.0, 6.0);
const DRIFT_SECONDS: [f64; 2] = [WIDTH as f64 / 17.5, HEIGHT as f64 / 17.5];
/// A cord reaches this share of a cell to each side.
const CORD: f32 = 0.19;
/// The glass reaches this many pixels beyond the letters, and its shadow falls this far.
const PADDING: Vec2 = vec2(13.0, 9.0);
const SHADOW: Vec2 = vec2(9.0, 8.0);
/// The frame's shades, from the glass outward, on the sides that face the light.
const MOULDING: [f32; 5] = [0.15, 0.5, 0.95, 0.7, 0.3];
/// The pane starts to fit the next page this many seconds before it comes.
const REFIT: f32 = 0.35;

pub struct Panel {
    /// Both of these hold a light from 0 to 255. The knots drift, and the lamp stays.
    knots: Page,
    lamp: Page,
    cloth: Ramp,
    frame: Ramp,
}

impl Panel {
    /// There is none if the writer is stacked on another effect.
    pub fn new(setup: &Setup) -> Result<Option<Self>> {
        if !setup.is_bottom() {
            return Ok(None);
        }
        let paint = |light: &dyn Fn(Vec2) -> f32| {
            Page::from_fn(|x, y| (255.0 * light(vec2(x as f32, y as f32))) as u8)
        };
        Ok(Some(Self {
            knots: paint(&|at| knotwork(setup.noise(), at)),
            lamp: paint(&|at| 0.36 + 0.62 * glow(at, vec2(120.0, 60.0), 270.0)),
            cloth: setup.get(&SCENERY)?,
            frame: inks(setup.get(&PALETTE)?),
        }))
    }

    /// `bounds` are those of this page, and of the next.
    pub fn draw(
        &self,
        screen: &mut Screen,
        bounds: [[Vec2; 2]; 2],
        showing: Showing,
        seconds: f64,
    ) {
        screen.palette.ramp(CLOTH, &self.cloth);
        screen.palette.ramp(FRAME, &self.frame);
        let (page, is_still) = (&mut screen.page, showing.reveal == Reveal::None);
        self.draw_knots(page, if is_still { 0.0 } else { seconds });
        let fitted =
            if is_still { 0.0 } else { ease(1.0 - showing.left / REFIT.min(showing.span)) };
        let [first, last] = [0, 1].map(|end| bounds[0][end].lerp(bounds[1][end], fitted).round());
        if first != last {
            draw_pane(page, first - PADDING, last + PADDING);
        }
    }

    fn draw_knots(&self, page: &mut Page, seconds: f64) {
        let across = (phase(seconds, DRIFT_SECONDS[0]) * WIDTH as f32) as usize % WIDTH;
        let down = (phase(seconds, DRIFT_SECONDS[1]) * HEIGHT as f32) as usize;
        for (y, (row, lamp)) in page.rows_mut().iter_mut().zip(self.lamp.rows()).enumerate() {
            *row = self.knots.rows()[(y + down) % HEIGHT];
            row.rotate_left(across);
            for (pixel, &lamp) in row.iter_mut().zip(lamp) {
                let light = u16::from(*pixel).wrapping_mul(lamp.into());
                *pixel =
                    CLOTH.first().wrapping_add((light / (65_536 / CLOTH.count()) as u16) as u8);
            }
        }
    }
}

fn draw_pane(page: &mut Page, first: Vec2, last: Vec2) {
    let mut dim = |first: Vec2, last: Vec2, darkest: u8| {
        let (first, last) = (first.as_ivec2(), last.as_ivec2());
        let rows = first.y.max(0)..last.y.min(HEIGHT as i32);
        for span in rows.filter_map(|y| Span::clipped(y, first.x..last.x)) {
            for pixel in span.pixels(page) {
                *pixel = darkest.wrapping_add(pixel.wrapping_sub(CLOTH.first()) / 3);
            }
        }
    };
    let rim = MOULDING.len() as f32;
    dim(first, last + rim + SHADOW, CLOTH.first());
    dim(first, last, CLOTH.nth(9));
    for (out, light) in (1..).zip(MOULDING) {
        let (first, last) = (first - out as f32, last + out as f32 - 1.0);
        let (top_right, bottom_left) = (first.with_x(last.x), first.with_y(last.y));
        let [lit, half, dull] = [1.0, 0.8, 0.55].map(|share| FRAME.at(light * share));
        for corner in [top_right, bottom_left] {
            draw::shaded_line(page, first, corner, (lit, half));
            draw::shaded_line(page, corner, last, (half, dull));
        }
    }
    // A stud covers each corner.
    let (first, last) = (first - rim / 2.0 - 0.5, last + rim / 2.0 - 0.5);
    for corner in [first, last, first.with_x(last.x), first.with_y(last.y)] {
        for (radius, light) in [(8.0, 0.1), (7.0, 0.4), (5.5, 0.6), (3.8, 0.8), (1.8, 1.0)] {
            let at = corner - (7.0 - radius) * 0.35;
            draw::fill_ellipse(page, at, vec2(radius, radius * 0.85), FRAME.at(light));
        }
    }
}

/// Each cell holds two cords, which bend round opposite corners or cross. Any two cells join up.
fn knotwork(noise: Noise, at: Vec2) -> f32 {
    let at = at / vec2(WIDTH as f32, HEIGHT as f32) * CELLS;
    let (within, luck) = (at.fract() - 0.5, noise.cell(at.x as i32, at.y as i32));
    let round = |corner: Vec2| (within - corner) - (within - corner).normalize_or_zero() * 0.5;
    // These lead from the middle of each cord to this point. The second cord lies on top.
    let cords = match luck {
        ..0.3 => [round(vec2(0.5, 0.5)), round(vec2(-0.5, -0.5))],
        ..0.6 => [round(vec2(0.5, -0.5)), round(vec2(-0.5, 0.5))],
        ..0.8 => [within.with_x(0.0), within.with_y(0.0)],
        _ => [within.with_y(0.0), within.with_x(0.0)],
    };
    cords.into_iter().fold(0.2, |beneath, off| {
        let off = off / CORD;
        if off.length() >= 1.0 {
            return beneath * (0.3 + 0.7 * smoothstep(0.9, 2.0, off.length()));
        }
        let lit =
            off.extend((1.0 - off.length_squared()).sqrt()).dot(glam::vec3(-0.45, -0.55, 0.7));
        0.2 + 0.45 * lit.max(0.0) + 0.3 * smoothstep(0.85, 1.0, lit)
    })
}
