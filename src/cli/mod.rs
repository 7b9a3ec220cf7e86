//! Flags in, one run out. Only here is an exit code chosen.

mod bench;
mod command;
mod files;
mod flags;
mod inspect;
mod job;
mod list;
mod load;
mod manual;
mod play;
mod renderer;
mod report;
mod save;
mod text_file;

use std::cell::Cell;
use std::convert::identity;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;
use command::Invocation;
use flags::Flags;
use job::Job;
use mode13h_engine::effect::{Assets, Catalogue};
use mode13h_engine::player::{Plan, SessionCore};
use mode13h_engine::reel::{Overrides, Rules};
use mode13h_formats::error::UsageError;
use mode13h_formats::{Source, set_panic_guard};
pub use renderer::Renderer;
use report::print;

use crate::output::{Window, program, stderr};

/// Runs a demo as the process's command line asks, and gives the code to exit with: 0 on success,
/// 2 for wrong usage and 1 for anything else.
///
/// Call it from `main` before starting any thread. Only then can it set the environment variable
/// that keeps minifb from crashing on an X11 input method that isn't running.
pub fn run(catalogue: &Catalogue) -> ExitCode {
    Window::prepare();
    hush_guarded_panics();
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
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

/// A damaged file is reported in our own words, so a library's panic over it stays off stderr.
fn hush_guarded_panics() {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_GUARDED.get() {
            report(panic);
        }
    }));
    set_panic_guard(|work| {
        let was_guarded = IS_GUARDED.replace(true);
        _ = panic::catch_unwind(AssertUnwindSafe(work));
        IS_GUARDED.set(was_guarded);
    });
}

fn obey(flags: &Flags, typed: &Invocation, catalogue: &Catalogue) -> Result<()> {
    let assets = Assets::new(catalogue.files(), Source::disk());
    let job = Job::new(flags, typed)?;
    if let Some(text) = flags.text.as_ref().filter(|text| Path::new(text).is_file()) {
        stderr::say(format!("the words `{text}` will scroll; --text-file reads that file"));
    }
    match job {
        Job::Completions(shell) => print(&manual::completions(shell, catalogue)?),
        Job::Man => print(&manual::man_page(catalogue)?),
        Job::ListTemplates => print(&list::templates(catalogue)),
        Job::List => print(&list::listing(flags, catalogue, &assets)?),
        Job::Inspect(path) => {
            let report = inspect::report(path, flags, catalogue, &assets)?;
            assets.source().take_warnings().iter().for_each(stderr::say);
            print(&report)
        }
        Job::Bench => bench::run(flags, catalogue),
        Job::PrintReel => {
            let mut session = SessionCore::new(load::plan(flags, catalogue, Source::disk())?)?;
            session.take_warnings().iter().for_each(stderr::say);
            let printed = session.reel().to_toml(flags.rules(), &identity)?;
            print(untouched_template(flags, catalogue, &printed)?.unwrap_or(&printed))
        }
        Job::Save(path, kind) => save::run(flags, catalogue, path, kind),
        Job::Terminal | Job::Window => play::run(flags, typed, catalogue),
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
    let is_untouched =
        SessionCore::new(plan)?.reel().to_toml(Rules::default(), &identity)? == printed;
    Ok(is_untouched.then_some(catalogue.template(name)?.reel()))
}
