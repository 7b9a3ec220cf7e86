//! A bar as the show draws it, with a streak of light that slides along it.

use mode13h::math::{sin, smoothstep, spin};
use mode13h::vga::{CENTER, Page, WIDTH};

use super::Bar;

/// These shares of a row's light are everywhere, and only in the streak.
const EVERYWHERE: f32 = 0.72;
const IN_STREAK: f32 = 0.28;
/// The streak reaches this many pixels to each side.
const REACH: f32 = 190.0;
/// It slides this many pixels each way, there and back in this many seconds.
const SLIDE: f32 = 120.0;
const SLIDE_SECONDS: f64 = 7.0;
/// It is a radian further on in a bar that is this many rows lower.
const ROWS_PER_RADIAN: f32 = 70.0;
/// Light is counted in this many parts of a shade.
const SHADE: u16 = 256;

/// How much a streak at the middle adds to each column, in parts of a shade.
pub struct Gleam([u8; 2 * WIDTH]);

impl Gleam {
    pub fn new() -> Self {
        let light = |x: usize| smoothstep(REACH, 0.0, (x as f32 - WIDTH as f32).abs());
        Self(std::array::from_fn(|x| (f32::from(u8::MAX) * light(x)) as u8))
    }

    pub fn draw(&self, page: &mut Page, bar: &Bar, time: f64) {
        let streak = CENTER.x + SLIDE * sin(spin(time, SLIDE_SECONDS) + bar.y / ROWS_PER_RADIAN);
        let gleam = &self.0[WIDTH - streak as usize..];
        for (y, light) in bar.rows() {
            let shade = light * (bar.shades.count() - 1) as f32;
            let base = u16::from(bar.shades.first()) * SHADE
                + (shade * EVERYWHERE * f32::from(SHADE)) as u16;
            let extra = (shade * IN_STREAK) as u16;
            for (x, (pixel, &gleam)) in page.rows_mut()[y].iter_mut().zip(gleam).enumerate() {
                // Neighbours round at a quarter and at three quarters, which hides the steps.
                let dither = ((x as u16 ^ y as u16) & 1).wrapping_mul(SHADE / 2) | (SHADE / 4);
                let light = extra.wrapping_mul(gleam.into()).wrapping_add(dither);
                *pixel = (base.wrapping_add(light) / SHADE) as u8;
            }
        }
    }
}

#[test]
fn in_the_streak_it_is_the_plain_bar_but_for_rounding() {
    for angle in [0.0, 1.0, 2.5, 4.0] {
        let bar = Bar::new(angle, 0.0, CENTER.y, 2.0, super::hall::METALS[1]);
        let [mut plain, mut gleaming] = [(); 2].map(|()| Page::default());
        bar.draw(&mut plain);
        Gleam::new().draw(&mut gleaming, &bar, 0.0);
        let brightest = |page: &Page| page.rows().map(|row| row.into_iter().max().unwrap());
        let mut rows = brightest(&plain).into_iter().zip(brightest(&gleaming));
        assert!(rows.all(|(plain, gleaming)| plain.abs_diff(gleaming) <= 1), "at {angle}");
        assert_ne!(plain, Page::default());
    }
}
