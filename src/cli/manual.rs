//! The help, shell completions and the manual page, all made from the flags.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::Flags;
use crate::effect::{Catalogue, Definition};
use crate::output::program;

const KEYS: &str = "Keys: Space next, Left previous, P pause, F fullscreen, H help, Esc quit";

/// The flags, under the demo's own name and with its examples.
pub fn command(catalogue: &Catalogue) -> Command {
    let examples: String = catalogue.examples().lines().map(|line| format!("  {line}\n")).collect();
    let examples = if examples.is_empty() { examples } else { format!("Examples:\n{examples}\n") };
    Flags::command().name(program::name()).bin_name(program::name()).after_help(examples + KEYS)
}

pub fn completions(shell: Shell, catalogue: &Catalogue) -> Result<String> {
    let effects = PossibleValuesParser::new(catalogue.effects().iter().map(Definition::name));
    let mut command = command(catalogue).mut_arg("effect", |flag| flag.value_parser(effects));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program::name(), &mut script);
    Ok(String::from_utf8(script)?)
}

pub fn man_page(catalogue: &Catalogue) -> Result<String> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command(catalogue)).render(&mut page)?;
    Ok(String::from_utf8(page)?)
}
