//! Turns a script into a reel: looks up every name, and settles which setting wins.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};
use mode13h_audio::Soundtrack;
use mode13h_core::math::Time;
use mode13h_formats::error::UsageError;

use super::framing::brought_in;
use super::general::General;
use super::overrides::Overrides;
use super::part::check_part_count;
use super::script::PartScript;
use super::settings::{apply, check_keys, claimed};
use super::takes::Takes;
use super::{Layer, Length, Part, Reel, Script, Setting, Timing, Transition, carry, check};
use crate::effect::{Assets, Catalogue, Definition};

const DEFAULT_LENGTH: Time = Time::from_seconds(10.0);

impl Reel {
    pub fn new(
        script: &Script,
        overrides: &Overrides,
        catalogue: &Catalogue,
        assets: &Assets,
    ) -> Result<Self> {
        let mut warnings = script.warnings.clone();
        script.music.tune.iter().for_each(|name| assets.depend_on("music", name));
        for (_, name) in overrides.shorthands.iter().filter(|(flag, _)| flag.names_a_file()) {
            assets.source().depend_on(&name.path());
        }
        let excluded = excluded(overrides, catalogue)?;
        let is_wanted = |part: &Part| part.definitions().all(|e| !excluded.contains(e.name()));
        let stacks = stacks_of(script, catalogue, assets)?;
        let every_layer = stacks.iter().flatten().flatten();
        let general =
            General::new(script, overrides, every_layer.clone(), catalogue, &mut warnings)?;
        let General { view, music, .. } = &general;
        let (view, mut soundtrack) = (*view, music.load(assets, &mut warnings)?);
        assets.set_cover(soundtrack.tune().and_then(|tune| tune.cover()));
        let claimed_anywhere = claimed(every_layer);

        let (mut parts, mut lap) = (Vec::new(), Time::ZERO);
        for (PartScript { settings, timing, slide, .. }, stacks) in script.parts.iter().zip(stacks)
        {
            let claimed_here = claimed(stacks.iter().flatten());
            let settings: Arc<[_]> = settings.as_slice().into();
            for mut layers in stacks {
                let pairings: Vec<_> = layers
                    .iter()
                    .flat_map(|layer| catalogue.defaults_beside(layer.definition))
                    .map(|(key, value)| brought_in(&Setting::new(key, value.into()), view))
                    .collect();
                for layer in &mut layers {
                    layer.values.view = view;
                    apply(&pairings, &[], layer, catalogue);
                    apply(&general.of_script, &claimed_anywhere, layer, catalogue);
                    apply(&settings, &claimed_here, layer, catalogue);
                    apply(&general.of_command_line, &claimed_anywhere, layer, catalogue);
                    apply(&overrides.tinkered, &[], layer, catalogue);
                }
                let timing = overrides.timing.or(*timing).or(script.timing);
                let mut part = Part {
                    settings: Arc::clone(&settings),
                    ..timed(layers, timing, &soundtrack, lap)
                };
                slide.iter().for_each(|slide| part.make_slide(slide, assets));
                lap += if is_wanted(&part) { part.length } else { Time::ZERO };
                parts.push(part);
            }
        }

        parts.retain(is_wanted);
        ensure!(!parts.is_empty(), UsageError::error("--exclude leaves nothing to play"));
        carry::link(&mut parts)?;
        let parts = check::checked(parts, &mut warnings)?;
        warnings.extend(check::missing_notes(&parts, &soundtrack));
        warnings.extend(assets.source().take_warnings());
        // Parts that were cut to the music have to meet the same music in every lap.
        if parts.len() > 1
            && parts
                .iter()
                .any(|part| matches!(part.given_length, Some(Length::Bars(_) | Length::Music)))
        {
            soundtrack = soundtrack.restarting_every(lap);
        }
        let tune_name = music.name_from_here(assets)?;
        Ok(Self {
            asked_for: parts.len(),
            parts,
            soundtrack,
            tune_name,
            view,
            is_transparent: overrides.is_transparent,
            takes: general.takes,
            warnings,
        })
    }

    /// Lets a key lead from a lone part on through the rest of the catalogue.
    pub fn add_tour(&mut self, overrides: &Overrides, catalogue: &Catalogue, assets: &Assets) {
        let [lone] = self.parts() else { return };
        let mut effects: Vec<&Definition> = catalogue.effects().iter().collect();
        if let Some(place) = effects.iter().position(|effect| effect.name() == lone.name()) {
            effects.rotate_left(place);
            effects.remove(0);
        }
        let excluded = excluded(overrides, catalogue).unwrap_or_default();
        let claimed = claimed(lone.layers.iter());
        let settings = overrides.all_settings(&Takes::default());
        for effect in effects.into_iter().filter(|effect| !excluded.contains(effect.name())) {
            let mut plain = Layer::new(effect, None, assets);
            plain.values.view = self.view;
            let mut layer = plain.clone();
            apply(&settings, &claimed, &mut layer, catalogue);
            // The settings were meant for the first part, and may not suit this one.
            if layer.changed_options().any(|option| option.check(&layer.values).is_err()) {
                layer = plain;
            }
            apply(&overrides.tinkered, &[], &mut layer, catalogue);
            self.parts.push(timed(vec![layer], overrides.timing, &self.soundtrack, Time::ZERO));
        }
    }
}

/// For each part of the script, the stacks that its `effect` stands for.
fn stacks_of(
    script: &Script,
    catalogue: &Catalogue,
    assets: &Assets,
) -> Result<Vec<Vec<Vec<Layer>>>> {
    let mut count = 0;
    let look_up = |PartScript { effect, settings, .. }: &PartScript| {
        let blame = |error| effect.origin.blame(error);
        let stacks = Layer::stacks(&effect.text, catalogue, assets).map_err(blame)?;
        count += stacks.len();
        check_part_count(count).map_err(blame)?;
        check_keys(settings, stacks.iter().flatten(), catalogue)?;
        Ok(stacks)
    };
    script.parts.iter().map(look_up).collect()
}

pub(super) fn timed(
    layers: Vec<Layer>,
    timing: Timing,
    soundtrack: &Soundtrack,
    start: Time,
) -> Part {
    let length = match timing.length {
        Some(Length::Bars(bars)) => soundtrack.length_of(bars, start),
        Some(Length::Fixed(length)) => length,
        Some(Length::Music) => soundtrack.tune().map_or(DEFAULT_LENGTH, |tune| tune.length()),
        None => DEFAULT_LENGTH,
    };
    let transition = timing.transition.unwrap_or(Transition::Fade);
    let transition_length =
        timing.transition_length.unwrap_or(transition.length_in(length)).min(length);
    Part {
        layers,
        length,
        given_length: timing.length,
        transition,
        transition_length,
        slide: None,
        settings: Arc::default(),
        has_unread_files: false,
    }
}

fn excluded(overrides: &Overrides, catalogue: &Catalogue) -> Result<BTreeSet<&'static str>> {
    let found: Result<Vec<_>> = overrides.exclude.iter().map(|name| catalogue.find(name)).collect();
    Ok(found?.into_iter().flatten().map(Definition::name).collect())
}
