//! What fills the bars around the picture.

use glam::{Vec2, Vec3A, vec2};
use mode13h_core::vga::{Color, Screen, Viewport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surround {
    Flat([u8; 3]),
    /// A dim, soft enlargement of the frame.
    Glow,
    /// Nothing: the bars are see-through, and so is index 0.
    Clear,
}

impl Default for Surround {
    fn default() -> Self {
        Self::Flat([0; 3])
    }
}

impl Surround {
    /// Its colour in an output that has a palette.
    pub fn color(self) -> Color {
        match self {
            Self::Flat(rgb) => Color::from_rgb(rgb),
            Self::Glow | Self::Clear => Color::BLACK,
        }
    }
}

/// The glow is made of this many patches each way.
const PATCHES: usize = 8;
const DIMMING: f32 = 0.42;

/// A frame reduced to a few patches of colour, and spread smoothly over a canvas.
pub struct Glow {
    patches: [[Vec3A; PATCHES]; PATCHES],
    /// The size of the picture when it is enlarged to cover the canvas.
    cover: Vec2,
    canvas: Vec2,
}

impl Glow {
    pub fn new(screen: &Screen, view: Viewport, picture: Vec2, canvas: Vec2) -> Self {
        let colors =
            screen.palette.colors().map(|color| Vec3A::from(color.to_rgb().map(f32::from)));
        let (corner, size) = (view.corner().as_usizevec2(), view.size().as_usizevec2());
        let (mut sums, mut counts) = ([[Vec3A::ZERO; PATCHES]; PATCHES], [[0.0; PATCHES]; PATCHES]);
        for (y, row) in screen.page.rows()[corner.y..][..size.y].iter().enumerate() {
            for (x, &index) in row[corner.x..][..size.x].iter().enumerate() {
                let (across, down) = (x * PATCHES / size.x, y * PATCHES / size.y);
                sums[down][across] += colors[usize::from(index)];
                counts[down][across] += 1.0;
            }
        }
        let mean = |y: usize, x: usize| sums[y][x] * DIMMING / f32::max(counts[y][x], 1.0);
        let patches = std::array::from_fn(|y| std::array::from_fn(|x| mean(y, x)));
        Self { patches, cover: picture * (canvas / picture).max_element(), canvas }
    }

    /// The colours of a row of the canvas, by column.
    pub fn row(&self, y: usize) -> impl Fn(usize) -> [u8; 3] {
        let place = move |x: usize| {
            let from_middle = vec2(x as f32, y as f32) + 0.5 - self.canvas / 2.0;
            (from_middle / self.cover + 0.5) * PATCHES as f32 - 0.5
        };
        let line: [Vec3A; PATCHES] =
            std::array::from_fn(|x| blended(place(0).y, |y| self.patches[y][x]));
        move |x| blended(place(x).x, |x| line[x]).to_array().map(|level| level as u8)
    }
}

/// A smooth curve near the patches' colours. Straight lines between them would show as a grid.
fn blended(at: f32, patch: impl Fn(usize) -> Vec3A) -> Vec3A {
    let nearest = (at + 0.5).max(0.0) as usize;
    let off = at - nearest as f32;
    let [before, after] = [0.5 - off, 0.5 + off].map(|reach| reach * reach / 2.0);
    let patch = |place: usize| patch(place.min(PATCHES - 1));
    patch(nearest.saturating_sub(1)) * before
        + patch(nearest) * (1.0 - before - after)
        + patch(nearest + 1) * after
}
