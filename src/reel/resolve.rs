//! Turns a script into a reel: looks up every name, and settles which setting wins.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::script::{PartScript, REEL_KEYS};
use super::{Layer, Length, Music, Part, Reel, Script, Setting, Timing, Transition, check};
use crate::effect::option::is_order;
use crate::effect::{Assets, Catalogue, Definition, Origin};
use crate::fault::Mistake;
use crate::math::Time;
use crate::music::Soundtrack;
use crate::typed::names;

pub const MOST_PARTS: usize = 1000;
const DEFAULT_LENGTH: Time = Time::from_seconds(10.0);

/// What the command line says, which beats the script.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub settings: Vec<Setting>,
    pub timing: Timing,
    pub music: Music,
    /// Parts that use these effects are left out.
    pub exclude: Vec<String>,
}

impl Reel {
    pub fn new(
        script: &Script,
        overrides: &Overrides,
        catalogue: &Catalogue,
        assets: &Assets,
    ) -> Result<Self> {
        let script = &*super::first_beat_key::settled(script, catalogue, assets)?;
        let mut warnings = script.warnings.clone();
        script.music.tune.iter().for_each(|name| assets.depend_on("music", name));
        let music = overrides.music.or(&script.music);
        let mut soundtrack = music.load(assets, &mut warnings)?;
        let excluded = excluded(overrides, catalogue)?;
        let is_wanted = |part: &Part| part.definitions().all(|e| !excluded.contains(e.name()));
        let (mut parts, mut lap) = (Vec::new(), Time::ZERO);
        for PartScript { effect, settings, timing, slide } in &script.parts {
            let blame = |error| effect.origin.blame(error);
            let stacks = Layer::stacks(&effect.text, catalogue, assets).map_err(blame)?;
            if parts.len() + stacks.len() > MOST_PARTS {
                return Err(blame(Mistake::error(format!("the limit is {MOST_PARTS} parts"))));
            }
            check_keys(settings, stacks.iter().flatten(), catalogue)?;
            for mut layers in stacks {
                let defaults: Vec<_> = layers
                    .iter()
                    .flat_map(|layer| catalogue.defaults_beside(layer.definition))
                    .map(|(key, value)| Setting::new(key, value.into()))
                    .collect();
                for layer in &mut layers {
                    for settings in [&defaults, &script.settings, settings, &overrides.settings] {
                        apply(settings, layer, catalogue);
                    }
                }
                let timing = overrides.timing.or(*timing).or(script.timing);
                let part = Part { slide: slide.clone(), ..timed(layers, timing, &soundtrack, lap) };
                lap += if is_wanted(&part) { part.length } else { Time::ZERO };
                parts.push(part);
            }
        }
        for settings in [&script.settings, &overrides.settings] {
            check_keys(settings, layers_of(&parts), catalogue)?;
        }

        parts.retain(is_wanted);
        ensure!(!parts.is_empty(), Mistake::error("--exclude leaves nothing to play"));
        let parts = check::checked(parts, &mut warnings)?;
        warnings.extend(assets.source().take_warnings());
        // Parts that were cut to the music have to meet the same music in every lap.
        if parts.len() > 1 && parts.iter().any(|part| part.bars.is_some()) {
            soundtrack = soundtrack.restarting_every(lap);
        }
        let tune_name = music.full_name(assets)?;
        Ok(Self { asked_for: parts.len(), parts, soundtrack, tune_name, warnings })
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
        for effect in effects.into_iter().filter(|effect| !excluded.contains(effect.name())) {
            let mut layer = Layer::new(effect, None, assets);
            apply(&overrides.settings, &mut layer, catalogue);
            // The settings were meant for the first part, and may not suit this one.
            if layer.changed_options().any(|option| option.check(&layer.values).is_err()) {
                layer = Layer::new(effect, None, assets);
            }
            self.parts.push(timed(vec![layer], overrides.timing, &self.soundtrack, Time::ZERO));
        }
    }
}

fn layers_of(parts: &[Part]) -> impl Iterator<Item = &Layer> + Clone {
    parts.iter().flat_map(|part| &part.layers)
}

fn timed(layers: Vec<Layer>, timing: Timing, soundtrack: &Soundtrack, start: Time) -> Part {
    let (length, bars) = match timing.length {
        Some(Length::Bars(bars)) => (soundtrack.length_of(bars, start), Some(bars)),
        Some(Length::Fixed(length)) => (length, None),
        None => (DEFAULT_LENGTH, None),
    };
    let transition = timing.transition.unwrap_or(Transition::Fade);
    let transition_length =
        timing.transition_length.unwrap_or(transition.length_in(length)).min(length);
    Part { layers, length, bars, transition, transition_length, slide: None }
}

fn excluded(overrides: &Overrides, catalogue: &Catalogue) -> Result<BTreeSet<&'static str>> {
    let found: Result<Vec<_>> = overrides.exclude.iter().map(|name| catalogue.find(name)).collect();
    Ok(found?.into_iter().flatten().map(Definition::name).collect())
}

/// How closely a setting picks out a layer. The closer wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    Everything,
    Effect,
    Label,
}

fn aim(setting: &Setting, layer: &Layer, catalogue: &Catalogue) -> Option<Aim> {
    let Some(scope) = &setting.scope else { return Some(Aim::Everything) };
    if layer.label.as_ref().is_some_and(|label| names::same(label, scope)) {
        return Some(Aim::Label);
    }
    let effects = catalogue.lookup(scope)?;
    effects.iter().any(|effect| effect.name() == layer.definition.name()).then_some(Aim::Effect)
}

fn apply(settings: &[Setting], layer: &mut Layer, catalogue: &Catalogue) {
    let aimed = |setting| Some((aim(setting, layer, catalogue)?, setting));
    let mut settings: Vec<_> = settings.iter().filter_map(aimed).collect();
    settings.sort_by_key(|&(aim, _)| aim);
    for (aim, Setting { key, value, .. }) in settings {
        if aim != Aim::Everything || !is_claimed_elsewhere(key, layer, catalogue) {
            layer.set(key, value);
        }
    }
}

/// Where some effect has its own `palette-order`, that bare key doesn't reach the palettes of others.
fn is_claimed_elsewhere(key: &str, layer: &Layer, catalogue: &Catalogue) -> bool {
    let brought = layer.values.options().iter().find(|o| is_order(o) && names::same(o.name(), key));
    brought.is_some_and(|order| catalogue.effects().iter().any(|e| e.handles(order.name())))
}

/// A setting that reaches no option is a mistake.
fn check_keys<'a>(
    settings: &[Setting],
    layers: impl Iterator<Item = &'a Layer> + Clone,
    catalogue: &Catalogue,
) -> Result<()> {
    for setting @ Setting { scope, key, value } in settings {
        let aimed_at = layers.clone().filter(|layer| aim(setting, layer, catalogue).is_some());
        let options = aimed_at.clone().flat_map(|layer| layer.values.names());
        if options.clone().any(|name| names::same(name, key)) {
            continue;
        }
        let message = match aimed_at.clone().next() {
            None => {
                let scope = scope.as_deref().unwrap_or_default();
                let hint = match catalogue.lookup(scope) {
                    Some(_) => format!("; to stack it on, add `+{scope}` to the effects"),
                    None => names::hint(scope, layers.clone().map(Layer::scope)),
                };
                format!("`{scope}.{key}`: no effect or label here is called `{scope}`{hint}")
            }
            Some(first) => {
                let in_reel = matches!(value.origin, Origin::Reel(_));
                let hint = key_hint(key, options.chain(REEL_KEYS.into_iter().filter(|_| in_reel)));
                let owner =
                    scope.as_ref().map_or("no effect here has".into(), |s| format!("`{s}` lacks"));
                let effect = first.definition.name();
                format!("{owner} the option `{key}`{hint}\n--list -e {effect} shows its options")
            }
        };
        return Err(value.origin.blame(Mistake::error(message)));
    }
    Ok(())
}

/// Some guesses are nothing like the right key in spelling.
fn key_hint<'a>(key: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const MEANT: [(&str, &str); 6] = [
        ("duration", "seconds"),
        ("length", "seconds"),
        ("logo", "picture"),
        ("image", "picture"),
        ("text", "lines"),
        ("text", "title"),
    ];
    if names::same(key, "text-file") {
        return "; use --text-file, or in a reel write the text between \"\"\" lines".into();
    }
    let is_meant = |(guess, right): &(&str, &str)| {
        names::same(key, guess) && known.clone().any(|k| k == *right)
    };
    names::hint(MEANT.into_iter().find(is_meant).map_or(key, |meant| meant.1), known.clone())
}
