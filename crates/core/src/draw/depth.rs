//! What is nearest at each pixel.

use std::fmt;

use crate::vga::{HEIGHT, MEMORY_ROWS, WIDTH};

/// How near the nearest thing drawn at each pixel is. It holds 1/z, which unlike z runs evenly
/// across a triangle on the screen.
#[derive(Clone)]
pub struct DepthBuffer(Vec<[f32; WIDTH]>);

impl Default for DepthBuffer {
    fn default() -> Self {
        Self(vec![[0.0; WIDTH]; MEMORY_ROWS])
    }
}

impl fmt::Debug for DepthBuffer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("DepthBuffer").finish_non_exhaustive()
    }
}

impl DepthBuffer {
    /// Makes every pixel infinitely far.
    pub fn clear(&mut self) {
        self.0[..HEIGHT].as_flattened_mut().fill(0.0);
    }

    #[inline]
    pub fn row(&mut self, y: usize) -> &mut [f32; WIDTH] {
        &mut self.0[y]
    }

    /// The buffer is laid out like a page's memory, spare rows and all.
    #[inline]
    pub(super) fn memory(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }
}
