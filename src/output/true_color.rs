//! A frame as the window would show it, for outputs that aren't tied to a palette.

use super::Canvas;
use super::crt::Crt;
use super::scaler::Scaler;
use crate::vga::Screen;

pub struct TrueColor {
    scaler: Scaler,
    crt: Option<Crt>,
}

impl TrueColor {
    pub fn new(canvas: Canvas, crt: bool) -> Self {
        Self { scaler: Scaler::new(canvas), crt: crt.then(Crt::default) }
    }

    pub fn canvas(&self) -> Canvas {
        self.scaler.canvas()
    }

    /// The whole canvas as `0x00RRGGBB`.
    pub fn show(&mut self, screen: &Screen) -> &[u32] {
        match &mut self.crt {
            Some(crt) => crt.show(screen, &mut self.scaler),
            None => self.scaler.scale(screen),
        }
    }
}
