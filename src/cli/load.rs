//! From flags to a show.

use std::sync::Arc;

use anyhow::Result;

use super::Flags;
use crate::effect::{Assets, Catalogue, Mistake};
use crate::formats::File;
use crate::math::Time;
use crate::player::Show;
use crate::reel::{Playhead, Reel, Script, Stage};

pub fn reel(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<Reel> {
    Reel::new(&script(flags, catalogue, assets)?, &flags.overrides(), catalogue, assets)
}

/// The reel at `--start`.
pub fn show(flags: &Flags, reel: Reel) -> Show {
    let mut playhead = Playhead::new(Arc::new(reel), flags.rules());
    playhead.seek(Time::from_seconds(flags.start));
    Show { playhead, stage: Stage::new(flags.seed) }
}

fn script(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<Script> {
    match (flags.effects(), flags.files.as_slice(), catalogue.reel()) {
        (Some(effects), ..) => Ok(Script::of_effects(&effects)),
        (None, [], None) => Ok(Script::of_effects("all")),
        (None, [], Some(reel)) => Script::read(&File::from_bytes("built-in reel", reel.as_bytes())),
        (None, [path], _) => Script::read(&assets.open(path)?),
        (None, _, _) => Err(Mistake::error("only one reel file can play at a time")),
    }
}
