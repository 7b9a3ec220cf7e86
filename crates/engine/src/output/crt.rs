//! The look of a picture tube: glow around bright things, scanlines, and a mask of stripes.

use std::f32::consts::TAU;

use mode13h_core::math::{cos, smoothstep};
use mode13h_core::vga::{HEIGHT, Screen, WIDTH};

use super::Canvas;
use super::damage::Damage;
use super::scaler::{Scaler, true_colors};

/// How far the glow reaches in each of its two passes, in pixels.
const GLOW_REACH: usize = 3;
/// Gains are fixed point, with this as 1.
const UNITY: f32 = 128.0;

/// Blue, green, red and a spare, as the bytes of a pixel are ordered.
type Phosphor = [u16; 4];

#[derive(Default)]
pub struct Crt {
    glow: Vec<Phosphor>,
    turned: Vec<Phosphor>,
    stripes: Vec<Phosphor>,
}

impl Crt {
    /// Paints the whole picture into the canvas's pixels, as `0x00RRGGBB`.
    pub fn paint(&mut self, screen: &Screen, scaler: &mut Scaler, pixels: &mut [u32]) {
        let beams = true_colors(screen).map(|color| color.to_le_bytes().map(u16::from));
        let glows = beams.map(|beam| beam.map(|level| level * level / 255));
        self.glow.clear();
        self.glow.extend(screen.page.pixels().iter().map(|&index| glows[usize::from(index)]));
        self.turned.resize(WIDTH * HEIGHT, Phosphor::default());
        for _ in 0..2 {
            blur_and_turn(&self.glow, WIDTH, &mut self.turned);
            blur_and_turn(&self.turned, HEIGHT, &mut self.glow);
        }
        scaler.scale_rows(&Damage::WHOLE, pixels, &|y, row| {
            for (x, pixel) in row[..WIDTH].iter_mut().enumerate() {
                let (beam, glow) =
                    (beams[usize::from(screen.page.rows()[y][x])], self.glow[y * WIDTH + x]);
                // The glow lightens by a share of what is left up to white, so nothing clips.
                let lit = |c: usize| (beam[c] + (255 - beam[c]) * glow[c] / 512) as u8;
                *pixel = u32::from_le_bytes(std::array::from_fn(lit));
            }
        });
        self.etch(pixels, scaler.canvas());
    }

    /// Darkens between scanlines and stripes, and brightens the lines to make up.
    fn etch(&mut self, pixels: &mut [u32], canvas: Canvas) {
        let rows_per_line = canvas.picture.y as f32 / canvas.view.size().y as f32;
        // Too few output pixels would show moiré instead.
        let depth = 0.3 * smoothstep(1.5, 3.2, rows_per_line);
        let dim = 1.0 - 0.16 * smoothstep(2.0, 3.5, rows_per_line);
        self.stripes.clear();
        self.stripes.extend((0..canvas.size.x as usize).map(|x| {
            std::array::from_fn(|c| (UNITY * if c == 2 - x % 3 { 1.0 } else { dim }) as u16)
        }));
        let rows = pixels.chunks_mut(canvas.size.x as usize).skip(canvas.margin().y as usize);
        for (y, row) in rows.take(canvas.picture.y as usize).enumerate() {
            let gain = (UNITY * (1.0 - depth * cos((y as f32 + 0.5) / rows_per_line * TAU))) as u16;
            let bytes = bytemuck::cast_slice_mut::<u32, u8>(row);
            for (byte, &stripe) in bytes.iter_mut().zip(self.stripes.as_flattened()) {
                *byte = ((((u16::from(*byte) * stripe) >> 7) * gain) >> 7).min(255) as u8;
            }
        }
    }
}

/// Blurs rows of `width` pixels and writes them as columns, so that twice blurs both ways.
fn blur_and_turn(source: &[Phosphor], width: usize, turned: &mut [Phosphor]) {
    let height = source.len() / width;
    for (y, row) in source.chunks(width).enumerate() {
        let mut sum = Phosphor::default();
        for x in 0..width + GLOW_REACH {
            let entering = row.get(x).copied().unwrap_or_default();
            let leaving = row.get(x.wrapping_sub(2 * GLOW_REACH + 1)).copied().unwrap_or_default();
            sum = std::array::from_fn(|c| sum[c] + entering[c] - leaving[c]);
            if let Some(x) = x.checked_sub(GLOW_REACH) {
                turned[x * height + y] = sum.map(|total| total / (2 * GLOW_REACH as u16 + 1));
            }
        }
    }
}
