//! A mesh's own textures, from true colour down to one short list of texels.
//!
//! Many models use a few patches of a large atlas. So the list is chosen from what the faces show,
//! and not from the whole picture.

use std::num::NonZeroU8;

use glam::{Vec2, vec2};

use crate::draw::{Reduction, Sprite, Texture};
use crate::vga::{Color, Palette, Shades};

/// All of a mesh's textures share this many colours.
const MAX_TEXELS: usize = 128;
/// A mesh is searched at about this many points to find what it shows.
const SAMPLES: usize = 2_000_000;
/// The DAC can show this many colours.
const ALL_COLORS: usize = 1 << 18;

/// Which of a mesh's textures a face has. They count from 1, which lets an option fit in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureId(pub(super) NonZeroU8);

impl TextureId {
    pub(in crate::scene) fn place(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// A texture in true colour. It is never empty.
#[derive(Clone, Debug)]
pub struct RgbTexture {
    pub width: usize,
    /// A hole has no colour.
    pub pixels: Vec<Option<Color>>,
}

/// A texture that is ready to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnTexture {
    pub texture: Texture,
    pub has_holes: bool,
}

impl RgbTexture {
    pub(super) fn at(&self, uv: Vec2) -> Option<Color> {
        self.pixels[pixel_at(uv, self.size())]
    }

    fn size(&self) -> Vec2 {
        vec2(self.width as f32, (self.pixels.len() / self.width) as f32)
    }
}

/// Makes textures of `coverings`, and adds their colours to `texels`. `triangles` gives the texture
/// and the coordinates of each triangle that has one.
pub(super) fn reduce(
    coverings: &[RgbTexture],
    triangles: impl Iterator<Item = (TextureId, [Vec2; 3])> + Clone,
    texels: &mut Vec<Color>,
) -> Vec<OwnTexture> {
    let sampler = Sampler::new(triangles.clone().count());
    let (mut shown, mut is_shown) = (Vec::new(), vec![false; ALL_COLORS]);
    for (id, uv) in triangles {
        let covering = &coverings[id.place()];
        for color in sampler.pixels(uv, covering.size()).filter_map(|at| covering.pixels[at]) {
            if !std::mem::replace(&mut is_shown[number_of(color)], true) {
                shown.push(color);
            }
        }
    }
    let mut reduction = Reduction::default();
    reduction.fit(&shown, MAX_TEXELS);
    texels.extend(reduction.colors());

    let (mut palette, among) = (Palette::default(), Shades::new(1, texels.len() - 1));
    palette.set(0, texels);
    let mut nearest = vec![None; ALL_COLORS];
    let mut index_of =
        |color| *nearest[number_of(color)].get_or_insert_with(|| palette.nearest(color, among));
    let texture = |covering: &RgbTexture| {
        let indices = covering.pixels.iter().map(|pixel| pixel.map_or(0, &mut index_of));
        let sprite = Sprite::from_pixels(covering.width, indices.collect());
        let has_holes = covering.pixels.contains(&None);
        OwnTexture { texture: Texture::new(sprite).with_masked_mipmaps(texels), has_holes }
    };
    coverings.iter().map(texture).collect()
}

/// Finds the pixels of a texture that triangles show, more sparsely the more triangles there are.
pub(super) struct Sampler {
    most_steps: usize,
}

impl Sampler {
    pub fn new(triangles: usize) -> Self {
        Self { most_steps: (2 * SAMPLES / triangles.max(1)).isqrt().max(1) }
    }

    /// Yields places in the pixels of a texture of this `size`, from a grid over one triangle.
    pub fn pixels(&self, [a, b, c]: [Vec2; 3], size: Vec2) -> impl Iterator<Item = usize> + use<> {
        let longest = ((a.max(b).max(c) - a.min(b).min(c)) * size).max_element();
        let steps = ((2.0 * longest) as usize).clamp(1, self.most_steps);
        // A third of a step puts a lone sample in the middle.
        let share = move |step: usize| (step as f32 + 1.0 / 3.0) / steps as f32;
        let grid = (0..steps).flat_map(move |to_b| (0..steps - to_b).map(move |to_c| (to_b, to_c)));
        grid.map(move |(to_b, to_c)| {
            pixel_at(a + (b - a) * share(to_b) + (c - a) * share(to_c), size)
        })
    }
}

/// A texture repeats in both directions.
fn pixel_at(uv: Vec2, size: Vec2) -> usize {
    let at = ((uv - uv.floor()) * size).as_usizevec2().min((size - 1.0).as_usizevec2());
    at.y * size.x as usize + at.x
}

fn number_of(color: Color) -> usize {
    color.levels().into_iter().fold(0, |number, level| number << 6 | usize::from(level))
}
