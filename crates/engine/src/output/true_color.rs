//! A frame in true colour, with or without the CRT filter, for outputs that aren't tied to a palette.

use std::f32::consts::TAU;
use std::ops::Range;

use mode13h_core::math::{cos, smoothstep};
use mode13h_core::vga::{Color, HEIGHT, Palette, Screen, WIDTH};

use super::damage::Damage;
use super::scaler::{AlignedPixels, Scaler, true_colors};
use super::{Canvas, Surround};

/// Paints frames on a canvas, with its bars. It remembers the last, to repaint only what changes.
pub struct TrueColor {
    scaler: Scaler,
    crt: Option<Crt>,
    /// For a see-through canvas, a white silhouette of the frame, and the same enlarged.
    matte: Option<Box<(Screen, AlignedPixels)>>,
    /// The frame that was last painted.
    painted: Option<Box<Screen>>,
    /// They stay empty for an output that brings its own.
    pixels: AlignedPixels,
}

impl TrueColor {
    /// With `crt`, frames go through the CRT filter.
    pub fn new(canvas: Canvas, crt: bool) -> Self {
        let matte = (canvas.surround == Surround::Clear).then(|| {
            let mut palette = Palette::default();
            palette.set(1, &[Color::WHITE; 255]);
            Box::new((Screen { palette, ..Screen::default() }, AlignedPixels::default()))
        });
        let (scaler, crt) = (Scaler::new(canvas), crt.then(Crt::default));
        Self { scaler, crt, matte, painted: None, pixels: AlignedPixels::default() }
    }

    /// The canvas that it paints.
    pub fn canvas(&self) -> Canvas {
        self.scaler.canvas()
    }

    /// Whether frames go through the CRT filter.
    pub fn has_crt(&self) -> bool {
        self.crt.is_some()
    }

    /// Whether this is the frame that was last painted.
    pub fn has_painted(&self, screen: &Screen) -> bool {
        self.painted.as_deref() == Some(screen)
    }

    /// The whole canvas as `0xAARRGGBB`. The alpha is 0 unless the canvas is see-through.
    pub fn show(&mut self, screen: &Screen) -> &[u32] {
        let count = self.canvas().size.as_usizevec2().element_product();
        let mut own = std::mem::take(&mut self.pixels);
        self.paint(screen, own.first(count));
        self.pixels = own;
        self.pixels.first(count)
    }

    /// Like [`show`](Self::show), into pixels that still hold the last frame. It touches little
    /// beyond what has changed, and says in which rows.
    pub fn paint(&mut self, screen: &Screen, pixels: &mut [u32]) -> Range<usize> {
        let canvas = self.canvas();
        // The CRT's bloom spreads, and it and the alpha rework pixels that are already there.
        let is_plain = self.crt.is_none() && self.matte.is_none();
        let before = self.painted.as_deref().filter(|_| is_plain);
        let damage = before.map_or(Damage::WHOLE, |before| Damage::between(before, screen));
        let keeps_bars = before.is_some() && canvas.surround != Surround::Glow;
        if self.painted.is_none() {
            pixels.fill(0);
        }
        match &mut self.crt {
            Some(crt) => crt.paint(screen, &mut self.scaler, pixels),
            None => self.scaler.scale(screen, &damage, pixels),
        }
        if !keeps_bars {
            canvas.paint_bars(screen, pixels, |[red, green, blue]| {
                u32::from_be_bytes([0, red, green, blue])
            });
        }
        if let Some((silhouette, covers)) = self.matte.as_deref_mut() {
            let covers = covers.first(pixels.len());
            silhouette.page.copy_from(&screen.page);
            self.scaler.scale(silhouette, &damage, covers);
            for (pixel, cover) in pixels.iter_mut().zip(covers) {
                *pixel = unpremultiply(*pixel, *cover as u8);
            }
        }
        self.painted.get_or_insert_default().copy_from(screen);
        if keeps_bars { self.scaler.rows_reached(&damage) } else { 0..canvas.size.y as usize }
    }
}

/// Premultiplied to straight alpha: an edge pixel was blended with the black of index 0.
fn unpremultiply(pixel: u32, alpha: u8) -> u32 {
    let [_, rgb @ ..] = pixel.to_be_bytes();
    let pure = |level: u8| (u32::from(level) * 255 / u32::from(alpha)).min(255) as u8;
    let [red, green, blue] = if matches!(alpha, 1..=254) { rgb.map(pure) } else { rgb };
    u32::from_be_bytes([alpha, red, green, blue])
}

/// How far the bloom reaches in each of its two passes, in pixels.
const BLOOM_RADIUS: usize = 3;
/// Gains are fixed point, with this as 1.
const UNITY: f32 = 128.0;

/// Blue, green, red and a spare, as the bytes of a pixel are ordered.
type Phosphor = [u16; 4];

/// The CRT filter: bloom around bright things, scanlines, and an aperture grille.
#[derive(Default)]
struct Crt {
    bloom: Vec<Phosphor>,
    transposed: Vec<Phosphor>,
    stripes: Vec<Phosphor>,
}

impl Crt {
    /// Paints the whole picture into the canvas's pixels, as `0x00RRGGBB`.
    fn paint(&mut self, screen: &Screen, scaler: &mut Scaler, pixels: &mut [u32]) {
        let beams = true_colors(screen).map(|color| color.to_le_bytes().map(u16::from));
        let blooms = beams.map(|beam| beam.map(|level| level * level / 255));
        self.bloom.clear();
        self.bloom.extend(screen.page.pixels().iter().map(|&index| blooms[usize::from(index)]));
        self.transposed.resize(WIDTH * HEIGHT, Phosphor::default());
        for _ in 0..2 {
            blur_and_transpose(&self.bloom, WIDTH, &mut self.transposed);
            blur_and_transpose(&self.transposed, HEIGHT, &mut self.bloom);
        }
        scaler.scale_rows(&Damage::WHOLE, pixels, &|y, row| {
            for (x, pixel) in row[..WIDTH].iter_mut().enumerate() {
                let (beam, bloom) =
                    (beams[usize::from(screen.page.rows()[y][x])], self.bloom[y * WIDTH + x]);
                // Screen blending: it lightens by a share of what is left up to white, so nothing clips.
                let lit = |c: usize| (beam[c] + (255 - beam[c]) * bloom[c] / 512) as u8;
                *pixel = u32::from_le_bytes(std::array::from_fn(lit));
            }
        });
        self.apply_mask(pixels, scaler.canvas());
    }

    /// Darkens between scanlines and between the grille's stripes, and brightens the lines to make up.
    fn apply_mask(&mut self, pixels: &mut [u32], canvas: Canvas) {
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

/// A separable box blur: rows of `width` pixels are written as columns, so twice blurs both ways.
fn blur_and_transpose(source: &[Phosphor], width: usize, transposed: &mut [Phosphor]) {
    let height = source.len() / width;
    for (y, row) in source.chunks(width).enumerate() {
        let mut sum = Phosphor::default();
        for x in 0..width + BLOOM_RADIUS {
            let entering = row.get(x).copied().unwrap_or_default();
            let leaving =
                row.get(x.wrapping_sub(2 * BLOOM_RADIUS + 1)).copied().unwrap_or_default();
            sum = std::array::from_fn(|c| sum[c] + entering[c] - leaving[c]);
            if let Some(x) = x.checked_sub(BLOOM_RADIUS) {
                transposed[x * height + y] = sum.map(|total| total / (2 * BLOOM_RADIUS as u16 + 1));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};
    use mode13h_core::vga::{Page, Viewport};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::effect::Random;
    use crate::output::Sizing;

    #[test]
    fn painting_what_has_changed_gives_the_same_as_painting_it_all() {
        let mut random = Random::seed_from_u64(13);
        let mut screen = Screen {
            page: Page::from_fn(|x, y| (x / 40 + y / 25 * 8) as u8),
            palette: Palette::bios(),
        };
        let sizes = [uvec2(960, 720), uvec2(701, 403), uvec2(320, 240), uvec2(130, 170)];
        let surrounds =
            [Surround::default(), Surround::Flat([9, 8, 7]), Surround::Glow, Surround::Clear];
        for (size, surround) in sizes.into_iter().flat_map(|size| surrounds.map(|it| (size, it))) {
            for shape in [vec2(4.0, 3.0), vec2(9.0, 16.0), vec2(4.0, 1.0)] {
                let view = Viewport::new(shape).unwrap();
                let canvas = Sizing { view, surround, ..Sizing::default() }.fit(size);
                let mut true_color = TrueColor::new(canvas, false);
                let mut pixels = vec![0xDEAD; size.element_product() as usize];
                for frame in 0..6 {
                    // The edges of a piece and of the screen are where a blend could be missed.
                    for _ in 0..20 {
                        let x = (random.random_range(0..=20) * 16 - random.random_range(0..2))
                            .clamp(0, 319);
                        screen.page.put(
                            x,
                            random.random_range(-9..209).clamp(0, 199) / (1 + frame % 2),
                            random.random(),
                        );
                    }
                    if frame % 3 == 2 {
                        screen.palette[random.random_range(0..64)] =
                            Color::from_rgb(random.random());
                    }
                    let before = pixels.clone();
                    let rows = true_color.paint(&screen, &mut pixels);
                    assert!(pixels == TrueColor::new(canvas, false).show(&screen), "{canvas:?}");
                    let [start, end] = [rows.start, rows.end].map(|y| y * size.x as usize);
                    assert!(pixels[..start] == before[..start] && pixels[end..] == before[end..]);
                }
            }
        }
    }
}
