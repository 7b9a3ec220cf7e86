//! The lesson: from eight dots to a cube of light.

use anyhow::Result;
use glam::{Vec3, vec3};
use mode13h::effect::option::{AnyOption, Choice, Switch};
use mode13h::effect::{LessonStep, Setup};

use super::wires::Strokes;

pub const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "A cube is eight corners, each with an x, a y and a z. Forget z, and plot x and y.",
        "strokes=corners perspective=off trails=0 speed=0 in-orbit=off y=82 size=0.54",
    ),
    LessonStep::new(
        "Join the corners that differ along one axis only. That makes twelve lines.",
        "strokes=lines perspective=off trails=0 speed=0 in-orbit=off y=82 size=0.54",
    ),
    LessonStep::new(
        "A turn about z is x cos a - y sin a, x sin a + y cos a. Do that about each axis. It moves, but which side is the front?",
        "strokes=lines perspective=off trails=0 in-orbit=off y=82 size=0.54",
    ),
    LessonStep::new(
        "Push it away along z, and divide x and y by z. The far face shrinks, and that is all there is to perspective.",
        "strokes=lines trails=0 in-orbit=off y=82 size=0.54",
    ),
    LessonStep::new(
        "Make near lines thicker and brighter than far ones, and the eye can no longer turn it inside out.",
        "trails=0 in-orbit=off y=82 size=0.54",
    ),
    LessonStep::new(
        "Its angles come from the clock alone, so an echo needs no memory. Draw it as it was a moment ago, and smaller.",
        "in-orbit=off y=82 size=0.54",
    ),
    LessonStep::new(
        "Last, move its centre about before the division, and it flies.",
        "y=90 size=0.85",
    ),
];

pub const STROKES: Choice<Strokes> = Choice::new(
    "strokes",
    "beams",
    &[("corners", Strokes::Corners), ("lines", Strokes::Lines), ("beams", Strokes::Beams)],
    "What is drawn of each edge",
);
pub const PERSPECTIVE: Switch =
    Switch::new("perspective", true, "Whether x and y are divided by z");
pub const IN_ORBIT: Switch =
    Switch::new("in-orbit", true, "Whether it flies over the planet, or stays close");
pub const OPTIONS: &[&dyn AnyOption] = &[&STROKES, &PERSPECTIVE, &IN_ORBIT];

/// Out of orbit the cube is here, so near that its perspective is plain to see.
pub const CLOSE_BY: Vec3 = vec3(0.0, 0.0, 1.8);

/// How a step of the lesson differs from the real effect.
pub struct CubeStudy {
    pub has_perspective: bool,
    pub is_in_orbit: bool,
}

impl CubeStudy {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { has_perspective: setup.get(&PERSPECTIVE)?, is_in_orbit: setup.get(&IN_ORBIT)? })
    }
}
