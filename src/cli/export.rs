//! Chooses what kind of file `--output` means, and writes it.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Flags, load};
use crate::effect::{Assets, Mistake};
use crate::math::Time;
use crate::output::{PngSequence, save_png};
use crate::player::Export;
use crate::reel::Reel;

const PNG_SCALE: u32 = 2;
const PNG_FPS: u32 = 60;

pub fn run(flags: &Flags, reel: Reel, assets: &Assets, path: &Path) -> Result<()> {
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, Mistake::error(format!("{}: the output must end in .png", path.display())));
    let canvas = flags.sizing().canvas(PNG_SCALE);
    let export = frames(flags, &reel, PNG_FPS);
    let mut show = load::show(flags, reel);
    match PngSequence::new(path, canvas) {
        Some(sequence) => {
            spare_inputs((0..export.frames()).map(|frame| sequence.path(frame)), assets)?;
            export.run(show, Box::new(sequence))
        }
        None => {
            spare_inputs([path], assets)?;
            save_png(show.render()?, canvas, path)
        }
    }
}

/// Without `--duration`, from `--start` to the end of that lap.
fn frames(flags: &Flags, reel: &Reel, default_fps: u32) -> Export {
    let lap = reel.length().seconds();
    let rest = if reel.is_lone() { lap } else { lap - flags.start % lap };
    Export {
        start: Time::from_seconds(flags.start),
        duration: flags.duration.unwrap_or(rest / flags.speed),
        speed: flags.speed,
        fps: flags.fps.unwrap_or(default_fps),
    }
}

fn spare_inputs(outputs: impl IntoIterator<Item: AsRef<Path>>, assets: &Assets) -> Result<()> {
    let inputs: Vec<_> = assets.opened().iter().flat_map(|path| path.canonicalize()).collect();
    for output in outputs.into_iter().take_while(|_| !inputs.is_empty()) {
        let output = output.as_ref();
        if output.canonicalize().is_ok_and(|output| inputs.contains(&output)) {
            let name = output.display();
            return Err(Mistake::error(format!("{name} is an input too; choose another output")));
        }
    }
    Ok(())
}
