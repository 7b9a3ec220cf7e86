//! From flags to the plan of a show.

use std::path::Path;

use anyhow::{Error, Result};
use mode13h_core::math::Time;
use mode13h_engine::effect::{Assets, Catalogue, RawValue};
use mode13h_engine::player::Plan;
use mode13h_engine::reel::{Script, Shorthand};
use mode13h_formats::error::UsageError;
use mode13h_formats::{File, Source};

use super::files;
use super::flags::Flags;

/// What the flags ask for, as a show that no one is watching yet.
pub fn plan(flags: &Flags, catalogue: &Catalogue, source: Source) -> Result<Plan> {
    let assets = Assets::new(catalogue.files(), source);
    let script = script(flags, catalogue, &assets)?;
    let mut overrides = flags.overrides();
    if let Some(file) = &flags.text_file {
        overrides
            .shorthands
            .push((Shorthand::Text, RawValue::on_command_line(&file.read(&assets)?)));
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
        allows_flashing: flags.allow_flashing,
    })
}

fn script(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<Script> {
    if flags.explain {
        return Script::of_lessons(flags.effects().as_deref(), catalogue);
    }
    if let Some(name) = &flags.template {
        if let Some(file) = flags.files.first() {
            return Err(unwanted(file, "--template"));
        }
        let template = catalogue.template(name)?;
        let name = format!("template {}", template.name());
        return Script::read(&File::from_bytes(name, template.reel().as_bytes()), catalogue);
    }
    match (flags.effects(), flags.files.as_slice(), catalogue.reel()) {
        (Some(effects), [], _) => Ok(Script::of_effects(&effects)),
        (Some(_), [file, ..], _) => Err(unwanted(file, "--effect")),
        (None, [], None) => Ok(Script::of_effects("all")),
        (None, [], Some(reel)) => {
            Script::read(&File::from_bytes("built-in reel", reel.as_bytes()), catalogue)
        }
        (None, ..) => files::script(flags, catalogue, assets),
    }
}

fn unwanted(file: &Path, flag: &str) -> Error {
    const BY_FLAG: &str =
        "give it a file with --music, --logo, --picture, --model, --font or --palette";
    let name = file.display();
    let cure = match (file.exists(), file.extension()) {
        (true, _) => BY_FLAG.into(),
        (false, Some(_)) => format!("to write that file, use --output {name}; or {BY_FLAG}"),
        (false, None) => "if it is one of several words, put quotes around them all".into(),
    };
    UsageError::error(format!("{name} can't play beside {flag}\n{cure}"))
}
