//! Moves, stretches and turns a finished picture, as far as its effect hasn't done so itself.

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};
use mode13h_core::draw::{self, Blit, Sprite};
use mode13h_core::math::{cos, sin};
use mode13h_core::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, WIDTH};

use super::lifespan::Gesture;
use crate::effect::option::sealed::Declared;
use crate::effect::option::{ANGLE, Number, SIZE, X, Y};
use crate::effect::{Clock, Definition, Dial, Setup};

const SCREEN: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

pub struct Placement {
    x: Gap,
    y: Gap,
    size: Gap,
    angle: Gap,
    /// An effect that knows nothing of its size is stretched about the middle of the screen.
    knows_its_size: bool,
    /// It is made when it is first needed, which for most layers is never.
    picture: Option<Sprite>,
}

/// The difference between what an option asks for and what the effect has drawn.
struct Gap {
    /// There is no dial if the effect means something else by the option's name.
    dial: Option<Dial>,
    /// The effect always draws with this value, unless it follows the dial.
    fixed: Option<f32>,
    neutral: f32,
}

impl Gap {
    fn new(option: &Number, neutral: f32, effect: &Definition, setup: &Setup) -> Result<Self> {
        let name = option.name();
        let means_the_same = name != ANGLE.name() || effect.leaves_to_direction(name);
        let dial = setup.dial(option).ok().filter(|_| means_the_same);
        let fixed = match dial {
            Some(_) if effect.follows(name) => None,
            Some(_) if effect.handles(name) => Some(setup.values.at_rest(name)?),
            _ => Some(neutral),
        };
        Ok(Self { dial, fixed, neutral })
    }

    /// What has been drawn, and what is wanted.
    fn at(&self, clock: &Clock) -> (f32, f32) {
        let wanted = self.dial.map_or(self.neutral, |dial| dial.at(clock));
        (self.fixed.unwrap_or(wanted), wanted)
    }
}

impl Placement {
    pub fn new(effect: &Definition, setup: &Setup) -> Result<Self> {
        Ok(Self {
            x: Gap::new(&X, CENTER.x, effect, setup)?,
            y: Gap::new(&Y, CENTER.y, effect, setup)?,
            size: Gap::new(&SIZE, 1.0, effect, setup)?,
            angle: Gap::new(&ANGLE, 0.0, effect, setup)?,
            knows_its_size: effect.handles(SIZE.name()),
            picture: None,
        })
    }

    pub fn apply(&mut self, page: &mut Page, clock: &Clock, gesture: Gesture) {
        let [x, y, (drawn_size, size), (drawn_angle, angle)] =
            [&self.x, &self.y, &self.size, &self.angle].map(|gap| gap.at(clock));
        let stretch = if size == drawn_size { 1.0 } else { size / drawn_size };
        let drawn = vec2(x.0, y.0);
        let pivot = if self.knows_its_size { drawn } else { CENTER };
        let moved = |(drawn, wanted): (f32, f32), pivot: f32| {
            if wanted == drawn { pivot } else { wanted + (pivot - drawn) }
        };
        let mut top_left = vec2(moved(x, pivot.x), moved(y, pivot.y)) - pivot * stretch;

        // It zooms and turns about its own centre, wherever that has got to.
        let center = top_left + drawn * stretch;
        let extent = SCREEN * stretch * gesture.zoom;
        top_left += (center - top_left) * (1.0 - gesture.zoom);
        let to_edge =
            Vec2::select(gesture.slide.cmplt(Vec2::ZERO), top_left + extent, SCREEN - top_left);
        let slide = gesture.slide * to_edge.max(Vec2::ZERO);
        let turn = angle - drawn_angle;
        if top_left + slide == Vec2::ZERO && extent == SCREEN && turn == 0.0 {
            return;
        }

        if extent.min_element() < 1.0 {
            return page.clear(0);
        }

        let picture = self.picture.get_or_insert_with(|| Sprite::from_fn(WIDTH, HEIGHT, |_, _| 0));
        picture.grab(page, Vec2::ZERO);
        if turn == 0.0 {
            page.clear(0);
            draw::stretched_sprite(page, picture, top_left + slide, extent, Blit::OPAQUE);
        } else {
            let to_picture = Affine2::from_scale(SCREEN / extent)
                * Affine2::from_translation(center - top_left)
                * turning(-turn)
                * Affine2::from_translation(-center - slide);
            resample(page, picture, to_picture);
        }
    }
}

/// A clockwise turn that keeps a circle round on the 4:3 screen.
fn turning(degrees: f32) -> Affine2 {
    let (sin, cos) = (sin(degrees.to_radians()), cos(degrees.to_radians()));
    Affine2::from_cols(vec2(cos, sin / PIXEL_ASPECT), vec2(-sin * PIXEL_ASPECT, cos), Vec2::ZERO)
}

/// Gives each pixel the index that lies under its middle, or 0 if that is outside the picture.
fn resample(page: &mut Page, picture: &Sprite, to_picture: Affine2) {
    const FRACTION_BITS: u32 = 16;
    let fixed = |at: Vec2| (at * (1 << FRACTION_BITS) as f32).as_ivec2().as_i64vec2();
    let step = fixed(to_picture.matrix2.x_axis);
    for (y, row) in page.rows_mut().iter_mut().enumerate() {
        let mut at = fixed(to_picture.transform_point2(vec2(0.5, y as f32 + 0.5)));
        for pixel in row {
            *pixel = picture.get((at.x >> FRACTION_BITS) as i32, (at.y >> FRACTION_BITS) as i32);
            at += step;
        }
    }
}
