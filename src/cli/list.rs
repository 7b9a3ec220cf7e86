//! `--list`.

use std::fmt::Write;

use anyhow::Result;

use super::Flags;
use crate::effect::option::Kind;
use crate::effect::{Assets, Catalogue, Definition};
use crate::reel::Layer;

pub fn listing(flags: &Flags, catalogue: &Catalogue, assets: &Assets) -> Result<String> {
    let mut text = String::new();
    let Some(effects) = flags.effects() else {
        let width = catalogue.effects().iter().map(|e| e.name().len()).max().unwrap_or(0);
        for effect in catalogue.effects() {
            writeln!(text, "{:width$}  {}", effect.name(), effect.summary())?;
        }
        return Ok(text);
    };
    for layer in Layer::stacks(&effects, catalogue, assets)?.concat() {
        write_options(&mut text, layer.definition, assets)?;
    }
    Ok(text)
}

fn write_options(text: &mut String, effect: &Definition, assets: &Assets) -> Result<()> {
    const LONGEST_DEFAULT: usize = 16;
    writeln!(text, "{}  {}", effect.name(), effect.summary())?;
    let mut folders = Vec::new();
    for option in effect.options() {
        let cut = option.default().chars().nth(LONGEST_DEFAULT).map_or("", |_| "…");
        let default = format!("{:.LONGEST_DEFAULT$}{cut}", option.default().replace('\n', " "));
        let setting = format!("{}={default}", option.name());
        writeln!(text, "  {setting:26} {} ({})", option.help(), option.takes())?;
        if let Kind::File(folder) = *option.kind()
            && !folders.contains(&folder)
        {
            folders.push(folder);
        }
    }
    for folder in folders {
        let names: Vec<_> = assets.built_in(folder).map(|(name, _)| name).collect();
        if !names.is_empty() {
            writeln!(text, "  Built-in {folder}: {}", names.join(", "))?;
        }
    }
    Ok(())
}
