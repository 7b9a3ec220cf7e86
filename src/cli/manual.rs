//! The help, shell completions and the manual page, all made from the flags.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use mode13h_engine::effect::{Catalogue, Definition};

use super::Flags;
use crate::output::program;

const KEYS: &str = "Keys: Space next, Left previous, P pause, F fullscreen, H help, Esc quit";

/// What `-h` shows: enough to watch, to make and to learn.
const FIRST_FLAGS: &[&str] = &[
    "files",
    "effect",
    "template",
    "explain",
    "set",
    "title",
    "text",
    "palette",
    "picture",
    "music",
    "mute",
    "output",
    "terminal",
    "fullscreen",
    "list",
    "list_templates",
];

/// The flags, with the rare ones left to `--help`.
pub fn command(catalogue: &Catalogue) -> Command {
    whole_command(catalogue).mut_args(|flag| {
        let is_rare = !FIRST_FLAGS.contains(&flag.get_id().as_str());
        flag.hide_short_help(is_rare)
    })
}

/// The flags, under the demo's own name and with its examples.
fn whole_command(catalogue: &Catalogue) -> Command {
    let examples = catalogue.examples().lines();
    let first_examples = examples.clone().take_while(|line| !line.is_empty());
    Flags::command()
        .name(program::name())
        .bin_name(program::name())
        .after_help(ending(first_examples) + "\n\n--help has every flag.")
        .after_long_help(ending(examples.filter(|line| !line.is_empty())))
}

fn ending<'a>(examples: impl Iterator<Item = &'a str>) -> String {
    let examples: String = examples.map(|line| format!("  {line}\n")).collect();
    if examples.is_empty() { KEYS.into() } else { format!("Examples:\n{examples}\n{KEYS}") }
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
    // The page would leave a flag that `-h` hides with no description.
    clap_mangen::Man::new(whole_command(catalogue)).render(&mut page)?;
    Ok(String::from_utf8(page)?)
}
