//! Flags in, one run out. Only here is an exit code chosen.

mod bench;
mod export;
mod files;
mod flags;
mod inspect;
mod list;
mod live;
mod load;
mod manual;
mod renderer;
mod text_file;

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use flags::Flags;
pub use renderer::Renderer;

use crate::effect::{Assets, Catalogue};
use crate::fault::Mistake;
use crate::formats::Source;
use crate::output::{Window, stderr};

/// Runs a demo as the process's command line asks, and gives the code to exit with: 0 on success,
/// 2 for wrong usage and 1 for anything else.
///
/// Call it from `main` before starting any thread. Only then can it set the environment variable
/// that keeps minifb from crashing on an X11 input method that isn't running.
pub fn run(catalogue: &Catalogue) -> ExitCode {
    Window::prepare();
    let flags = match Flags::try_parse() {
        Ok(flags) => flags,
        Err(message) => {
            // Help and the version come this way too.
            _ = message.print();
            return ExitCode::from(if message.use_stderr() { 2 } else { 0 });
        }
    };
    match obey(&flags, catalogue) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            stderr::say(format!("{error:#}"));
            ExitCode::from(if error.is::<Mistake>() { 2 } else { 1 })
        }
    }
}

fn obey(flags: &Flags, catalogue: &Catalogue) -> Result<()> {
    let assets = Assets::new(catalogue, Source::disk());
    if let Some(shell) = flags.completions {
        return print(&manual::completions(shell, catalogue)?);
    }
    if flags.man {
        return print(&manual::man_page()?);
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
        return bench::run(flags, catalogue, &assets);
    }
    let reel = load::reel(flags, catalogue, &assets)?;
    reel.warnings().iter().for_each(stderr::say);
    if let Some(text) = flags.text.as_ref().filter(|text| Path::new(text).is_file()) {
        stderr::say(format!("the words `{text}` will scroll; --text-file reads that file"));
    }
    if flags.print_reel {
        return print(&reel.to_toml(flags.rules())?);
    }
    match &flags.output {
        Some(path) => export::run(flags, reel, &assets, path),
        None => live::run(flags, reel, catalogue, &assets),
    }
}

/// Says which of these flags were given though they mean nothing `somewhere`.
fn note_unused(flags: &[(&str, bool)], somewhere: &str) {
    let given: Vec<_> = flags.iter().filter(|(_, given)| *given).map(|(name, _)| *name).collect();
    if !given.is_empty() {
        let verb = if given.len() == 1 { "has" } else { "have" };
        stderr::say(format!("{} {verb} no effect {somewhere}", given.join(" and ")));
    }
}

/// A reader that stops early, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
