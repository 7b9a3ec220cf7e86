//! Which of its sizes the logo is shown at in a frame, and where.

use anyhow::Result;
use glam::{Affine2, IVec2, Vec2};
use mode13h::draw::Sprite;
use mode13h::effect::option::ANGLE;
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::wave;
use mode13h::vga::Shades;

use super::cast::Cast;
use super::options::{BOUNCE, GLINT, WOBBLE};
use super::sizes::Sizes;
use super::turned;
use crate::shared::dials::{Mount, Stance};

/// A logo that bounces lands once in this many beats.
const HOP_BEATS: f64 = 2.0;

/// The logo in one frame.
pub struct Showing<'a> {
    pub cast: &'a Cast,
    pub sprite: &'a Sprite,
    /// This takes the sprite's points to the screen.
    pub pose: Affine2,
    /// This is the sprite's top left on the screen, if it is neither zoomed nor turned.
    pub corner: Option<IVec2>,
    pub wobble: f32,
}

pub struct Rig {
    /// The logo needs these slots, at whichever size.
    pub slots: Shades,
    sizes: Sizes,
    mount: Mount,
    angle: Dial,
    wobble: Dial,
    bounce: Dial,
}

impl Rig {
    pub fn new(setup: &Setup) -> Result<Self> {
        let sizes = Sizes::new(setup, setup.get(&GLINT)?)?;
        Ok(Self {
            slots: Shades::new(1, sizes.colors()),
            sizes,
            mount: Mount::new(setup)?,
            angle: setup.dial(&ANGLE)?,
            wobble: setup.dial(&WOBBLE)?,
            bounce: setup.dial(&BOUNCE)?,
        })
    }

    pub fn at(&self, clock: &Clock) -> Showing<'_> {
        let Stance { center, size: wanted } = self.mount.at(clock);
        let cast = self.sizes.nearest(wanted);
        let sprite = cast.emblem.frame_at(clock.seconds());
        let hop = self.bounce.at(clock) * wave(clock.beat(), 2.0 * HOP_BEATS).abs();
        let (center, size) = (center + Vec2::Y * self.sizes.nudge, sprite.size());
        let corner = (center - size / 2.0 - Vec2::Y * hop).floor();
        let (zoom, angle) = (wanted / cast.size, self.angle.at(clock));
        Showing {
            cast,
            sprite,
            pose: turned::pose(size, corner + size / 2.0, zoom, angle),
            corner: (zoom == 1.0 && angle == 0.0).then(|| corner.as_ivec2()),
            wobble: self.wobble.at(clock),
        }
    }
}
