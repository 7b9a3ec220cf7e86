//! A box filter, in linear light, which takes a frame down to a terminal's few pixels.
//!
//! Each is the mean of all the screen's pixels under it: picking one would make stars and thin
//! lines blink as they move. It is a mean of light, about the square of a level, since a mean of
//! levels would leave them too dim to see.

use glam::Vec3A;
use mode13h_core::vga::{Color, Screen, WIDTH};
use mode13h_engine::output::Canvas;

/// How much of an output pixel each of the screen's columns or rows makes up.
type Weights = Vec<(usize, f32)>;

pub struct Downsampler {
    canvas: Canvas,
    columns: Vec<Weights>,
    rows: Vec<Weights>,
    pixels: Vec<Color>,
}

impl Downsampler {
    pub fn new(canvas: Canvas) -> Self {
        let (size, picture) = (canvas.size.as_usizevec2(), canvas.picture.as_usizevec2());
        let (corner, shown) =
            (canvas.view.corner().as_usizevec2(), canvas.view.size().as_usizevec2());
        Self {
            canvas,
            columns: weights(corner.x, shown.x, picture.x),
            rows: weights(corner.y, shown.y, picture.y),
            pixels: vec![Color::BLACK; size.x * size.y],
        }
    }

    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// The whole canvas, row by row.
    pub fn downsample(&mut self, screen: &Screen) -> &[Color] {
        let light_of =
            |color: Color| Vec3A::from(color.levels().map(|l| f32::from(l) * f32::from(l)));
        let lights = screen.palette.colors().map(light_of);
        let margin = self.canvas.margin().as_usizevec2();
        let rows = self.pixels.chunks_mut(self.canvas.size.x as usize).skip(margin.y);
        for (row, sources) in rows.zip(&self.rows) {
            let mut line = [Vec3A::ZERO; WIDTH];
            for &(y, weight) in sources {
                for (light, &index) in line.iter_mut().zip(&screen.page.rows()[y]) {
                    *light += lights[usize::from(index)] * weight;
                }
            }
            for (pixel, sources) in row[margin.x..].iter_mut().zip(&self.columns) {
                let light: Vec3A = sources.iter().map(|&(x, weight)| line[x] * weight).sum();
                let [red, green, blue] = light.to_array().map(|light| (light.sqrt() + 0.5) as u8);
                *pixel = Color::new(red, green, blue);
            }
        }
        self.canvas.paint_bars(screen, &mut self.pixels, Color::from_rgb);
        &self.pixels
    }
}

/// Shares out `source` of the screen's columns or rows, from the `first`, among `length` pixels.
fn weights(first: usize, source: usize, length: usize) -> Vec<Weights> {
    // In these units an output pixel is `source` long, and one of the screen's `length`.
    let covered_by = |at: usize| {
        let (start, end) = (at * source, (at + 1) * source);
        let overlap = |from: usize| end.min((from + 1) * length) - start.max(from * length);
        let under = start / length..end.div_ceil(length);
        under.map(|from| (first + from, overlap(from) as f32 / source as f32)).collect()
    };
    (0..length).map(covered_by).collect()
}

#[cfg(test)]
mod tests {
    use glam::uvec2;
    use mode13h_engine::output::Sizing;

    use super::*;

    #[test]
    fn a_lone_pixel_gives_the_same_light_wherever_it_is() {
        let mut downsampler = Downsampler::new(Sizing::default().fit(uvec2(80, 48)));
        let mut screen = Screen::default();
        screen.palette[1] = Color::WHITE;
        for place in 0..200 {
            screen.page.clear(0);
            screen.page.put(place + 120, place, 1);
            let levels =
                downsampler.downsample(&screen).iter().map(|color| f32::from(color.red.level()));
            let light: f32 = levels.map(|level| level * level).sum();
            let expected = 63.0 * 63.0 * (64.0 * 48.0) / (320.0 * 200.0);
            assert!((light / expected - 1.0).abs() < 0.12, "{light} at {place}");
        }
    }

    #[test]
    fn a_flat_colour_is_kept_at_any_size() {
        let mut screen = Screen::default();
        screen.palette[0] = Color::new(63, 17, 1);
        for size in [uvec2(1, 1), uvec2(132, 99), uvec2(400, 300)] {
            let mut downsampler = Downsampler::new(Sizing::default().fit(size));
            assert!(
                downsampler.downsample(&screen).iter().all(|&color| color == screen.palette[0])
            );
        }
    }
}
