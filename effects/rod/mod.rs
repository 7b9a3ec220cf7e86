//! A bent rod that grows from a path written as text.
//!
//! The rod is a chain of rings, each joined to the next by quads. It grows without being rebuilt:
//! the rings beyond the tip are all moved onto the tip, where their quads have no area and the end
//! cap comes to rest. Its polish is a picture of a mirrored ball, looked up by the way each corner
//! faces, which draws long highlights down the straights.

mod coil;

use anyhow::Result;
use coil::COIL;
use glam::{Affine3A, EulerRot, Quat, Vec3};
use mode13h::effect::option::{Number, PaletteOption, Text};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{ease, lerp, phase, smoothstep, spin, wave};
use mode13h::scene::{Light, Material, Pipeline, Rod};
use mode13h::vga::{Screen, Shades};

use crate::effects::shared::dials::{Mount, Steering};
use crate::effects::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};
use crate::effects::shared::solids::studio::Studio;
use crate::effects::shared::surface::skin::Skin;
use crate::effects::shared::surface::textures;

const PATH: Text =
    Text::new("path", COIL, "Sections: straight LENGTH; bend DEGREES RADIUS; roll DEGREES")
        .checked_by(|path| Rod::new(path, 1.0).map(drop));
const RADIUS: Number =
    Number::new("radius", 7.0, 0.1..=100.0, "How thick it is, in the path's units");
const GROW: Number =
    Number::new("grow", 12.0, 0.0..=600.0, "Seconds between regrowths; 0 for none");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The rod's colours");

pub const EFFECT: Definition = Definition::new::<Bender>("rod", "A rod that grows, bend by bend")
    .with_options(&[
        &PATH,
        &RADIUS,
        &GROW,
        &SPEED,
        &PALETTE,
        &SCENERY.with_default("ocean"),
        &X,
        &Y,
        &SIZE,
        &YAW,
        &PITCH,
    ]);

const METAL: Shades = Shades::new(1, 64);
/// How far through a cycle of growth it starts, so that the first frame has much to show.
const HEAD_START: f64 = 0.42;

struct Bender {
    rod: Rod,
    /// This takes the path's coordinates into a ball around the origin.
    fit: Affine3A,
    cycle: f64,
    speed: Dial,
    steering: Steering,
    mount: Mount,
    skin: Skin,
    studio: Studio,
    pipeline: Pipeline,
}

impl Effect for Bender {
    fn new(setup: &Setup) -> Result<Self> {
        let rod = Rod::new(&setup.get(&PATH)?, setup.get(&RADIUS)?)?;
        let points = || rod.mesh().points().iter().copied();
        let low = points().fold(Vec3::INFINITY, Vec3::min);
        let center = low.midpoint(points().fold(Vec3::NEG_INFINITY, Vec3::max));
        let reach = points().map(|point| point.distance(center)).fold(0.0, f32::max);
        let ramp = setup.get(&PALETTE)?;
        let (ball, texels) =
            (textures::mirrored_ball(setup.noise()), textures::colors(&ramp, &ramp));
        Ok(Self {
            fit: Affine3A::from_scale(Vec3::splat(1.36 / reach))
                * Affine3A::from_translation(-center),
            rod,
            cycle: setup.get(&GROW)?.into(),
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            mount: Mount::new(setup)?,
            skin: Skin::new(ball, &texels, METAL),
            studio: Studio::new(setup, setup.get(&SCENERY)?, METAL)?,
            pipeline: Pipeline::default(),
        })
    }

    fn color_count(&self) -> usize {
        self.studio.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        if self.cycle > 0.0 {
            let through = phase(clock.seconds() + HEAD_START * self.cycle, self.cycle);
            self.rod.grow_to(self.length_at(through));
        }
        let time = self.speed.integral(clock);
        let turn = self.steering.turn(clock)
            * Quat::from_euler(EulerRot::XYZ, 0.3 * wave(time, 9.7), spin(time + 1.0, 14.0), 0.2);
        let place = Affine3A::from_quat(turn) * self.fit;

        self.studio.draw(screen);
        self.skin.set_colors(&mut screen.palette);
        let light = Light::new(Vec3::new(-0.5, 0.7, -0.6), 3.5, 0.62);
        let shot = self.studio.shot(self.mount.at(clock), 0.0);
        let mut view = self.pipeline.view(&mut screen.page, &shot.camera, light);
        shot.shadow(&mut view, self.rod.mesh(), place);
        view.draw(self.rod.mesh(), place, &Material::chrome(self.skin.textured()));
    }
}

impl Bender {
    /// It grows a section at a time, easing into each joint; it rests; and it is reeled most of the
    /// way back in.
    fn length_at(&self, through: f32) -> f32 {
        let joints = self.rod.joints();
        let kept = (joints.len() / 3) as f32;
        let grown = (through / 0.72).min(1.0) * smoothstep(1.0, 0.88, through);
        let sections = lerp(kept, joints.len() as f32, grown);
        let whole = (sections as usize).min(joints.len() - 1);
        let from = whole.checked_sub(1).map_or(0.0, |before| joints[before]);
        let into = sections - whole as f32;
        lerp(from, joints[whole], if through < 0.88 { ease(into) } else { into })
    }
}
