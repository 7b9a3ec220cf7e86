//! From flags to a show.

use std::sync::Arc;

use anyhow::Result;

use super::{Flags, files};
use crate::effect::{Assets, Catalogue};
use crate::fault::Mistake;
use crate::formats::File;
use crate::math::Time;
use crate::player::Show;
use crate::reel::{Overrides, Playhead, Reel, Script, Setting, Stage};

pub fn reel(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<Reel> {
    Reel::new(&script(flags, catalogue, assets)?, &overrides(flags, assets)?, catalogue, assets)
}

/// The flags' settings, with `--text-file` read in.
pub fn overrides(flags: &Flags, assets: &Assets) -> Result<Overrides> {
    let mut overrides = flags.overrides();
    if let Some(file) = &flags.text_file {
        overrides.settings.insert(0, Setting::on_command_line("text", &file.read(assets)?));
    }
    Ok(overrides)
}

/// The reel at `--start`.
pub fn show(flags: &Flags, reel: Reel) -> Show {
    let mut playhead = Playhead::new(Arc::new(reel), flags.rules());
    playhead.seek(Time::from_seconds(flags.start));
    Show { playhead, stage: Stage::new(flags.seed) }
}

fn script(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<Script> {
    match (flags.effects(), flags.files.as_slice(), catalogue.reel()) {
        (Some(effects), [], _) => Ok(Script::of_effects(&effects)),
        (Some(_), [file, ..], _) => Err(Mistake::error(format!(
            "{} can't play beside --effect\ngive a file to an effect with --music, --logo, \
             --picture, --model, --font or --palette",
            file.display()
        ))),
        (None, [], None) => Ok(Script::of_effects("all")),
        (None, [], Some(reel)) => Script::read(&File::from_bytes("built-in reel", reel.as_bytes())),
        (None, ..) => files::script(flags, catalogue, assets),
    }
}
