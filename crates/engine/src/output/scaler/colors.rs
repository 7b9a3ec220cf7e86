//! From a screen's indices to `0x00RRGGBB`.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};
use mode13h_core::vga::Screen;

/// The palette as `0x00RRGGBB`.
pub fn true_colors(screen: &Screen) -> [u32; 256] {
    screen.palette.colors().map(|color| {
        let [red, green, blue] = color.to_rgb();
        u32::from_be_bytes([0, red, green, blue])
    })
}

/// Takes whole rows through the palette. `planes` is its blue, its green and its red.
#[inline(always)]
pub fn look_up<S: Simd>(
    simd: S,
    colors: &[u32; 256],
    planes: &[[u8; 256]; 3],
    indices: &[u8],
    row: &mut [u32],
) {
    for (indices, pixels) in indices.as_chunks::<64>().0.iter().zip(row.as_chunks_mut::<64>().0) {
        // Only the widest vectors can hold a whole palette, and so look up many pixels at once.
        if S::u8s::LEN < 64 {
            for (pixels, &four) in
                pixels.as_chunks_mut::<4>().0.iter_mut().zip(indices.as_chunks().0)
            {
                // Loads are what this waits for, so one brings four indices.
                let four = u32::from_le_bytes(four);
                for (pixel, shift) in pixels.iter_mut().zip([0, 8, 16, 24]) {
                    *pixel = colors[usize::from((four >> shift) as u8)];
                }
            }
            continue;
        }
        let indices = u8x64::load_array_ref(simd, indices);
        let low = pick(&planes[0], indices).interleave(pick(&planes[1], indices));
        let high = pick(&planes[2], indices).interleave(0);
        let (first, second) =
            low.0.bitcast::<u16x32<S>>().interleave(high.0.bitcast::<u16x32<S>>());
        let (third, fourth) =
            low.1.bitcast::<u16x32<S>>().interleave(high.1.bitcast::<u16x32<S>>());
        for (quarter, pixels) in [first, second, third, fourth].iter().zip(pixels.chunks_mut(16)) {
            quarter.store_slice(bytemuck::cast_slice_mut(pixels));
        }
    }
}

#[inline(always)]
fn pick<S: Simd>(plane: &[u8; 256], indices: u8x64<S>) -> u8x64<S> {
    let (simd, quarters) = (indices.token(), plane.as_chunks::<64>().0);
    let low =
        u8x64::load_array_ref(simd, &quarters[0]).concat_swizzle_dyn(quarters[1], indices & 127);
    let high =
        u8x64::load_array_ref(simd, &quarters[2]).concat_swizzle_dyn(quarters[3], indices & 127);
    indices.simd_lt(128).select(low, high)
}
