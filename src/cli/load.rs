//! From flags to the plan of a show.

use anyhow::Result;

use super::files;
use super::flags::Flags;
use crate::effect::{Assets, Catalogue};
use crate::fault::Mistake;
use crate::formats::{File, Source};
use crate::math::Time;
use crate::player::Plan;
use crate::reel::{Script, Setting};

/// What the flags ask for, as a show that no one is watching yet.
pub fn plan(flags: &Flags, catalogue: &Catalogue, source: Source) -> Result<Plan> {
    let assets = Assets::new(catalogue.files(), source);
    let script = script(flags, catalogue, &assets)?;
    let mut overrides = flags.overrides();
    if let Some(file) = &flags.text_file {
        overrides.settings.insert(0, Setting::on_command_line("text", &file.read(&assets)?));
    }
    Ok(Plan {
        catalogue: *catalogue,
        assets,
        script,
        overrides,
        rules: flags.rules(),
        seed: flags.seed,
        start: Time::from_seconds(flags.start),
        is_live: false,
    })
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
        (None, [], Some(reel)) => {
            Script::read(&File::from_bytes("built-in reel", reel.as_bytes()), catalogue)
        }
        (None, ..) => files::script(flags, catalogue, assets),
    }
}
