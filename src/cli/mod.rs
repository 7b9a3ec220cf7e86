//! Flags in, one run out. Only here is an exit code chosen.

mod bench;
mod command;
mod files;
mod flags;
mod inspect;
mod list;
mod load;
mod manual;
mod play;
mod renderer;
mod report;
mod save;
mod text_file;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;
use command::Invocation;
use flags::Flags;
pub use renderer::Renderer;
use report::print;

use crate::effect::{Assets, Catalogue};
use crate::fault::Mistake;
use crate::formats::Source;
use crate::output::{Window, program, stderr};
use crate::player::{Plan, SessionCore};
use crate::reel::{Overrides, Rules};

/// Runs a demo as the process's command line asks, and gives the code to exit with: 0 on success,
/// 2 for wrong usage and 1 for anything else.
///
/// Call it from `main` before starting any thread. Only then can it set the environment variable
/// that keeps minifb from crashing on an X11 input method that isn't running.
pub fn run(catalogue: &Catalogue) -> ExitCode {
    Window::prepare();
    catalogue.name().inspect(|name| program::set_name(name));
    let matches = manual::command(catalogue).try_get_matches();
    let (flags, typed) = match matches.and_then(|it| Ok((Flags::from_arg_matches(&it)?, it))) {
        Ok((flags, matches)) => (flags, Invocation::new(&matches)),
        Err(message) => {
            // Help and the version come this way too.
            _ = message.print();
            return ExitCode::from(if message.use_stderr() { 2 } else { 0 });
        }
    };
    match obey(&flags, &typed, catalogue) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            stderr::say(format!("{error:#}"));
            ExitCode::from(if error.is::<Mistake>() { 2 } else { 1 })
        }
    }
}

fn obey(flags: &Flags, typed: &Invocation, catalogue: &Catalogue) -> Result<()> {
    let assets = Assets::new(catalogue.files(), Source::disk());
    if let Some(shell) = flags.completions {
        return print(&manual::completions(shell, catalogue)?);
    }
    if flags.man {
        return print(&manual::man_page(catalogue)?);
    }
    if flags.list_templates {
        return print(&list::templates(catalogue));
    }
    if flags.list {
        return print(&list::listing(flags, catalogue, &assets)?);
    }
    if let Some(path) = &flags.inspect {
        let report = inspect::report(path, flags, catalogue, &assets)?;
        assets.source().take_warnings().iter().for_each(stderr::say);
        return print(&report);
    }
    if flags.bench {
        return bench::run(flags, catalogue);
    }
    if let Some(text) = flags.text.as_ref().filter(|text| Path::new(text).is_file()) {
        stderr::say(format!("the words `{text}` will scroll; --text-file reads that file"));
    }
    if flags.print_reel {
        let mut session = SessionCore::new(load::plan(flags, catalogue, Source::disk())?)?;
        session.take_warnings().iter().for_each(stderr::say);
        let printed = session.reel().to_toml(flags.rules())?;
        return print(untouched_template(flags, catalogue, &printed)?.unwrap_or(&printed));
    }
    match &flags.output {
        Some(path) => save::run(flags, catalogue, path),
        None => play::run(flags, typed, catalogue),
    }
}

/// The template's own text, which has its comments, if the flags have changed nothing in it.
fn untouched_template(
    flags: &Flags,
    catalogue: &Catalogue,
    printed: &str,
) -> Result<Option<&'static str>> {
    let Some(name) = &flags.template else { return Ok(None) };
    let plan =
        Plan { overrides: Overrides::default(), ..load::plan(flags, catalogue, Source::disk())? };
    let is_untouched = SessionCore::new(plan)?.reel().to_toml(Rules::default())? == printed;
    Ok(is_untouched.then_some(catalogue.template(name)?.reel()))
}
