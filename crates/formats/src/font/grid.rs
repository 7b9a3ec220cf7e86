//! Finds the cells of a font sheet, which declares nothing.
//!
//! Ink seldom runs across the edge of a cell, so the right pitch is the smallest whose lines cut
//! through next to none.

use glam::UVec2;

use super::LARGEST;

const SMALLEST: usize = 4;
/// How much worse than the best a pitch may cut, where 1 is as much as a line at random.
const TOLERANCE: f32 = 0.08;
/// Past this, the glyphs touch or there is no grid.
const WORST: f32 = 0.4;

/// The size of a cell, if the sheet has a grid of at least an alphabet.
pub fn guess(size: UVec2, ink: impl Fn(usize, usize) -> bool) -> Option<UVec2> {
    let (width, height) = (size.x as usize, size.y as usize);
    let across = Profile::new(width, height, &ink);
    let down = Profile::new(height, width, |y, x| ink(x, y));
    let cell = if width >= 12 * height {
        let cell_width = across.pitch(height / 4, width / 26, height)?;
        let stacked = down.pitch(cell_width * 3 / 4, height / 2, 0);
        (cell_width, stacked.filter(|&pitch| height.is_multiple_of(pitch)).unwrap_or(height))
    } else if height >= 12 * width {
        (width, down.pitch(width / 2, height / 26, width)?)
    } else {
        let cell_width = across.pitch(SMALLEST, width / 5, 0)?;
        (cell_width, down.pitch(cell_width / 2, height.min(cell_width * 3), cell_width)?)
    };
    ((width / cell.0) * (height / cell.1) >= 26).then(|| UVec2::new(cell.0 as u32, cell.1 as u32))
}

/// A sheet seen along one axis.
struct Profile {
    /// How much ink runs into each line from the one before.
    crossings: Vec<usize>,
    /// Whether each line has any, up to the last that does.
    inked: Vec<bool>,
}

impl Profile {
    fn new(lines: usize, length: usize, ink: impl Fn(usize, usize) -> bool) -> Self {
        let crossing = |line: usize| {
            (0..length).filter(|&at| line > 0 && ink(line, at) && ink(line - 1, at)).count()
        };
        let mut inked: Vec<_> = (0..lines).map(|l| (0..length).any(|at| ink(l, at))).collect();
        inked.truncate(inked.iter().rposition(|&inked| inked).map_or(0, |last| last + 1));
        Self { crossings: (0..lines).map(crossing).collect(), inked }
    }

    /// `square` is the pitch along the other axis, if that is known.
    fn pitch(&self, low: usize, high: usize, square: usize) -> Option<usize> {
        let lines = self.crossings.len();
        let pitches = (low.max(SMALLEST)..=high.min(LARGEST)).filter(|&p| !self.leaves_gaps(p));
        let scored: Vec<_> = pitches.map(|pitch| (pitch, self.cost(pitch))).collect();
        let best = scored.iter().map(|scored| scored.1).fold(f32::INFINITY, f32::min);
        if best > WORST {
            return (square > 0 && lines.is_multiple_of(square)).then_some(square);
        }
        let clean = scored.iter().filter(|scored| scored.1 <= best + TOLERANCE).map(|s| s.0);
        let smallest = clean.clone().next()?;
        // With few rows and wide gaps, a pixel or two less is just as clean.
        let near = clean.take_while(|&pitch| pitch * 3 <= smallest * 4);
        near.min_by_key(|&p| (p != square, !lines.is_multiple_of(p), !p.is_multiple_of(8)))
    }

    fn cost(&self, pitch: usize) -> f32 {
        let crossings = &self.crossings[..self.inked.len()];
        let cuts = crossings.iter().step_by(pitch).skip(1);
        let mean = crossings.iter().sum::<usize>().max(1) as f32 / crossings.len().max(1) as f32;
        cuts.clone().sum::<usize>() as f32 / cuts.len().max(1) as f32 / mean
    }

    /// Half the true pitch is clean too when glyphs are small, but every other band is then empty.
    fn leaves_gaps(&self, pitch: usize) -> bool {
        let bands = self.inked.chunks(pitch).map(|band| !band.contains(&true));
        let is_empty: Vec<_> = bands.skip_while(|&is_empty| is_empty).collect();
        let lone_gaps = is_empty.windows(3).filter(|&bands| bands == [false, true, false]).count();
        lone_gaps >= 2 && lone_gaps * 5 >= is_empty.len() * 2
    }
}
