//! The room. Its wall, floor, fan, shadow and pane are all one square, stretched and turned.

use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2, vec3};
use mode13h::draw::{Paint, Table, Texture};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{spin, wave};
use mode13h::scene::{Camera, Light, Material, Mesh, MeshBuilder, Pipeline};
use mode13h::vga::Page;

use super::Colors;
use super::art::{self, Mipmapped};
use crate::shared::dials::Steering;
use crate::shared::options::SPEED;
use crate::shared::textures;

/// The floor's height, the wall's distance and the fan's radius are in world units.
const FLOOR: f32 = -3.2;
const WALL: f32 = 4.0;
const FAN_RADIUS: f32 = 2.7;

pub struct Room {
    bricks: Mipmapped,
    plates: Mipmapped,
    fan: Mipmapped,
    /// These two are light maps.
    pool: Texture,
    fan_shadow: Texture,
    /// The shade table: the slot for a level of light and a texel.
    shades: Table,
    /// Over another effect there are only the fan and the pane.
    has_walls: bool,
    speed: Dial,
    steering: Steering,
    square: Mesh,
    pipeline: Pipeline,
}

impl Room {
    pub fn new(setup: &Setup, Colors { texels, palette, slots }: &Colors) -> Result<Self> {
        let mut square = MeshBuilder::default();
        let corners =
            [(-1., 1.), (1., 1.), (1., -1.), (-1., -1.)].map(|(x, y)| square.point(vec3(x, y, 0.)));
        square.face(&corners);
        Ok(Self {
            bricks: Mipmapped::opaque(textures::bricks(setup.noise()), texels),
            plates: Mipmapped::opaque(textures::plates(setup.noise()), texels),
            fan: Mipmapped::masked(art::fan(), texels),
            pool: art::pool_of_light(),
            fan_shadow: art::fan_shadow(),
            shades: Table::shading(texels, palette, *slots),
            has_walls: setup.is_bottom(),
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            square: square.build(),
            pipeline: Pipeline::default(),
        })
    }

    /// Painter's algorithm: it is drawn from the back to the front, since a blend needs what lies
    /// below it to be there.
    pub fn draw(
        &mut self,
        page: &mut Page,
        clock: &Clock,
        relight: &Table,
        has_mipmaps: bool,
        pane: Paint,
    ) {
        let time = self.speed.integral(clock);
        let eye = vec3(1.5 * wave(time, 14.0), -0.5 + 0.4 * wave(time, 9.0), -5.6);
        let camera = Camera::looking_at(eye, vec3(0.0, -0.3, 2.0)).zoomed(0.8);
        let mut view = self.pipeline.view(page, &camera, Light::new(Vec3::Y, 0.0, 0.0));
        let mut square = |size: Vec2, turn: Mat3, at: Vec3, paint: Paint| {
            let place =
                Affine3A::from_mat3_translation(turn * Mat3::from_diagonal(size.extend(1.0)), at);
            let material = Material::unlit(paint);
            // Back-face culling: only the side that faces the viewer is drawn, so it is submitted
            // once for each side.
            view.draw(&self.square, place, &material);
            view.draw(&self.square, place, &material.back_faces());
        };
        let steered = Mat3::from_quat(self.steering.turn(clock));
        let spun = steered * Mat3::from_quat(Quat::from_rotation_z(spin(time, 5.0)));

        if self.has_walls {
            let lit = |texture, repeats| {
                Paint::texture(texture).repeated(repeats).under(&self.pool, &self.shades)
            };
            let wall = lit(self.bricks.pick(has_mipmaps), vec2(8.0, 3.5));
            square(vec2(12.0, 5.0), Mat3::IDENTITY, vec3(0.0, FLOOR + 5.0, WALL), wall);
            let floor = lit(self.plates.pick(has_mipmaps), vec2(9.0, 3.0));
            let flat = Mat3::from_quat(Quat::from_rotation_x(-FRAC_PI_2));
            square(vec2(12.0, 4.0), flat, vec3(0.0, FLOOR, WALL - 4.0), floor);
            let shadow = Paint::texture(&self.fan_shadow).blended(relight);
            let on_wall =
                Mat3::from_cols(spun.x_axis.with_z(0.0), spun.y_axis.with_z(0.0), Vec3::Z);
            square(Vec2::splat(3.2), on_wall, vec3(1.7, 0.1, WALL), shadow);
        }
        let fan = Paint::texture(self.fan.pick(has_mipmaps)).lit(&self.shades).masked();
        // When it is seen edge on, the fan must come forward to clear the wall.
        let clear = WALL - FAN_RADIUS * steered.z_axis.truncate().length();
        square(Vec2::splat(FAN_RADIUS), spun, vec3(-0.3, 0.4, clear.min(2.0)), fan);

        let swing = steered * Mat3::from_quat(Quat::from_rotation_y(0.7 * wave(time + 1.0, 8.0)));
        square(Vec2::splat(1.45), swing, vec3(2.5 * wave(time - 2.2, 9.0), -0.8, -0.8), pane);
    }
}
