//! Which mode, shape and texture are on show: those that were chosen, or else each in turn.

use std::sync::Arc;

use anyhow::Result;
use mode13h::effect::{Key, Setup};
use mode13h::math::{Step, ease, overshoot};
use mode13h::scene::{Mesh, shapes};

use super::options::{MODE, Mode, SHAPES};
use super::wardrobe::Wardrobe;

/// The tour stops for `STOP` seconds, and a shape takes `CHANGE` seconds to shrink away.
const STOP: f64 = 2.5;
const CHANGE: f64 = 0.3;
/// The built-in shapes are shown at this size.
const ON_TOUR: f32 = 1.14;

/// What is on show.
pub struct Exhibit<'a> {
    pub mode: Mode,
    pub mesh: &'a Mesh,
    /// The user's model has no name.
    pub name: &'static str,
    /// This is a place in the wardrobe's list.
    pub texture: usize,
    pub size: f32,
}

impl Exhibit<'_> {
    pub fn is_model(&self) -> bool {
        self.name.is_empty()
    }

    /// Lines and dots look the same in every mode.
    pub fn mode_name(&self) -> &'static str {
        if self.mesh.triangles().is_empty() { "" } else { self.mode.name() }
    }
}

/// Whatever is `None` follows the tour.
#[derive(Clone, Copy)]
struct Chosen {
    mode: Option<Mode>,
    shape: Option<usize>,
    texture: Option<usize>,
}

pub struct Tour {
    chosen: Chosen,
    first_mode: Mode,
    shapes: Vec<(&'static str, Arc<Mesh>)>,
    textures: usize,
}

impl Tour {
    pub fn new(setup: &Setup, model: Option<Arc<Mesh>>, wardrobe: &Wardrobe) -> Result<Self> {
        let mode = setup.get(&MODE)?.or(wardrobe.best_mode());
        let built_in = SHAPES.iter().filter_map(|&name| Some((name, shapes::named(name)?.into())));
        Ok(Self {
            chosen: Chosen { mode, shape: model.is_some().then_some(0), texture: wardrobe.wanted },
            first_mode: if model.is_some() { Mode::Gouraud } else { Mode::TOUR[0] },
            shapes: (model.into_iter().map(|mesh| ("", mesh))).chain(built_in).collect(),
            textures: wardrobe.texture_count(),
        })
    }

    pub fn exhibit(&self, seconds: f64) -> Exhibit<'_> {
        let (mode, shape, texture) = self.at(seconds);
        let (name, mesh) = &self.shapes[shape];
        // Lines and dots have nowhere to put a texture.
        let mode = if mesh.triangles().is_empty() { Mode::Wireframe } else { mode };
        let size = if self.chosen.shape.is_none() { ON_TOUR * pop(seconds) } else { 1.0 };
        Exhibit { mode, mesh, name, texture, size }
    }

    /// The mode, and the places of the shape and the texture in their lists.
    fn at(&self, seconds: f64) -> (Mode, usize, usize) {
        let stop = self.first_mode.stop() + Step::at(seconds, STOP, CHANGE).count();
        // Shapes slip by one each lap, so that every shape meets every mode. Textures slip too.
        let (shape, texture) = (stop + stop / Mode::TOUR.len(), stop + stop / 5 + 3);
        (
            self.chosen.mode.unwrap_or(Mode::TOUR[stop % Mode::TOUR.len()]),
            self.chosen.shape.unwrap_or(shape) % self.shapes.len(),
            self.chosen.texture.unwrap_or(texture) % self.textures,
        )
    }

    /// A key ends the tour, and steps one list on.
    pub fn press(&mut self, key: Key, seconds: f64) {
        let (mut mode, mut shape, mut texture) = self.at(seconds);
        match key {
            Key::Char('r') => mode = Mode::TOUR[(mode.stop() + 1) % Mode::TOUR.len()],
            Key::Char('o') => shape += 1,
            Key::Char('t') if mode == Mode::Textured => texture += 1,
            Key::Char('t') => (mode, texture) = (Mode::ShadedTexture, texture + 1),
            _ => return,
        }
        self.chosen = Chosen { mode: Some(mode), shape: Some(shape), texture: Some(texture) };
    }
}

/// The size of a shape on the tour: it springs up, rests, and shrinks away.
fn pop(seconds: f64) -> f32 {
    let grown =
        if seconds < STOP { 1.0 } else { overshoot((seconds % STOP / CHANGE / 1.5) as f32) };
    grown * (1.0 - ease(Step::at(seconds, STOP, CHANGE).blend()))
}
