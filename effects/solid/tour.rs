//! Which mode, shape and texture are on show: those that were chosen, or else each in turn.

use mode13h::math::{Step, ease, overshoot};

use super::options::Mode;

/// The tour stops for `STOP` seconds, and a shape takes `CHANGE` seconds to shrink away.
const STOP: f64 = 2.5;
const CHANGE: f64 = 0.3;

/// What is on show. The shape and the texture are places in their lists.
#[derive(Clone, Copy)]
pub struct Exhibit {
    pub mode: Mode,
    pub shape: usize,
    pub texture: usize,
}

/// Whatever is `None` follows the tour.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub mode: Option<Mode>,
    pub shape: Option<usize>,
    pub texture: Option<usize>,
}

pub struct Tour {
    pub chosen: Chosen,
    pub first_mode: Mode,
    pub shapes: usize,
    pub textures: usize,
}

impl Tour {
    pub fn at(&self, seconds: f64) -> Exhibit {
        let stop = self.first_mode.stop() + Step::at(seconds, STOP, CHANGE).count();
        // Shapes slip by one each lap, so that every shape meets every mode. Textures slip too.
        let (shape, texture) = (stop + stop / Mode::TOUR.len(), stop + stop / 5 + 3);
        Exhibit {
            mode: self.chosen.mode.unwrap_or(Mode::TOUR[stop % Mode::TOUR.len()]),
            shape: self.chosen.shape.unwrap_or(shape) % self.shapes,
            texture: self.chosen.texture.unwrap_or(texture) % self.textures,
        }
    }

    /// A key ends the tour, and steps one list on.
    pub fn press(&mut self, key: char, seconds: f64) {
        let Exhibit { mut mode, mut shape, mut texture } = self.at(seconds);
        match key {
            'r' => mode = Mode::TOUR[(mode.stop() + 1) % Mode::TOUR.len()],
            'o' => shape += 1,
            't' if mode == Mode::Textured => texture += 1,
            't' => (mode, texture) = (Mode::ShadedTexture, texture + 1),
            _ => return,
        }
        self.chosen = Chosen { mode: Some(mode), shape: Some(shape), texture: Some(texture) };
    }

    /// The size of the shape on show.
    pub fn size(&self, seconds: f64) -> f32 {
        if self.chosen.shape.is_none() { pop(seconds) } else { 1.0 }
    }
}

/// The size of a shape on the tour: it springs up, rests, and shrinks away.
fn pop(seconds: f64) -> f32 {
    let grown =
        if seconds < STOP { 1.0 } else { overshoot((seconds % STOP / CHANGE / 1.5) as f32) };
    grown * (1.0 - ease(Step::at(seconds, STOP, CHANGE).blend()))
}
