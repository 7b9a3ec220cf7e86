//! Solid objects, in each of the ways that a 3D engine can draw them.
//!
//! A solid is a mesh of triangles, and the ways differ only in what fills each one. Light is how
//! squarely a surface faces the lamp: the dot product of the two directions. A palette can't be
//! multiplied by that, so a table gives the nearest slot for each colour at each of 32 levels.
//! Chrome is no more than a picture of a mirrored ball, looked up by the way each corner faces.

mod hall;
mod lamp;
mod lesson;
mod options;
mod tour;
mod turntable;
mod wardrobe;

use anyhow::Result;
use lamp::Lamp;
use mode13h::draw::Paint;
use mode13h::effect::{Clock, Definition, Effect, Input, Setup};
use mode13h::scene::{Material, Pipeline};
use mode13h::vga::Screen;
use options::{MODEL, Mode};
use tour::Tour;
use turntable::Turntable;
use wardrobe::Wardrobe;

use crate::shared::solids::studio::Studio;
use crate::shared::text::subtitle::{INK, Subtitle};

/// What fills a triangle. Both paints pass through the table of light on their way to the page.
fn material<'a>(mode: Mode, color: Paint<'a>, texture: Paint<'a>) -> Material<'a> {
    match mode {
        // It isn't filled: only its edges are drawn.
        Mode::Wireframe => Material::wireframe(color),
        Mode::Solid => Material::unlit(color),
        // The light is worked out once, from the way that the triangle faces.
        Mode::Shaded => Material::flat(color),
        // It is worked out at each corner, from the mean of the faces there, and blended between.
        Mode::Gouraud => Material::smooth(color),
        // Each corner has a place on a picture, and those places are blended instead.
        Mode::Textured => Material::unlit(texture),
        Mode::ShadedTexture => Material::smooth(texture),
        // A corner that faces (x, y, z) has the place (x, y) on the ball.
        Mode::Chrome => Material::chrome(texture),
    }
}

pub const EFFECT: Definition =
    Definition::new::<Solid>("solid", "Solids in wire, light, texture and chrome")
        .with_options(options::ALL)
        .with_keys(&[('r', "next render mode"), ('o', "next object"), ('t', "next texture")])
        .with_controls(&[("Up, Down", "raise and lower it"), ("Drag", "slide it over the floor")])
        .with_step_options(&[&lesson::SHOW_TEXTURE])
        .with_steps(lesson::STEPS);

/// Stacked on another effect, it has this many colours. Alone, it has all that the hall leaves.
const STACKED_COLORS: usize = 120;

struct Solid {
    tour: Tour,
    wardrobe: Wardrobe,
    turntable: Turntable,
    lamp: Lamp,
    studio: Studio,
    caption: Subtitle,
    shows_texture: bool,
    pipeline: Pipeline,
}

impl Effect for Solid {
    fn new(setup: &Setup) -> Result<Self> {
        let spare = 256 - INK.end() - Studio::COLORS;
        let slots = INK.then(if setup.is_bottom() { spare } else { STACKED_COLORS });
        let model = setup.get(&MODEL)?;
        let wardrobe = Wardrobe::new(setup, model.as_deref(), slots)?;
        Ok(Self {
            turntable: Turntable::new(setup, model.is_some())?,
            tour: Tour::new(setup, model, &wardrobe)?,
            wardrobe,
            lamp: Lamp::new(setup)?,
            studio: hall::studio(setup, slots)?,
            caption: Subtitle::new(setup)?,
            shows_texture: setup.get(&lesson::SHOW_TEXTURE)?,
            pipeline: Pipeline::default(),
        })
    }

    fn color_count(&self) -> usize {
        self.studio.end()
    }

    fn tick(&mut self, clock: &Clock, input: &Input) {
        self.turntable.follow(input);
        input.keys().iter().for_each(|&key| self.tour.press(key, clock.seconds()));
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let exhibit = self.tour.exhibit(clock.seconds());
        let (skin, material) = self.wardrobe.outfit(&exhibit);
        let shot = self.turntable.shot(&self.studio, clock);
        let objects = self.turntable.objects(&exhibit, clock);

        self.studio.draw(screen);
        skin.set_colors(&mut screen.palette);
        let mut view = self.pipeline.view(&mut screen.page, &shot.camera, self.lamp.light(clock));
        if exhibit.mode != Mode::Wireframe {
            objects.clone().take(1).for_each(|(mesh, place)| shot.shadow(&mut view, mesh, place));
        }
        objects.clone().for_each(|(mesh, place)| view.draw(mesh, place, &material));
        // Where the near plane cuts a solid open, its inside shows.
        if self.turntable.is_cut_open(&shot.camera, exhibit.size) {
            objects.for_each(|(mesh, place)| view.draw(mesh, place, &material.back_faces()));
        }
        if let Some(foot) = shot.foot(self.turntable.position) {
            self.studio.reflect(screen, foot);
        }
        if self.shows_texture {
            lesson::show_texture(&mut screen.page, skin);
        }
        self.caption.draw(screen, exhibit.mode_name(), exhibit.name);
    }
}
