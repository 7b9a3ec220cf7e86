//! Shell completions and the manual page, both made from the flags.

use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use super::Flags;
use crate::effect::{Catalogue, Definition};

pub fn completions(shell: Shell, catalogue: &Catalogue) -> Result<String> {
    let effects = PossibleValuesParser::new(catalogue.effects().iter().map(Definition::name));
    let mut command = Flags::command().mut_arg("effect", |flag| flag.value_parser(effects));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "mode13h", &mut script);
    Ok(String::from_utf8(script)?)
}

pub fn man_page() -> Result<String> {
    let mut page = Vec::new();
    clap_mangen::Man::new(Flags::command()).render(&mut page)?;
    Ok(String::from_utf8(page)?)
}
