//! The lesson: from a straight line of letters to a waving banner.

use anyhow::Result;
use mode13h::effect::option::{AnyOption, Count, Switch};
use mode13h::effect::{LessonStep, Setup};

use super::SWELLS;

pub const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "Draw the letters side by side on a hidden page, and copy it to the screen. Start further left each frame, and they scroll.",
        "wave=0 y=80 staged=off",
    ),
    LessonStep::new(
        "Copy it in strips, and lift each by the sine of its x. Wide strips tear the letters apart.",
        "wave=38 strip=32 sines=1 lit=off y=80 staged=off",
    ),
    LessonStep::new(
        "Make each strip one column wide, and the letters bend. Adding the time to the angle makes the wave roll.",
        "wave=38 sines=1 lit=off y=80 staged=off",
    ),
    LessonStep::new(
        "Add a shorter, lower sine that rolls the other way. Now the wave keeps changing its shape.",
        "wave=38 lit=off y=80 staged=off",
    ),
    LessonStep::new(
        "The letters' shades run from dark to light. Add the wave's slope to each index, and the uphill side catches the light.",
        "wave=38 y=80 staged=off",
    ),
    LessonStep::new(
        "The banner is the same trick with no letters: a stripe in each column, lifted and lit by the same two numbers.",
        "y=80",
    ),
];

const STRIP: Count = Count::new("strip", 1, 1..=80, "How many columns are lifted together");
const SINES: Count =
    Count::new("sines", SWELLS.len(), 1..=SWELLS.len(), "How many sines are added");
const LIT: Switch = Switch::new("lit", true, "Whether the letters catch the light");
const STAGED: Switch = Switch::new("staged", true, "Whether there is scenery");
pub const OPTIONS: &[&dyn AnyOption] = &[&STRIP, &SINES, &LIT, &STAGED];

/// How a step of the lesson differs from the real effect.
#[derive(Clone, Copy)]
pub struct WaveStudy {
    pub strip: usize,
    pub sines: usize,
    pub is_lit: bool,
    pub has_scenery: bool,
}

impl WaveStudy {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            strip: setup.get(&STRIP)?,
            sines: setup.get(&SINES)?,
            is_lit: setup.get(&LIT)?,
            has_scenery: setup.get(&STAGED)?,
        })
    }
}
