//! `--bench`.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Flags, load, print};
use crate::effect::{Assets, Catalogue};
use crate::math::Time;
use crate::player::Show;
use crate::reel::{Playhead, Stage};

/// Each frame counts at its quickest, which leaves out the time that other programs took.
const PASSES: usize = 2;
/// No more than this much of a part is timed.
const LONGEST: Time = Time::from_seconds(60.0);

/// Prints a line for each part as it is timed. With nothing named, that is every effect.
pub fn run(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<()> {
    let mut flags = Flags { hold: true, shuffle: false, start: 0.0, ..flags.clone() };
    if flags.effect.is_empty() && flags.files.is_empty() {
        flags.effect.push("all".into());
    }
    let reel = load::reel(&flags, catalogue, assets)?;
    let Show { mut playhead, stage, .. } = load::show(&flags, reel);
    for _ in 0..playhead.reel().parts().len() {
        let microseconds = frame_cost(&playhead, &stage)?.as_secs_f64() * 1e6;
        print(&format!("{}\t{microseconds:.1}\n", playhead.part().name()))?;
        playhead.skip(true, false);
    }
    Ok(())
}

/// The mean cost of one tick and one draw, over the length of the current part.
fn frame_cost(start: &Playhead, stage: &Stage) -> Result<Duration> {
    let frames = start.part().length.min(LONGEST).ticks().max(1);
    let mut costs = vec![Duration::MAX; frames as usize];
    for _ in 0..PASSES {
        let (mut playhead, mut stage) = (start.clone(), stage.emptied());
        stage.render(&playhead)?;
        for cost in &mut costs {
            playhead.advance(Time::from_ticks(1));
            let began = Instant::now();
            stage.render(&playhead)?;
            *cost = began.elapsed().min(*cost);
        }
    }
    Ok(costs.iter().sum::<Duration>() / frames as u32)
}
