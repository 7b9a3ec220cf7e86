//! What is added to the heat to finish the picture: its colours, the title and the sparks.

use anyhow::Result;
use glam::{USizeVec2, Vec2, vec2};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{Noise, phase, sin};
use mode13h::vga::{CENTER, HEIGHT, Page, Ramp, Screen, WIDTH};

use super::lesson::{STAGE, Stage};
use super::{HEAT, LETTERING, PALETTE, WIND};
use crate::shared::options::{FONT, TITLE};
use crate::shared::title;

/// Stacked on another effect, the fire shows no shade below this, so it has no dark fringe.
const FAINTEST: u8 = 12;

pub struct Overlay {
    pub title: BurningTitle,
    ramp: Ramp,
    faintest: u8,
    sparks: Option<Noise>,
    wind: Dial,
}

impl Overlay {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            title: BurningTitle::new(setup)?,
            ramp: setup.get(&PALETTE)?,
            faintest: if setup.is_bottom() { 0 } else { FAINTEST },
            sparks: (setup.get(&STAGE)? == Stage::Whole).then(|| setup.noise()),
            wind: setup.dial(&WIND)?,
        })
    }

    /// Gives the palette index of a shade, which is the shade itself unless it is see-through.
    #[inline]
    pub fn index(&self, shade: u8) -> u8 {
        if shade < self.faintest { 0 } else { shade }
    }

    pub fn finish(&self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.ramp(HEAT, &self.ramp);
        self.title.draw(page);
        if let Some(noise) = self.sparks {
            draw_sparks(page, noise, self.wind.at(clock), clock.seconds());
        }
    }
}

const TITLE_CENTER: Vec2 = vec2(160.0, 84.0);
const TITLE_ROOM: Vec2 = vec2(288.0, 84.0);

/// A letter's top two rows burn, but only if no ink lies this many rows above them.
const OPEN_AIR: std::ops::Range<i32> = 2..14;

/// The title that stands in the fire.
pub struct BurningTitle {
    letters: Sprite,
    center: Vec2,
    /// These cells, along the tops of the letters, feed the fire.
    pub emitters: Vec<USizeVec2>,
}

impl BurningTitle {
    pub fn new(setup: &Setup) -> Result<Self> {
        let title = if setup.get(&LETTERING)? { setup.get(&TITLE)? } else { "".into() };
        let in_view = setup.view() / (2.0 * CENTER);
        let center = CENTER + (TITLE_CENTER - CENTER) * in_view;
        let shape = title::silhouette(&*setup.get(&FONT)?, &title, TITLE_ROOM * in_view);
        Ok(Self {
            letters: hot_letters(&shape, setup.noise()),
            center,
            emitters: emitters(&shape, center),
        })
    }

    pub fn draw(&self, page: &mut Page) {
        draw::sprite(page, &self.letters, corner_of(&self.letters, self.center), Blit::MASKED);
    }
}

fn corner_of(title: &Sprite, center: Vec2) -> Vec2 {
    (center - title.size() / 2.0).round()
}

/// The screen cells of the letters' top two rows.
fn emitters(shape: &Sprite, center: Vec2) -> Vec<USizeVec2> {
    let corner = corner_of(shape, center).as_usizevec2();
    let cells = (0..shape.height()).flat_map(|y| (0..shape.width()).map(move |x| (x, y)));
    // Only the outer tops burn: flames inside the letters would fill them in.
    let is_emitter = |&(x, y): &(usize, usize)| {
        let ink = |up: i32| shape.get(x as i32, y as i32 - up) != 0;
        ink(0) && !OPEN_AIR.into_iter().any(ink)
    };
    cells.filter(is_emitter).map(|(x, y)| corner + USizeVec2::new(x, y)).collect()
}

/// Letters of hot iron: white at the top, red below, with a dark rim against the flames.
fn hot_letters(shape: &Sprite, noise: Noise) -> Sprite {
    Sprite::from_fn(shape.width() + 4, shape.height() + 4, |x, y| {
        let ink = |dx: i32, dy: i32| shape.get(x as i32 - 2 + dx, y as i32 - 2 + dy) != 0;
        let down = y as f32 / shape.height().max(1) as f32;
        let scale = noise.fractal(vec2(x as f32, y as f32) / 5.0, 256, 2) - 0.5;
        if !ink(0, 0) {
            u8::from((0..20).any(|near| ink(near % 5 - 2, near / 5 - 2))) * HEAT.at(0.07)
        } else if !ink(0, -1) || !ink(-1, 0) {
            HEAT.at(1.05 - 0.25 * down)
        } else if !ink(0, 1) || !ink(1, 0) {
            HEAT.at(0.36)
        } else {
            HEAT.dithered(0.95 - 0.45 * down + 0.2 * scale, x, y)
        }
    })
}

const SPARKS: i32 = 48;
/// A spark lives for this many seconds, or up to twice as many.
const LIFE: f64 = 2.0;
/// It starts at this row, a little hotter than white, and rises by the screen's height.
const HEARTH: f32 = 190.0;
const FIRST_HEAT: f32 = 1.15;
/// By the end it flutters this many pixels each way, after this many radians of a sine.
const FLUTTER: f32 = 14.0;
const FLUTTER_RADIANS: f32 = 7.0;
/// A full wind carries it this many pixels.
const CARRY: f32 = 70.0;
/// These seconds and radians are spread among the sparks, so that none keep step.
const STAGGER: (f64, f32) = (9.0, 40.0);

/// Stateless particles: each spark rises, cools and starts again, all as a function of the time.
fn draw_sparks(page: &mut Page, noise: Noise, wind: f32, time: f64) {
    for spark in 0..SPARKS {
        let [across, pace, start] = [0, 1, 2].map(|which| noise.cell(spark, which));
        let life = phase(time + f64::from(start) * STAGGER.0, LIFE + LIFE * f64::from(pace));
        let sway = sin(life * FLUTTER_RADIANS + start * STAGGER.1) * FLUTTER + wind * CARRY;
        let (x, y) = (across * WIDTH as f32 + sway * life, HEARTH - life * HEIGHT as f32);
        if let Some(pixel) = page.get_mut(x as i32, y as i32) {
            *pixel = (*pixel).max(HEAT.at(FIRST_HEAT - life));
        }
    }
}
