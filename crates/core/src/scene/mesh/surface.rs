//! What a model's file says that a face looks like.

use std::num::NonZeroU8;

use crate::vga::Color;

/// The look of a face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surface {
    /// The colour and the coat count where there is no texture.
    pub color: Option<Color>,
    pub coat: Coat,
    pub texture: Option<TextureId>,
    /// The texture's colour and opacity are multiplied by this.
    pub tint: Option<Texel>,
    /// Whether it shows only from where its corners go clockwise, whatever it encloses.
    pub is_one_sided: bool,
    /// A decal is painted onto another face, in the same plane.
    pub is_decal: bool,
}

/// How a colour goes onto the screen. Of two coats in one place, the greater is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coat {
    /// This runs from 0, which is a hole, to [`OPAQUE`](Self::OPAQUE).
    pub opacity: u8,
    /// A fullbright colour gives its own light, and takes none from the lamp.
    pub is_fullbright: bool,
}

impl Coat {
    pub const OPAQUE: u8 = 8;

    pub(super) fn tinted(self, tint: Option<Texel>) -> Self {
        let share = tint.map_or(Self::OPAQUE, |tint| tint.coat.opacity);
        Self { opacity: (self.opacity * share).div_ceil(Self::OPAQUE), ..self }
    }
}

impl Default for Coat {
    fn default() -> Self {
        Self { opacity: Self::OPAQUE, is_fullbright: false }
    }
}

/// A pixel of a texture, in true colour.
#[derive(Clone, Copy, Debug)]
pub struct Texel {
    pub color: Color,
    pub coat: Coat,
}

impl Texel {
    pub fn is_hole(self) -> bool {
        self.coat.opacity == 0
    }

    pub(super) fn tinted(self, tint: Option<Self>) -> Self {
        let color = tint.map_or(self.color, |tint| product(self.color, tint.color));
        Self { color, coat: self.coat.tinted(tint) }
    }
}

/// What is left of one colour when it is seen through the other.
pub(super) fn product(a: Color, b: Color) -> Color {
    let [a, b] = [a, b].map(|color| color.levels().map(u16::from));
    let [red, green, blue] = [0, 1, 2].map(|channel| ((a[channel] * b[channel] + 31) / 63) as u8);
    Color::new(red, green, blue)
}

/// Which of a mesh's textures a face has. They count from 1, which lets an option fit in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureId(pub(super) NonZeroU8);

impl TextureId {
    pub(in crate::scene) fn place(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}
