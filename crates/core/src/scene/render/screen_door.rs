//! Screen-door transparency: a translucent face is drawn in only some of its pixels, in an ordered
//! dither. That needs no sorting and no mixed colours in the palette, and works over any layer.
//!
//! The z-buffer is the stencil: a pixel is shut by making it nearer than anything.

use crate::draw::DepthBuffer;
use crate::scene::mesh::Coat;
use crate::vga::{HEIGHT, Shades, WIDTH};

/// The dither repeats after this many pixels.
const PERIOD: usize = 4;

/// Holds the column and the row of each pixel that is shut, and the nearness that it had.
#[derive(Clone, Debug, Default)]
pub struct ScreenDoor(Vec<(u16, u16, f32)>);

impl ScreenDoor {
    /// Shuts all but the pixels that show a face of this opacity.
    pub fn narrow_to(&mut self, opacity: u8, depth: &mut DepthBuffer) {
        let share = f32::from(opacity) / f32::from(Coat::OPAQUE);
        for y in 0..HEIGHT {
            let row = depth.row(y);
            for first in (0..PERIOD).filter(|&x| Shades::new(0, 2).dithered(share, x, y) == 0) {
                if row[first].is_finite() {
                    let shut = |x: usize| std::mem::replace(&mut row[x], f32::INFINITY);
                    let columns = (first..WIDTH).step_by(PERIOD);
                    let pixels = columns.clone().zip(columns.map(shut));
                    self.0.extend(pixels.map(|(x, nearness)| (x as u16, y as u16, nearness)));
                }
            }
        }
    }

    pub fn open(&mut self, depth: &mut DepthBuffer) {
        for (x, y, nearness) in self.0.drain(..) {
            depth.row(y.into())[usize::from(x)] = nearness;
        }
    }
}
