//! From a small bitmap font to large, smooth shapes.

use glam::{Vec2, vec2};
use mode13h::draw::Sprite;

use crate::shared::title::scale2x;

/// Coverage: how much of a pixel the ink covers once enlarged by `scale`. A blur that spreads
/// `softness` of the font's pixels irons out the last of the stairs, and the outline is where it is
/// half way.
pub fn cover(ink: &Sprite, scale: Vec2, softness: f32) -> impl Fn(Vec2) -> f32 {
    const PADDING: f32 = 8.0;
    let (mut ink, mut zoom) = (ink.clone(), 1.0);
    while zoom < scale.max_element().min(4.0) {
        (ink, zoom) = (scale2x(&ink), zoom * 2.0);
    }
    let mut soft = Field::from_fn(ink.size() + 2.0 * PADDING, |at| {
        f32::from(ink.get((at.x - PADDING) as i32, (at.y - PADDING) as i32).min(1))
    });
    let reach = (zoom * softness) as usize;
    soft.blur(reach);
    soft.blur(reach);
    let sharpness = ((2 * reach + 1) as f32 * scale.x / zoom).max(1.0);
    move |at| {
        let blurred = soft.at((at + 0.5) / scale * zoom + PADDING - 0.5);
        (0.5 + (blurred - 0.5) * sharpness).clamp(0.0, 1.0)
    }
}

/// A value for each point of a grid, and 0 beyond it.
pub struct Field {
    width: usize,
    values: Vec<f32>,
}

impl Field {
    pub fn from_fn(size: Vec2, value: impl Fn(Vec2) -> f32) -> Self {
        let [width, height] = size.as_usizevec2().to_array();
        let row = |y| (0..width).map(move |x| vec2(x as f32, y as f32));
        Self { width, values: (0..height).flat_map(row).map(value).collect() }
    }

    /// A separable box blur: averages each value with those up to `reach` away, across and then
    /// down.
    fn blur(&mut self, reach: usize) {
        for stride in [1, self.width] {
            let source = self.values.clone();
            for away in (1..=reach).map(|step| (step * stride).min(source.len())) {
                self.values.iter_mut().zip(&source[away..]).for_each(|(sum, add)| *sum += add);
                self.values[away..].iter_mut().zip(&source).for_each(|(sum, add)| *sum += add);
            }
            self.values.iter_mut().for_each(|sum| *sum /= (2 * reach + 1) as f32);
        }
    }

    /// A chamfer distance transform: turns coverage into distance from the edge, in two sweeps:
    /// a point is at most a step deeper than any neighbour.
    pub fn distance_transform(&mut self) {
        const DIAGONAL: f32 = std::f32::consts::SQRT_2;
        self.values.iter_mut().filter(|cover| **cover >= 1.0).for_each(|cover| *cover = f32::MAX);
        let width = self.width;
        let steps = [(1, 1.0), (width - 1, DIAGONAL), (width, 1.0), (width + 1, DIAGONAL)];
        for _ in 0..2 {
            for at in width + 1..self.values.len() {
                let through = steps.map(|(back, length)| self.values[at - back] + length);
                self.values[at] = through.into_iter().fold(self.values[at], f32::min);
            }
            self.values.reverse();
        }
    }

    /// Bilinear interpolation between the four grid points around `at`.
    pub fn at(&self, at: Vec2) -> f32 {
        let (whole, part) = (at.as_usizevec2(), at.fract());
        let place = whole.y * self.width + whole.x;
        let is_inside = at.min_element() >= 0.0 && whole.x + 1 < self.width;
        let cell = self.values.get(place..place + self.width + 2).filter(|_| is_inside);
        let across = |row: &[f32]| row[0] + (row[1] - row[0]) * part.x;
        cell.map_or(0.0, |top| across(top) + (across(&top[self.width..]) - across(top)) * part.y)
    }
}
