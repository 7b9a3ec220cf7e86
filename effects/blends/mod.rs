//! Four ways to put a texture on the screen, in one room.
//!
//! The walls are opaque. The fan is a square whose texture is masked: index 0 isn't drawn. The pane
//! is translucent, by a table that holds the nearest slot to each of its colours over each other.
//! And the fan's shadow is a light map: a texture not of colours but of levels of light, which picks
//! a row of the shade table for whatever is below. The back wall has a light map too, as a second
//! texture on the same face, so its bricks can repeat while its pool of light doesn't.

mod art;
mod blend;

use anyhow::Result;
use blend::{BLENDS, Blend};
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2, vec3};
use mode13h::draw::{Paint, Sprite, Table, Texture};
use mode13h::effect::option::{Choice, PaletteOption, PictureOption, Switch};
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Key, Setup};
use mode13h::math::{Step, spin, wave};
use mode13h::scene::{Camera, Light, Material, Mesh, MeshBuilder, Pipeline};
use mode13h::vga::{Color, Palette, Screen, Shades};

use crate::effects::shared::dials::Steering;
use crate::effects::shared::options::{PITCH, SPEED, YAW};
use crate::effects::shared::surface::skin::{palette_for, shades_of};
use crate::effects::shared::surface::textures;
use crate::effects::shared::text::subtitle::{CAPTION, INK, Subtitle};

const BLEND: Choice<Option<Blend>> = Choice::new("blend", "auto", BLENDS, "How the pane is drawn");
const MIPMAPS: Switch = Switch::new("mipmaps", true, "Smaller copies of textures for the distance");
const PICTURE: PictureOption = PictureOption::new("picture", "A picture of your own for the pane");
const PALETTE: PaletteOption = PaletteOption::new("palette", "copper", "The bricks' colours");

pub const EFFECT: Definition =
    Definition::new::<Blends>("blends", "A fan before a lit wall, behind tinted glass")
        .with_options(&[&BLEND, &MIPMAPS, &PICTURE, &PALETTE, &CAPTION, &SPEED, &YAW, &PITCH])
        .with_keys(&[('b', "next way to draw the pane"), ('i', "mipmaps on or off")]);

/// The tour spends this many seconds on each blend.
const STOP: f64 = 3.0;
/// The floor's height and the wall's distance, in world units.
const FLOOR: f32 = -3.2;
const WALL: f32 = 4.0;
const FAN_RADIUS: f32 = 2.7;

/// A texture that is kept both with mipmaps and without, so that a key can compare them.
struct Mipmapped {
    with: Texture,
    without: Texture,
}

impl Mipmapped {
    fn pick(&self, has_mipmaps: bool) -> &Texture {
        if has_mipmaps { &self.with } else { &self.without }
    }
}

struct Blends {
    blend: Option<Blend>,
    has_mipmaps: bool,
    bricks: Mipmapped,
    plates: Mipmapped,
    fan: Mipmapped,
    pane: Mipmapped,
    /// These three are light maps.
    pool: Texture,
    fan_shadow: Texture,
    pane_light: Texture,
    /// Both tables give a slot for a level of light: `shades` from a texel, `relight` from a slot.
    shades: Table,
    relight: Table,
    /// Both give a slot for a texel of the pane: `pane_shades` by the light, `glass` by what is
    /// below.
    pane_shades: Table,
    glass: Table,
    palette: Palette,
    slots: Shades,
    has_room: bool,
    speed: Dial,
    steering: Steering,
    square: Mesh,
    caption: Subtitle,
    pipeline: Pipeline,
}

impl Effect for Blends {
    fn new(setup: &Setup) -> Result<Self> {
        let slots = INK.then(if setup.is_bottom() { 256 } else { 100 });
        let texels = textures::colors(&setup.get(&PALETTE)?, &setup.palette("chrome")?);
        let (pane, tints) = match setup.get(&PICTURE)? {
            Some(picture) => {
                let art = picture.in_square(128, Shades::new(1, slots.count() / 4));
                (art.sprite().clone(), [&[Color::BLACK], art.colors()].concat())
            }
            None => (art::stained_glass(), art::TINTS.to_vec()),
        };
        let through =
            |tint: Color, below: Color| below.mix(tint.scaled(0.7 + below.brightness()), 0.62);
        let tinted = tints.iter().flat_map(|&tint| texels.iter().map(move |&c| through(tint, c)));
        let palette = palette_for(&tints, shades_of(&texels).chain(tinted), slots);
        // Where it is stacked, index 0 lies below, and counts as black.
        let glass = Table::blending(&tints, &palette, slots, through);
        let glass = Table::from_fn(|tint, below| match tint {
            0 => below,
            _ => glass.get(tint, below.max(slots.first())),
        });
        let relight = Table::shading(palette.colors(), &palette, slots);
        let relight = Table::from_fn(|level, below| match below {
            0 => 0,
            _ if level == Table::NEUTRAL => below,
            _ => relight.get(level, below),
        });

        let both = |picture, mipmap: &dyn Fn(Texture) -> Texture| Mipmapped {
            without: Texture::new(Sprite::clone(&picture)),
            with: mipmap(Texture::new(picture)),
        };
        let opaque = |picture| both(picture, &|texture| texture.with_mipmaps(&texels));
        let masked =
            |picture, colors| both(picture, &|texture| texture.with_masked_mipmaps(colors));
        let level = |x, y| match pane.get(x as i32, y as i32) {
            0 => Table::NEUTRAL,
            tint => (3.0 + 22.0 * tints[usize::from(tint)].brightness()) as u8,
        };
        let mut square = MeshBuilder::default();
        let corners =
            [(-1., 1.), (1., 1.), (1., -1.), (-1., -1.)].map(|(x, y)| square.point(vec3(x, y, 0.)));
        square.face(&corners);
        Ok(Self {
            blend: setup.get(&BLEND)?,
            has_mipmaps: setup.get(&MIPMAPS)?,
            bricks: opaque(textures::bricks(setup.noise())),
            plates: opaque(textures::plates(setup.noise())),
            fan: masked(art::fan(), &texels),
            pool: art::pool_of_light(),
            fan_shadow: art::fan_shadow(),
            pane_light: Texture::new(Sprite::from_fn(pane.width(), pane.height(), level)),
            pane: masked(pane, &tints),
            shades: Table::shading(&texels, &palette, slots),
            pane_shades: Table::shading(&tints, &palette, slots),
            relight,
            glass,
            palette,
            slots,
            has_room: setup.is_bottom(),
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            square: square.build(),
            caption: Subtitle::new(setup)?,
            pipeline: Pipeline::default(),
        })
    }

    fn color_count(&self) -> usize {
        self.slots.end()
    }

    fn tick(&mut self, clock: &Clock, input: &Input) {
        for key in input.keys() {
            match key {
                Key::Char('b') => self.blend = Some(self.blend(clock).next()),
                Key::Char('i') => self.has_mipmaps ^= true,
                _ => {}
            }
        }
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, blend) = (self.speed.integral(clock), self.blend(clock));
        let eye = vec3(1.5 * wave(time, 14.0), -0.5 + 0.4 * wave(time, 9.0), -5.6);
        let camera = Camera::looking_at(eye, vec3(0.0, -0.3, 2.0)).zoomed(0.8);
        screen.palette.clone_from(&self.palette);
        let mut view = self.pipeline.view(&mut screen.page, &camera, Light::new(Vec3::Y, 0.0, 0.0));
        let mut square = |size: Vec2, turn: Mat3, at: Vec3, paint: Paint| {
            let place =
                Affine3A::from_mat3_translation(turn * Mat3::from_diagonal(size.extend(1.0)), at);
            let material = Material::unlit(paint);
            // Only the side that faces the viewer is drawn.
            view.draw(&self.square, place, &material);
            view.draw(&self.square, place, &material.back_faces());
        };
        let steered = Mat3::from_quat(self.steering.turn(clock));
        let spun = steered * Mat3::from_quat(Quat::from_rotation_z(spin(time, 5.0)));

        if self.has_room {
            let lit = |texture, repeats| {
                Paint::texture(texture).repeated(repeats).under(&self.pool, &self.shades)
            };
            let wall = lit(self.bricks.pick(self.has_mipmaps), vec2(8.0, 3.5));
            square(vec2(12.0, 5.0), Mat3::IDENTITY, vec3(0.0, FLOOR + 5.0, WALL), wall);
            let floor = lit(self.plates.pick(self.has_mipmaps), vec2(9.0, 3.0));
            let flat = Mat3::from_quat(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
            square(vec2(12.0, 4.0), flat, vec3(0.0, FLOOR, WALL - 4.0), floor);
            let shadow = Paint::texture(&self.fan_shadow).blended(&self.relight);
            let on_wall =
                Mat3::from_cols(spun.x_axis.with_z(0.0), spun.y_axis.with_z(0.0), Vec3::Z);
            square(Vec2::splat(3.2), on_wall, vec3(1.7, 0.1, WALL), shadow);
        }
        let fan = Paint::texture(self.fan.pick(self.has_mipmaps)).lit(&self.shades).masked();
        // Edge on, it must come forward to clear the wall.
        let clear = WALL - FAN_RADIUS * steered.z_axis.truncate().length();
        square(Vec2::splat(FAN_RADIUS), spun, vec3(-0.3, 0.4, clear.min(2.0)), fan);

        let pane = Paint::texture(self.pane.pick(self.has_mipmaps));
        let pane = match blend {
            Blend::Translucent => pane.blended(&self.glass),
            Blend::LightMap => Paint::texture(&self.pane_light).blended(&self.relight),
            Blend::Masked => pane.lit(&self.pane_shades).masked(),
            Blend::Opaque => pane.lit(&self.pane_shades),
        };
        let swing = steered * Mat3::from_quat(Quat::from_rotation_y(0.7 * wave(time + 1.0, 8.0)));
        square(Vec2::splat(1.45), swing, vec3(2.5 * wave(time - 2.2, 9.0), -0.8, -0.8), pane);
        let mipmaps = if self.has_mipmaps { "" } else { "without mipmaps" };
        self.caption.draw(screen, blend.name(), mipmaps);
    }
}

impl Blends {
    fn blend(&self, clock: &Clock) -> Blend {
        let stop = Step::at(clock.seconds(), STOP, 0.0).count();
        self.blend.unwrap_or(Blend::TOUR[stop % Blend::TOUR.len()])
    }
}
