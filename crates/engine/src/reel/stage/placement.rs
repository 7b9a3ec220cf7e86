//! Moves, stretches and turns a finished picture, as far as its effect hasn't done so itself.

use glam::{Affine2, Vec2, vec2};
use mode13h_core::draw::{self, Blit, Sprite};
use mode13h_core::math::{cos, sin};
use mode13h_core::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, WIDTH};

use super::running::Pose;
use crate::effect::option::sealed::Declared;
use crate::effect::option::{ANGLE, Number, SIZE, X, Y};
use crate::effect::{Clock, Definition, Dial, Setup};

const SCREEN: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

pub struct Placement {
    x: Parameter,
    y: Parameter,
    size: Parameter,
    angle: Parameter,
    /// It is made when it is first needed, which for most layers is never.
    picture: Option<Sprite>,
}

/// One of the options that place a layer.
struct Parameter {
    /// Without one, it is always the `constant`.
    dial: Option<Dial>,
    constant: f32,
    /// What the effect draws with, unless it lists the option and so obeys it itself.
    neutral: Option<f32>,
}

impl Parameter {
    fn new(option: &Number, neutral: f32, effect: &Definition, setup: &Setup) -> Self {
        Self {
            dial: setup.dial(option).ok(),
            constant: setup.get(option).unwrap_or(neutral),
            neutral: (!effect.handles(option.name())).then_some(neutral),
        }
    }

    /// What has been drawn, and what is wanted.
    fn at(&self, clock: &Clock) -> (f32, f32) {
        let wanted = self.dial.map_or(self.constant, |dial| dial.at(clock));
        (self.neutral.unwrap_or(wanted), wanted)
    }
}

impl Placement {
    pub fn new(effect: &Definition, setup: &Setup) -> Self {
        Self {
            x: Parameter::new(&X, CENTER.x, effect, setup),
            y: Parameter::new(&Y, CENTER.y, effect, setup),
            size: Parameter::new(&SIZE, 1.0, effect, setup),
            angle: Parameter::new(&ANGLE, 0.0, effect, setup),
            picture: None,
        }
    }

    pub fn apply(&mut self, page: &mut Page, clock: &Clock, pose: Pose) {
        let [x, y, (drawn_size, size), (drawn_angle, angle)] =
            [&self.x, &self.y, &self.size, &self.angle].map(|it| it.at(clock));
        let stretch = if size == drawn_size { 1.0 } else { size / drawn_size };
        let drawn = vec2(x.0, y.0);
        // An effect that knows nothing of its size is stretched about the middle of the screen.
        let pivot = if self.size.neutral.is_none() { drawn } else { CENTER };
        let moved = |(drawn, wanted): (f32, f32), pivot: f32| {
            if wanted == drawn { pivot } else { wanted + (pivot - drawn) }
        };
        let mut top_left = vec2(moved(x, pivot.x), moved(y, pivot.y)) - pivot * stretch;

        // It zooms and turns about its own centre, wherever that has got to.
        let center = top_left + drawn * stretch;
        let extent = SCREEN * stretch * pose.zoom;
        top_left += (center - top_left) * (1.0 - pose.zoom);
        let to_edge =
            Vec2::select(pose.slide.cmplt(Vec2::ZERO), top_left + extent, SCREEN - top_left);
        let slide = pose.slide * to_edge.max(Vec2::ZERO);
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
