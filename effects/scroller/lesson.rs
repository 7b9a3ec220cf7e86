//! The lesson: from a straight line of letters to a waving banner.

use anyhow::Result;
use mode13h::effect::option::{AnyOption, Count, Number, Switch};
use mode13h::effect::{LessonStep, Setup};

use super::{GLEAM, SINES, Sine};

pub const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "Draw the letters side by side on a hidden page, and copy it to the screen. Draw them a pixel further left each frame.",
        "wave=0 y=80 staged=off",
    ),
    LessonStep::new(
        "Copy it in strips, and lift each by the sine of its x plus the time. Wide strips tear the letters apart.",
        "wave=34 strip=32 second-sine=0 gleam=0 y=80 staged=off",
    ),
    LessonStep::new(
        "Make each strip one column wide, and the letters bend smoothly as they pass through the wave.",
        "wave=34 second-sine=0 gleam=0 y=80 staged=off",
    ),
    LessonStep::new(
        "Add a shorter, lower sine that rolls the other way. Now the wave keeps changing its shape.",
        "wave=28 second-sine=2.6 gleam=0 y=80 staged=off",
    ),
    LessonStep::new(
        "The letters' shades run from dark to light. Add the wave's slope to each index, and the downhill side falls into shade.",
        "wave=28 second-sine=2.6 gleam=13 y=80 staged=off",
    ),
    LessonStep::new(
        "The banner is the same trick with no letters: a stripe in each column, lifted and lit by the same two numbers.",
        "y=80",
    ),
];

const STRIP: Count = Count::new("strip", 1, 1..=80, "How many columns are lifted together");
const SECOND: Number =
    Number::new("second-sine", 1.0, 0.0..=4.0, "How many times its usual height the short sine is");
const LIGHT: Number = Number::new("gleam", GLEAM, 0.0..=20.0, "How many shades a slope of 1 adds");
const STAGED: Switch = Switch::new("staged", true, "Whether there is scenery");
pub const OPTIONS: &[&dyn AnyOption] = &[&STRIP, &SECOND, &LIGHT, &STAGED];

/// How a step of the lesson differs from the real effect.
#[derive(Clone, Copy)]
pub struct WaveStudy {
    pub strip: usize,
    pub(super) sines: [Sine; 2],
    pub gleam: f32,
    pub has_scenery: bool,
}

impl WaveStudy {
    pub fn new(setup: &Setup) -> Result<Self> {
        let [long, short] = SINES;
        Ok(Self {
            strip: setup.get(&STRIP)?,
            sines: [long, Sine { height: short.height * setup.get(&SECOND)?, ..short }],
            gleam: setup.get(&LIGHT)?,
            has_scenery: setup.get(&STAGED)?,
        })
    }
}
