//! How the formations turn, and change into each other.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{EulerRot, Quat};
use mode13h::effect::{Clock, Dial, Setup};
use mode13h::math::{Step, ease};

use super::formations::{BALL_RADIUS, BALLS, Bead, formations, model_formation};
use super::lesson::Stage;
use super::options::MODEL;
use crate::shared::dials::Steering;
use crate::shared::options::SPEED;
use crate::shared::sway::Sway;

/// Seconds that a formation lasts, and that the change to the next takes.
const HOLD: f64 = 4.0;
const MORPH: f64 = 1.5;
/// The last ball sets out this much later than the first, as a share of one ball's journey.
const STAGGER: f32 = 0.6;
/// It nods, looks from side to side and tilts, in radians.
const NOD: Sway = Sway { reach: 0.5, period: 7.0, lead: 1.0 };
const LOOK: Sway = Sway { reach: 0.75, period: HOLD, lead: 0.0 };
const TILT: Sway = Sway { reach: 0.3, period: 11.0, lead: 0.0 };
/// It rests at the first size, and gains the second on every other beat.
const THROB: (f32, f32) = (0.97, 0.04);

pub struct Dance {
    formations: Vec<Vec<Bead>>,
    pub ball_radius: f32,
    beads: Vec<Bead>,
    speed: Dial,
    steering: Steering,
    stage: Stage,
}

impl Dance {
    pub fn new(setup: &Setup, stage: Stage) -> Result<Self> {
        let model = setup.get(&MODEL)?.map(|mesh| model_formation(&mesh));
        // The more balls a model has, the smaller they are, so that they cover the same area.
        let crowd = model.as_ref().map_or(BALLS, Vec::len).max(BALLS) as f32 / BALLS as f32;
        Ok(Self {
            formations: model.map_or_else(formations, |balls| vec![balls]),
            ball_radius: BALL_RADIUS / crowd.sqrt(),
            beads: Vec::new(),
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            stage,
        })
    }

    /// Where each ball is now.
    pub fn at(&mut self, clock: &Clock) -> &[Bead] {
        let time = self.speed.integral(clock);
        // The lesson keeps to the second formation, which is the cube.
        let step = Step::at(if self.stage == Stage::Whole { time } else { HOLD }, HOLD, MORPH);
        // It turns fastest while it changes, and so faces the viewer while it rests.
        let yaw = LOOK.at(time) + TAU * ease(step.blend());
        let turn = self.steering.turn(clock)
            * Quat::from_euler(EulerRot::XYZ, NOD.at(time), -yaw, TILT.at(time));
        let size = THROB.0 + THROB.1 * clock.pulse(2.0);

        let (from, to) = step.pair(self.formations.len());
        let pair = [&self.formations[from], &self.formations[to]];
        let count = pair[0].len().max(pair[1].len());
        self.beads.clear();
        self.beads.extend((0..count).map(|number| {
            // A smaller formation hides its spare balls inside the others.
            let [from, to] = pair.map(|beads| beads[number * beads.len() / count]);
            let wait = STAGGER * number as f32 / count as f32;
            let blend = ease(step.blend() * (1.0 + STAGGER) - wait);
            let is_accent = if blend < 0.5 { from.is_accent } else { to.is_accent };
            Bead { place: turn * from.place.lerp(to.place, blend) * size, is_accent }
        }));
        &self.beads
    }
}
