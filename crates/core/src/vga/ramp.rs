//! Gradients.

use super::Color;

/// A gradient through evenly spaced colours. The built-in ones run from dark to light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ramp {
    stops: Vec<Color>,
}

impl Ramp {
    /// A gradient through `stops`. With none it is black.
    pub fn new(stops: impl Into<Vec<Color>>) -> Self {
        Self { stops: stops.into() }
    }

    /// The colours that it passes through.
    pub fn stops(&self) -> &[Color] {
        &self.stops
    }

    /// The colour `t` of the way along; `t` is held to 0..=1.
    #[inline]
    pub fn at(&self, t: f32) -> Color {
        let Some(&last) = self.stops.last() else { return Color::BLACK };
        let position = t.clamp(0.0, 1.0) * (self.stops.len() - 1) as f32;
        let stop = position as usize;
        match self.stops.get(stop..stop + 2) {
            Some(&[from, to]) => from.mix(to, position - stop as f32),
            _ => last,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_passes_through_its_stops() {
        let red = Color::new(60, 0, 0);
        let ramp = Ramp::new([Color::BLACK, red, Color::WHITE]);
        let along = [-1.0, 0.25, 0.5, 1.0].map(|t| ramp.at(t));
        assert_eq!(along, [Color::BLACK, Color::new(30, 0, 0), red, Color::WHITE]);
        assert_eq!(Ramp::new([red]).at(0.3), red);
        assert_eq!(Ramp::new([]).at(0.3), Color::BLACK);
    }
}
