//! SIMD: vector instructions, picked at run time.
//!
//! Code that is generic over [`Simd`] is compiled once for each instruction set, and has to be
//! `#[inline(always)]` to get that set's instructions. It uses only operations whose results are
//! the same on all of them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u16x16, u32x16};

/// How many 32-bit values are worked on at once.
pub const LANES: usize = 16;

/// Evaluates an expression with the best instructions that this processor has.
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!($crate::draw::simd::level(), $simd => $work)
    };
}
pub(super) use vectorized;

#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }
    Level::new()
}

/// Each lane gets its own number: 0, 1, 2 and so on.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::from_fn(simd, |lane| lane as u32)
}

#[inline(always)]
pub fn widened<S: Simd>(simd: S, values: &[u16; LANES]) -> u32x16<S> {
    let (first, second) = u16x16::load_array_ref(simd, values).widen();
    first.combine(second)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use glam::{Affine2, Vec2, vec2};
    use proptest::prelude::*;

    use super::super::testing::*;
    use super::super::*;
    use super::Level;
    use crate::vga::{Page, Palette};

    thread_local! {
        pub static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
    }

    fn lesser_levels() -> Vec<Level> {
        let levels = [
            Some(Level::baseline()),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Level::Avx2),
        ];
        levels.into_iter().flatten().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

        #[test]
        fn every_instruction_set_draws_the_same(points in [nearby_point(), nearby_point(), nearby_point()]) {
            let [a, b, c] = points.map(|point| point.as_vec2() * 0.7);
            let picture = Sprite::from_fn(45, 32, |x, y| (x * y % 29) as u8);
            let texture = Texture::new(picture.clone()).with_mipmaps(Palette::bios().colors());
            let table = Table::from_fn(|row, column| row.wrapping_mul(5) ^ column);
            let corner = |at: Vec2, z: f32| Vertex::new(at).uv(at.perp() / 50.0).shade(z * 9.0).depth(z);
            let corners = [corner(a, 1.0), corner(b, 2.5), corner(c, 7.0)];
            let textured = Paint::texture(&texture).lit(&table);
            let drawings: [&dyn Fn(&mut Page); 8] = [
                &|page| textured_page(page, &texture, Affine2::from_cols(a / 9e3, b / 9e3, c)),
                &|page| triangle(page, &corners, &Paint::gradient(3)),
                &|page| triangle(page, &corners.map(|corner| corner.depth(1.0)), &textured),
                &|page| depth_triangle(page, &mut DepthBuffer::default(), &corners, &textured.masked()),
                &|page| fill_ellipse(page, a, b.abs(), 1),
                &|page| ellipse(page, b, vec2(70.3, 31.8), 1),
                &|page| sprite(page, &picture, a, Blit::MASKED.offset(3)),
                &|page| blended_sprite(page, &picture, b, &table),
            ];
            for drawing in drawings {
                FORCED.set(None);
                let best = drawn(drawing);
                for level in lesser_levels() {
                    FORCED.set(Some(level));
                    prop_assert_eq!(&drawn(drawing), &best, "with {:?}", level);
                }
            }
        }
    }
}
