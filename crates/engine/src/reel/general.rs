//! What holds for every part: the top of the script, and the command line.

use anyhow::Result;
use mode13h_core::vga::Viewport;
use mode13h_formats::parse::names;

use super::framing;
use super::music::{FIRST_BEAT, Music, first_beat};
use super::overrides::Overrides;
use super::part::Layer;
use super::script::{Script, Setting};
use super::settings::check_keys;
use super::takes::Takes;
use crate::effect::Catalogue;

pub struct General {
    pub music: Music,
    pub view: Viewport,
    pub takes: Takes,
    pub of_script: Vec<Setting>,
    pub of_command_line: Vec<Setting>,
}

impl General {
    /// `view`, `first-beat` and `takes` are the reel's own keys only if no layer has a use for those names. That
    /// way a reel means what it did before they existed.
    pub fn new<'a>(
        script: &Script,
        overrides: &Overrides,
        layers: impl Iterator<Item = &'a Layer> + Clone,
        catalogue: &Catalogue,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let is_ours = |key: &str, name| {
            names::same(key, name) && !layers.clone().any(|layer| layer.definition.handles(name))
        };
        let mut music = script.music.clone();
        let is_a_name = catalogue.lookup("takes").is_some()
            || layers.clone().any(|layer| names::same(layer.scope(), "takes"));
        let (mut view, mut routes, mut settings) = (Viewport::WHOLE, Vec::new(), Vec::new());
        for setting @ Setting { scope, key, value } in &script.settings {
            let blame = |error: anyhow::Error| value.origin.blame(error.context(key.clone()));
            match scope {
                None if is_ours(key, "view") => view = framing::view(&value.text).map_err(blame)?,
                None if is_ours(key, FIRST_BEAT) => {
                    music.first_beat = Some(first_beat(&value.text).map_err(blame)?)
                }
                Some(scope) if names::same(scope, "takes") && !is_a_name => {
                    routes.push(setting.clone())
                }
                _ => settings.push(setting.clone()),
            }
        }
        let (view, takes) = (overrides.view.unwrap_or(view), Takes::new(&routes)?);
        let (of_script, of_command_line) = (settings, overrides.all_settings(&takes));
        for settings in [&of_script, &takes.targets(), &of_command_line] {
            check_keys(settings, layers.clone(), catalogue)?;
        }
        let homeless = overrides
            .shorthands
            .iter()
            .filter(|(flag, value)| takes.settings(*flag, value).is_empty());
        warnings.extend(
            homeless.map(|(flag, _)| format!("this reel has no place for --{}", flag.name())),
        );
        Ok(Self { music: overrides.music.or(&music), view, takes, of_script, of_command_line })
    }
}
