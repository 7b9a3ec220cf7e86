//! A texture that is kept both with mipmaps and without, so that a key can compare them.

use mode13h::draw::{Sprite, Texture};
use mode13h::vga::Color;

pub struct Mipmapped {
    with: Texture,
    without: Texture,
}

impl Mipmapped {
    pub fn opaque(picture: Sprite, colors: &[Color]) -> Self {
        let without = Texture::new(picture.clone());
        Self { with: Texture::new(picture).with_mipmaps(colors), without }
    }

    pub fn masked(picture: Sprite, colors: &[Color]) -> Self {
        let without = Texture::new(picture.clone());
        Self { with: Texture::new(picture).with_masked_mipmaps(colors), without }
    }

    pub fn pick(&self, has_mipmaps: bool) -> &Texture {
        if has_mipmaps { &self.with } else { &self.without }
    }
}
