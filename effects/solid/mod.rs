//! Solid objects, in each of the ways that a 3D engine can draw them.
//!
//! A mesh keeps its own coordinates, and a fresh transform puts it in the world each frame: turning
//! the points in place would let errors pile up. A palette can't be multiplied by a brightness, so
//! light is a table, which gives the nearest slot for each texel at each of 32 levels. Chrome is no
//! more than a texture of a mirrored ball, looked up by the way each corner faces.

mod lamp;
mod options;
mod tour;
mod wardrobe;

use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use lamp::Lamp;
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Key, Setup};
use mode13h::math::{spin, wave};
use mode13h::scene::{Camera, Mesh, Pipeline, shapes};
use mode13h::vga::{Color, Ramp, Screen};
use options::*;
use tour::{Chosen, Exhibit, Tour};
use wardrobe::Wardrobe;

use crate::effects::shared::dials::{Mount, Steering};
use crate::effects::shared::options::{PITCH, SIZE, SPEED, X, Y, YAW};
use crate::effects::shared::solids::studio::Studio;
use crate::effects::shared::text::subtitle::{CAPTION, INK, Subtitle};

pub const EFFECT: Definition =
    Definition::new::<Solid>("solid", "Solids in wire, light, texture and chrome")
        .with_options(&[
            &MODE,
            &MODEL,
            &TEXTURE,
            &PICTURE,
            &COLOR,
            &PALETTE,
            &BACKGROUND,
            &AMBIENT,
            &STRENGTH,
            &AZIMUTH,
            &ELEVATION,
            &MOONS,
            &CAPTION,
            &SPEED,
            &X,
            &Y,
            &SIZE,
            &YAW,
            &PITCH,
        ])
        .with_keys(&[('r', "next render mode"), ('o', "next object"), ('t', "next texture")])
        .with_controls(&[("Up, Down", "raise and lower it"), ("Drag", "slide it over the floor")]);

/// How far it may be moved, in world units. Dragged to the near limit, it swallows the camera.
const LOWEST: Vec3 = vec3(-4.0, -1.0, -3.3);
const HIGHEST: Vec3 = vec3(4.0, 2.0, 12.0);

struct Solid {
    tour: Tour,
    shapes: Vec<(&'static str, Arc<Mesh>)>,
    wardrobe: Wardrobe,
    moon: Mesh,
    moons: usize,
    position: Vec3,
    speed: Dial,
    steering: Steering,
    mount: Mount,
    lamp: Lamp,
    studio: Studio,
    caption: Subtitle,
    pipeline: Pipeline,
}

impl Effect for Solid {
    fn new(setup: &Setup) -> Result<Self> {
        let slots =
            INK.then(if setup.is_bottom() { 256 - INK.end() - Studio::COLORS } else { 120 });
        let (model, background) = (setup.get(&MODEL)?, setup.get(&BACKGROUND)?);
        let wardrobe = Wardrobe::new(setup, model.as_deref(), slots)?;
        let (mode, texture) = (setup.get(&MODE)?.or(wardrobe.best_mode()), wardrobe.wanted);

        let built_in = SHAPES.iter().filter_map(|&name| Some((name, shapes::named(name)?.into())));
        let sky = Ramp::new([Color::BLACK, background, background.mix(Color::WHITE, 0.7)]);
        Ok(Self {
            tour: Tour {
                chosen: Chosen { mode, shape: model.is_some().then_some(0), texture },
                first_mode: if model.is_some() { Mode::Gouraud } else { Mode::TOUR[0] },
                shapes: usize::from(model.is_some()) + SHAPES.len(),
                textures: wardrobe.texture_count(),
            },
            moons: if model.is_some() { 0 } else { setup.get(&MOONS)? },
            shapes: (model.into_iter().map(|mesh| ("", mesh))).chain(built_in).collect(),
            wardrobe,
            moon: shapes::cube(),
            position: Vec3::ZERO,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            mount: Mount::new(setup)?,
            lamp: Lamp::new(setup)?,
            studio: Studio::new(setup, sky, slots)?,
            caption: Subtitle::new(setup)?,
            pipeline: Pipeline::default(),
        })
    }

    fn color_count(&self) -> usize {
        self.studio.end()
    }

    fn tick(&mut self, clock: &Clock, input: &Input) {
        self.position += vec3(input.drag().x / 80.0, 0.0, -input.drag().y / 25.0);
        for key in input.keys() {
            match key {
                Key::Up => self.position.y += 0.1,
                Key::Down => self.position.y -= 0.1,
                Key::Char(letter) => self.tour.press(*letter, clock.seconds()),
                _ => {}
            }
        }
        self.position = self.position.clamp(LOWEST, HIGHEST);
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let Exhibit { mode, shape, texture } = self.tour.at(clock.seconds());
        let (shape_name, mesh) = &self.shapes[shape];
        let is_model = shape_name.is_empty();
        // Lines and dots have nowhere to put a texture.
        let mode = if mesh.triangles().is_empty() { Mode::Wireframe } else { mode };
        let (skin, material) = self.wardrobe.outfit(mode, texture, is_model);

        let time = self.speed.integral(clock);
        let size = self.tour.size(clock.seconds());
        // A model has a right way up, and only nods.
        let (lean, head_start) = if is_model { (0.25, 1.0) } else { (0.7, 0.3) };
        let (pitch, yaw) = (lean * wave(time - 1.0, 7.3), spin(time + head_start, 12.0));
        let steered = self.steering.turn(clock);
        let turn = steered * Quat::from_euler(EulerRot::XYZ, pitch, yaw, 0.0);
        let place =
            Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, self.position);
        let moons = (0..self.moons).map(|moon| {
            let orbit = orbit(time + 11.0 * moon as f64 / self.moons as f64);
            (&self.moon, Affine3A::from_rotation_translation(steered, self.position) * orbit)
        });
        let objects = moons.chain([(&**mesh, place)]);

        self.studio.draw(screen);
        skin.set_colors(&mut screen.palette);
        let shot = self.studio.shot(self.mount.at(clock), 0.2 * wave(time, 13.0));
        let mut view = self.pipeline.view(&mut screen.page, &shot.camera, self.lamp.light(clock));
        if mode != Mode::Wireframe {
            objects.clone().for_each(|(mesh, place)| shot.shadow(&mut view, mesh, place));
        }
        objects.for_each(|(mesh, place)| view.draw(mesh, place, &material));
        // Where the near plane cuts a solid open, its inside shows.
        if shot
            .camera
            .project(self.position)
            .is_none_or(|middle| middle.depth < Camera::NEAR + size)
        {
            view.draw(mesh, place, &material.back_faces());
        }
        let mode_name = if mesh.triangles().is_empty() { "" } else { mode.name() };
        self.caption.draw(screen, mode_name, shape_name);
    }
}

/// A moon's place: small, tumbling, and once round a tilted ring in 11 seconds.
fn orbit(time: f64) -> Affine3A {
    let ring = Quat::from_rotation_z(0.22) * Quat::from_rotation_y(spin(time + 1.0, 11.0));
    let tumble = Quat::from_euler(EulerRot::XYZ, spin(time, 3.1), spin(time, 4.3), 0.0);
    Affine3A::from_scale_rotation_translation(Vec3::splat(0.2), tumble, ring * Vec3::X * 1.45)
}
