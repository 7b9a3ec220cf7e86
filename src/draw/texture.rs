//! Pictures that wrap around, and their ever smaller copies for the distance.

use std::f32::consts::SQRT_2;

use glam::{Affine2, Vec2};

use super::table::Matcher;
use super::{Span, Sprite};
use crate::vga::{Color, Page, Shades};

/// A picture of any size for [triangles](super::triangle). Its coordinates run from (0, 0) at the
/// top left to (1, 1) at the bottom right, and it repeats beyond them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// The picture, then any mipmaps. None is empty.
    levels: Vec<Sprite>,
}

impl Texture {
    /// A texture with no mipmaps. Sides that are powers of two draw fastest.
    pub fn new(picture: Sprite) -> Self {
        let is_empty = picture.pixels().is_empty();
        Self { levels: vec![if is_empty { Sprite::from_pixels(1, vec![0]) } else { picture }] }
    }

    /// Adds mipmaps, which keep it from sparkling when it is far away. `colors` says what each
    /// index looks like, so that they can be averaged.
    #[must_use]
    pub fn with_mipmaps(self, colors: &[Color]) -> Self {
        self.halved_down(colors, 0)
    }

    /// Like [`with_mipmaps`](Self::with_mipmaps), where index 0 is a mask and not a colour.
    #[must_use]
    pub fn with_masked_mipmaps(self, colors: &[Color]) -> Self {
        self.halved_down(colors, 1)
    }

    fn halved_down(mut self, colors: &[Color], first_color: u8) -> Self {
        let mut matcher = Matcher::new(colors, Shades::new(first_color, 256));
        self.levels.truncate(1);
        while let Some(last) = self.levels.last().filter(|last| last.pixels().len() > 1) {
            let (width, height) = (last.width(), last.height());
            let half = Sprite::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
                let (mut sum, mut count) = ([0u8; 3], 0);
                for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                    let texel = last.pixels()[(2 * y + dy) % height * width + (2 * x + dx) % width];
                    if let Some(color) = colors.get(usize::from(texel))
                        && texel >= first_color
                    {
                        sum = [0, 1, 2].map(|channel| sum[channel] + color.levels()[channel]);
                        count += 1;
                    }
                }
                if count < 2 {
                    return 0;
                }
                let [red, green, blue] = sum.map(|sum| (sum + count / 2) / count);
                matcher.nearest(Color::new(red, green, blue))
            });
            self.levels.push(half);
        }
        self
    }

    /// The picture, then any mipmaps, each half as wide and as tall as the last.
    pub fn levels(&self) -> &[Sprite] {
        &self.levels
    }

    #[inline]
    pub(super) fn full_size(&self) -> &Sprite {
        &self.levels[0]
    }

    /// The copy to use where one pixel to the right, and one down, move this far over the texture.
    #[inline]
    pub(super) fn level(&self, steps: impl FnOnce() -> [Vec2; 2]) -> &Sprite {
        if self.levels.len() == 1 {
            return self.full_size();
        }
        let [across, down] = steps().map(|step| (step * self.full_size().size()).length_squared());
        // A float's exponent is its logarithm, and half of that is the logarithm of its root.
        let level = (across.max(down).to_bits() >> 23).saturating_sub(127) / 2;
        &self.levels[(level as usize).min(self.levels.len() - 1)]
    }
}

/// Fills a span from a texture, starting at `from` and moving by `step` with each pixel.
pub fn textured_span(page: &mut Page, span: Span, texture: &Texture, from: Vec2, step: Vec2) {
    let level = texture.level(|| [step, step]);
    let pack = |uv: Vec2| Place::new(fraction(uv.x.into()), fraction(uv.y.into()));
    let (mut place, step) = (pack(from), pack(step));
    let pixels = span.pixels(page);
    match Shifted::new(level) {
        Some(level) => pixels.fill_with(|| level.texel(place.advance(step))),
        None => pixels.fill_with(|| scaled_texel(level, place.advance(step))),
    }
}

/// Fills the page from a texture: the pixel at `at` shows `mapping.transform_point2(at)`.
/// With [mipmaps](Texture::with_mipmaps), it reads the one whose texels are nearest a pixel's size.
pub fn textured_page(page: &mut Page, texture: &Texture, mapping: Affine2) {
    if !mapping.is_finite() {
        return;
    }
    let level = texture.level(|| [mapping.x_axis * SQRT_2, mapping.y_axis * SQRT_2]);
    let pack = |uv: Vec2| Place::new(fraction(uv.x.into()), fraction(uv.y.into()));
    let [across, down, mut start] = [mapping.x_axis, mapping.y_axis, mapping.translation].map(pack);
    for row in page.rows_mut() {
        let mut place = start.advance(down);
        match Shifted::new(level) {
            Some(level) => row.fill_with(|| level.texel(place.advance(across))),
            None => row.fill_with(|| scaled_texel(level, place.advance(across))),
        }
    }
}

/// The fraction of a number in 32 bits, so that overflowing is wrapping around.
#[inline]
pub(super) fn fraction(number: f64) -> u32 {
    (number * (1u64 << 32) as f64) as i64 as u32
}

/// A place on a texture: two [fractions](fraction) in one number, so that one addition moves both.
#[derive(Clone, Copy)]
pub(super) struct Place(u64);

impl Place {
    #[inline]
    pub fn new(u: u32, v: u32) -> Self {
        Self(u64::from(v) << 32 | u64::from(u))
    }

    /// Moves on, and returns where it was. A carry from u nudges v by far less than a texel.
    #[inline]
    pub fn advance(&mut self, step: Self) -> Self {
        std::mem::replace(self, Self(self.0.wrapping_add(step.0)))
    }
}

/// Reads a picture of any size.
#[inline]
pub(super) fn scaled_texel(level: &Sprite, place: Place) -> u8 {
    let x = (u64::from(place.0 as u32) * level.width() as u64) >> 32;
    let y = ((place.0 >> 32) * level.height() as u64) >> 32;
    level.pixels()[y as usize * level.width() + x as usize]
}

/// Reads a picture whose sides are powers of two: a texel's number is the top bits of v, then the
/// top bits of u, and one multiplication brings them together.
#[derive(Clone, Copy)]
pub(super) struct Shifted<'a> {
    texels: &'a [u8],
    top_bits: u64,
    gather: u64,
    shift: u32,
}

impl<'a> Shifted<'a> {
    #[inline]
    pub fn new(level: &'a Sprite) -> Option<Self> {
        let fits = |side: usize| side.is_power_of_two() && (2..=1 << 15).contains(&side);
        (fits(level.width()) && fits(level.height())).then(|| {
            let [u_bits, v_bits] = [level.width(), level.height()].map(usize::trailing_zeros);
            Self {
                texels: level.pixels(),
                top_bits: Place::new(!(u32::MAX >> u_bits), !(u32::MAX >> v_bits)).0,
                gather: 1 + (1 << (32 - v_bits)),
                shift: 64 - u_bits - v_bits,
            }
        })
    }

    #[inline]
    pub fn texel(self, place: Place) -> u8 {
        self.texels[((place.0 & self.top_bits).wrapping_mul(self.gather) >> self.shift) as usize]
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, vec2};

    use super::super::testing::*;
    use super::*;

    fn span(y: i32) -> Span {
        Span::clipped(y, 0..8).unwrap()
    }

    #[test]
    fn textures_of_any_size_repeat_both_ways() {
        let art = "
            23#23#23
            76547654";
        let texture = |art| Texture::new(Sprite::from_art(art, ".1234567"));
        assert_draws(art, |page| {
            textured_span(page, span(0), &texture("123"), vec2(0.5, 0.0), Vec2::X / 3.0);
            textured_span(page, span(1), &texture(".... 4567"), Vec2::splat(-0.1), Vec2::X / -4.0);
            textured_span(page, span(2), &texture(""), Vec2::NAN, Vec2::INFINITY);
        });
    }

    #[test]
    fn a_page_shows_what_its_mapping_points_at() {
        for (width, height) in [(256, 256), (37, 50), (1, 1), (512, 300)] {
            let picture = Sprite::from_fn(width, height, |x, y| (x * 7 + y * 13) as u8);
            let mapping = Affine2::from_cols_array(&[0.0031, -0.0017, 0.0023, 0.0041, -3.3, 0.6]);
            let page = drawn(|page| textured_page(page, &Texture::new(picture.clone()), mapping));
            let expected = Page::from_fn(|x, y| {
                let uv = mapping.as_daffine2().transform_point2(DVec2::new(x as f64, y as f64));
                let at = uv.rem_euclid(DVec2::ONE) * picture.size().as_dvec2();
                picture.get(at.x as i32, at.y as i32)
            });
            let wrong = page.pixels().iter().zip(expected.pixels()).filter(|(a, b)| a != b).count();
            assert!(wrong < 320, "{wrong} pixels differ at {width}x{height}");
        }
    }

    #[test]
    fn a_far_page_is_steady_and_a_wild_one_is_not_drawn() {
        let colors = [Color::BLACK, Color::WHITE, Color::new(31, 31, 31)];
        let checks = Texture::new(Sprite::from_fn(8, 8, |x, y| ((x + y) % 2) as u8));
        let checks = checks.with_mipmaps(&colors);
        let at_scale = |texels: f32| {
            drawn(|page| {
                textured_page(page, &checks, Affine2::from_scale(Vec2::splat(texels / 8.0)))
            })
        };
        assert_eq!(at_scale(1.0), Page::from_fn(|x, y| ((x + y) % 2) as u8));
        assert_eq!(at_scale(1.5), Page::from_fn(|_, _| 2));
        assert_eq!(at_scale(1e30), Page::from_fn(|_, _| 2));
        assert_eq!(at_scale(f32::NAN), Page::default());
    }

    #[test]
    fn far_checks_become_grey_and_masks_stay_clear() {
        let colors = [Color::BLACK, Color::WHITE, Color::new(31, 31, 31)];
        let checks = Texture::new(Sprite::from_fn(8, 8, |x, y| ((x + y) % 2) as u8));
        let half = Texture::new(Sprite::from_fn(8, 8, |x, _| u8::from(x > 2)));
        let (checks, half) = (checks.with_mipmaps(&colors), half.with_masked_mipmaps(&colors));
        let art = "
            .#.#.#.#
            22222222
            .###.###";
        assert_draws(art, |page| {
            textured_span(page, span(0), &checks, Vec2::ZERO, Vec2::X / 8.0);
            textured_span(page, span(1), &checks, Vec2::ZERO, Vec2::X / 4.0);
            textured_span(page, span(2), &half, Vec2::ZERO, Vec2::X / 4.0);
        });
    }
}
