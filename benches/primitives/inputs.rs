//! What the workloads draw, and what they draw it with. Fields are drawn in the order written.

use mode13h::draw::{Sprite, Table};
use mode13h::glam::{IVec2, ivec2};
use mode13h::vga::{Color, Palette};

/// Marsaglia's 32-bit xorshift.
pub struct Dice(u32);

impl Dice {
    /// A batch of items from a fresh generator, which has to end up in `last_state`.
    pub fn batch<T>(count: usize, last_state: u32, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut dice = Self(0x2545_F491);
        let items = (0..count).map(|_| item(&mut dice)).collect();
        assert_eq!(dice.0, last_state, "the generator has gone astray");
        items
    }

    /// From `low` to `high`, both included.
    pub fn roll(&mut self, low: i32, high: i32) -> i32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (self.0 % (high - low + 1) as u32) as i32
    }

    /// A point of the page, grown by a margin on every side.
    pub fn point(&mut self, margin: IVec2) -> IVec2 {
        ivec2(self.roll(-margin.x, 319 + margin.x), self.roll(-margin.y, 199 + margin.y))
    }

    pub fn color(&mut self) -> u8 {
        self.roll(1, 255) as u8
    }

    /// Corners within `reach` of a point, drawn again until they enclose an area in range.
    /// They go round either way.
    pub fn triangle(&mut self, reach: i32, [least, most]: [i32; 2]) -> [Vertex; 3] {
        let center = self.point(IVec2::ZERO);
        loop {
            let mut corner = || center + ivec2(self.roll(-reach, reach), self.roll(-reach, reach));
            let [a, b, c] = [corner(), corner(), corner()];
            if (2 * least..=2 * most).contains(&(b - a).perp_dot(c - a).abs()) {
                return [a, b, c].map(|at| Vertex {
                    at,
                    depth: self.roll(16, 64),
                    texel: ivec2(self.roll(0, 127), self.roll(0, 127)),
                    shade: self.roll(16, 239) as u8,
                });
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: IVec2,
    pub depth: i32,
    pub texel: IVec2,
    pub shade: u8,
}

/// Every texture, and the backdrop. An index is one of 8 hues times 32, plus a brightness.
pub fn pattern(x: usize, y: usize) -> u8 {
    ((x / 32 + y / 32) % 8 * 32 + 16 + (x ^ y) % 16) as u8
}

/// A disc of 32x32 with a highlight, and 0 around it.
pub fn ball(hue: usize) -> Sprite {
    Sprite::from_fn(32, 32, |x, y| {
        let at = ivec2(x as i32, y as i32);
        let is_inside = (2 * at - 31).length_squared() <= 1024;
        if is_inside { (hue as i32 * 32 + 31 - (at - 11).length_squared() / 20) as u8 } else { 0 }
    })
}

/// Scales a texel's brightness by a level out of 256, rounding up.
pub fn light() -> Table {
    Table::from_fn(|level, texel| {
        texel & 224 | (u32::from(texel & 31) * u32::from(level)).div_ceil(256) as u8
    })
}

/// The sprite's hue at the mean of the two brightnesses; 0 changes nothing.
pub fn blend() -> Table {
    Table::from_fn(|above, below| match above {
        0 => below,
        _ => above & 224 | ((above & 31) + (below & 31)).div_ceil(2),
    })
}

pub fn palette() -> Palette {
    let hues =
        [[2, 2, 2], [2, 0, 0], [2, 1, 0], [2, 2, 0], [0, 2, 0], [0, 2, 2], [0, 1, 2], [2, 0, 2]];
    let colors: [Color; 256] = std::array::from_fn(|index| {
        let [red, green, blue] = hues[index / 32].map(|weight| weight * (index % 32) as u8);
        Color::new(red, green, blue)
    });
    let mut palette = Palette::default();
    palette.set(0, &colors);
    palette
}
