//! A frame as the window shows it, for outputs that aren't tied to a palette.

use std::ops::Range;

use mode13h_core::vga::{Color, Palette, Screen};

use super::canvas::Canvas;
use super::crt::Crt;
use super::damage::Damage;
use super::scaler::{AlignedPixels, Scaler};
use super::surround::Surround;

pub struct TrueColor {
    scaler: Scaler,
    crt: Option<Crt>,
    /// For a see-through canvas, a white silhouette of the frame, and the same enlarged.
    matte: Option<Box<(Screen, AlignedPixels)>>,
    /// The frame that was last painted.
    painted: Option<Box<Screen>>,
    /// They stay empty for an output that brings its own.
    pixels: AlignedPixels,
}

impl TrueColor {
    pub fn new(canvas: Canvas, crt: bool) -> Self {
        let matte = (canvas.surround == Surround::Clear).then(|| {
            let mut palette = Palette::default();
            palette.set(1, &[Color::WHITE; 255]);
            Box::new((Screen { palette, ..Screen::default() }, AlignedPixels::default()))
        });
        let (scaler, crt) = (Scaler::new(canvas), crt.then(Crt::default));
        Self { scaler, crt, matte, painted: None, pixels: AlignedPixels::default() }
    }

    pub fn canvas(&self) -> Canvas {
        self.scaler.canvas()
    }

    pub fn has_crt(&self) -> bool {
        self.crt.is_some()
    }

    /// Whether this is the frame that was last painted.
    pub fn has_painted(&self, screen: &Screen) -> bool {
        self.painted.as_deref() == Some(screen)
    }

    /// The whole canvas as `0xAARRGGBB`. The alpha is 0 unless the canvas is see-through.
    pub fn show(&mut self, screen: &Screen) -> &[u32] {
        let count = self.canvas().size.as_usizevec2().element_product();
        let mut own = std::mem::take(&mut self.pixels);
        self.paint(screen, own.first(count));
        self.pixels = own;
        self.pixels.first(count)
    }

    /// Like [`show`](Self::show), into pixels that still hold the last frame. It touches little
    /// beyond what has changed, and says in which rows.
    pub fn paint(&mut self, screen: &Screen, pixels: &mut [u32]) -> Range<usize> {
        let canvas = self.canvas();
        // A tube's glow spreads, and it and the alpha rework pixels that are already there.
        let is_plain = self.crt.is_none() && self.matte.is_none();
        let before = self.painted.as_deref().filter(|_| is_plain);
        let damage = before.map_or(Damage::WHOLE, |before| Damage::between(before, screen));
        let keeps_bars = before.is_some() && canvas.surround != Surround::Glow;
        if self.painted.is_none() {
            pixels.fill(0);
        }
        match &mut self.crt {
            Some(crt) => crt.paint(screen, &mut self.scaler, pixels),
            None => self.scaler.scale(screen, &damage, pixels),
        }
        if !keeps_bars {
            canvas.paint_bars(screen, pixels, |[red, green, blue]| {
                u32::from_be_bytes([0, red, green, blue])
            });
        }
        if let Some((silhouette, covers)) = self.matte.as_deref_mut() {
            let covers = covers.first(pixels.len());
            silhouette.page.copy_from(&screen.page);
            self.scaler.scale(silhouette, &damage, covers);
            for (pixel, cover) in pixels.iter_mut().zip(covers) {
                *pixel = with_alpha(*pixel, *cover as u8);
            }
        }
        self.painted.get_or_insert_default().copy_from(screen);
        if keeps_bars { self.scaler.rows_reached(&damage) } else { 0..canvas.size.y as usize }
    }
}

/// An edge pixel was blended with the black of index 0, which is taken out again here.
fn with_alpha(pixel: u32, alpha: u8) -> u32 {
    let [_, rgb @ ..] = pixel.to_be_bytes();
    let pure = |level: u8| (u32::from(level) * 255 / u32::from(alpha)).min(255) as u8;
    let [red, green, blue] = if matches!(alpha, 1..=254) { rgb.map(pure) } else { rgb };
    u32::from_be_bytes([alpha, red, green, blue])
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};
    use mode13h_core::vga::{Page, Viewport};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::effect::Random;
    use crate::output::Sizing;

    #[test]
    fn painting_what_has_changed_gives_the_same_as_painting_it_all() {
        let mut random = Random::seed_from_u64(13);
        let mut screen = Screen {
            page: Page::from_fn(|x, y| (x / 40 + y / 25 * 8) as u8),
            palette: Palette::bios(),
        };
        let sizes = [uvec2(960, 720), uvec2(701, 403), uvec2(320, 240), uvec2(130, 170)];
        let surrounds =
            [Surround::default(), Surround::Flat([9, 8, 7]), Surround::Glow, Surround::Clear];
        for (size, surround) in sizes.into_iter().flat_map(|size| surrounds.map(|it| (size, it))) {
            for shape in [vec2(4.0, 3.0), vec2(9.0, 16.0), vec2(4.0, 1.0)] {
                let view = Viewport::new(shape).unwrap();
                let canvas = Sizing { view, surround, ..Sizing::default() }.fit(size);
                let mut look = TrueColor::new(canvas, false);
                let mut pixels = vec![0xDEAD; size.element_product() as usize];
                for frame in 0..6 {
                    // The edges of a piece and of the screen are where a blend could be missed.
                    for _ in 0..20 {
                        let x = (random.random_range(0..=20) * 16 - random.random_range(0..2))
                            .clamp(0, 319);
                        screen.page.put(
                            x,
                            random.random_range(-9..209).clamp(0, 199) / (1 + frame % 2),
                            random.random(),
                        );
                    }
                    if frame % 3 == 2 {
                        screen.palette[random.random_range(0..64)] =
                            Color::from_rgb(random.random());
                    }
                    let before = pixels.clone();
                    let rows = look.paint(&screen, &mut pixels);
                    assert!(pixels == TrueColor::new(canvas, false).show(&screen), "{canvas:?}");
                    let [start, end] = [rows.start, rows.end].map(|y| y * size.x as usize);
                    assert!(pixels[..start] == before[..start] && pixels[end..] == before[end..]);
                }
            }
        }
    }
}
