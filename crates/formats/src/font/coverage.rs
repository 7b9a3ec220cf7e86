//! Turns how much of each pixel an outline covers into ink and paper.
//!
//! A threshold alone loses any stroke that is thinner than it. So a pixel is also ink if it is the
//! crest of such a hairline.

use glam::IVec2;
use mode13h_core::draw::Sprite;

/// Cover is counted in so many steps, so that rounding errors break no ties.
const STEPS: f32 = 100.0;
/// A pixel is ink if it has more steps than this. Less than half keeps thin strokes whole.
const SOLID: u8 = 40;
/// A hairline must have more steps than this.
const FAINT: u8 = 4;

pub struct Coverage(Sprite);

impl Coverage {
    pub fn new(width: usize, height: usize) -> Self {
        Self(Sprite::from_fn(width, height, |_, _| 0))
    }

    /// `share` runs from 0 to 1.
    pub fn set(&mut self, x: usize, y: usize, share: f32) {
        let width = self.0.width();
        self.0.pixels_mut()[y * width + x] = (share.min(1.0) * STEPS).round() as u8;
    }

    pub fn ink(&self) -> Sprite {
        Sprite::from_fn(self.0.width(), self.0.height(), |x, y| {
            let at = IVec2::new(x as i32, y as i32);
            let is_hairline = || IVec2::AXES.into_iter().any(|across| self.is_crest(at, across));
            u8::from(self.at(at) > SOLID || (self.at(at) > FAINT && is_hairline()))
        })
    }

    fn at(&self, at: IVec2) -> u8 {
        self.0.get(at.x, at.y)
    }

    /// Whether a pixel is the darkest of a stroke that lies at right angles to `across`.
    fn is_crest(&self, at: IVec2, across: IVec2) -> bool {
        let here = self.at(at);
        let ends = [at + across.perp(), at - across.perp()];
        let goes_on = |end: IVec2| (-1..=1).any(|step| self.at(end + across * step) > FAINT);
        // The soft edge of a wider stroke has more ink on one side, and nothing on the other.
        let is_stroke =
            ends.into_iter().all(goes_on) || ends.iter().all(|&end| self.at(end) <= here);
        is_stroke && here >= self.at(at - across) && here > self.at(at + across)
    }
}
