//! A frame as the window shows it, for outputs that aren't tied to a palette.

use super::canvas::Canvas;
use super::crt::Crt;
use super::scaler::Scaler;
use super::surround::Surround;
use crate::vga::{Color, Palette, Screen};

pub struct TrueColor {
    scaler: Scaler,
    crt: Option<Crt>,
    /// For a see-through canvas, a white silhouette of the frame, and its own scaler.
    matte: Option<Box<(Screen, Scaler)>>,
}

impl TrueColor {
    pub fn new(canvas: Canvas, crt: bool) -> Self {
        let matte = (canvas.surround == Surround::Clear).then(|| {
            let mut palette = Palette::default();
            palette.set(1, &[Color::WHITE; 255]);
            Box::new((Screen { palette, ..Screen::default() }, Scaler::new(canvas)))
        });
        Self { scaler: Scaler::new(canvas), crt: crt.then(Crt::default), matte }
    }

    pub fn canvas(&self) -> Canvas {
        self.scaler.canvas()
    }

    pub fn has_crt(&self) -> bool {
        self.crt.is_some()
    }

    /// The whole canvas as `0xAARRGGBB`. The alpha is 0 unless the canvas is see-through.
    pub fn show(&mut self, screen: &Screen) -> &[u32] {
        let canvas = self.canvas();
        let pixels = match &mut self.crt {
            Some(crt) => crt.show(screen, &mut self.scaler),
            None => self.scaler.scale(screen),
        };
        canvas.paint_bars(screen, pixels, |[red, green, blue]| {
            u32::from_be_bytes([0, red, green, blue])
        });
        if let Some((silhouette, scaler)) = self.matte.as_deref_mut() {
            silhouette.page.copy_from(&screen.page);
            for (pixel, cover) in pixels.iter_mut().zip(scaler.scale(silhouette)) {
                *pixel = with_alpha(*pixel, *cover as u8);
            }
        }
        pixels
    }
}

/// An edge pixel was blended with the black of index 0, which is taken out again here.
fn with_alpha(pixel: u32, alpha: u8) -> u32 {
    let [_, rgb @ ..] = pixel.to_be_bytes();
    let pure = |level: u8| (u32::from(level) * 255 / u32::from(alpha)).min(255) as u8;
    let [red, green, blue] = if matches!(alpha, 1..=254) { rgb.map(pure) } else { rgb };
    u32::from_be_bytes([alpha, red, green, blue])
}
