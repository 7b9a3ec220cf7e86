//! Which layers a setting reaches, and what to say when it reaches none.

use anyhow::Result;
use mode13h_formats::error::UsageError;
use mode13h_formats::parse::names;

use super::part::Layer;
use super::script::{REEL_KEYS, Setting};
use crate::effect::option::layer::DIRECTION;
use crate::effect::option::{OptionInfo, is_order};
use crate::effect::{Catalogue, Origin};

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

/// Whether one of a layer's options is open to a setting. A hidden one has to be asked for by its
/// effect's own name, so that a key that was meant for another effect never lands on it.
fn is_open(setting: &Setting, layer: &Layer, option: &str) -> bool {
    let effect = layer.definition;
    !effect.hides(option) || setting.scope.as_ref().is_some_and(|s| names::same(s, effect.name()))
}

/// Whether a layer has an option only because the library lends it one, as it does `opacity`.
fn is_lent(layer: &Layer, key: &str) -> bool {
    let is_its_order = |option: &OptionInfo| is_order(option) && names::same(option.name(), key);
    layer.definition.leaves_to_direction(key) || layer.values.options().iter().any(is_its_order)
}

/// The names of lent options that some effect among these has for an option of its own. A bare key
/// by such a name reaches only the effects that mean it.
pub fn claimed<'a>(layers: impl Iterator<Item = &'a Layer> + Clone) -> Vec<&'static str> {
    let is_claimed = |name: &&str| {
        layers.clone().any(|layer| layer.definition.handles(name) && !is_lent(layer, name))
    };
    DIRECTION
        .iter()
        .map(|option| option.name())
        .chain(["palette-order"])
        .filter(is_claimed)
        .collect()
}

pub fn apply(settings: &[Setting], claimed: &[&str], layer: &mut Layer, catalogue: &Catalogue) {
    let aimed = |setting| Some((aim(setting, layer, catalogue)?, setting));
    let mut settings: Vec<_> = settings.iter().filter_map(aimed).collect();
    settings.retain(|(_, setting)| is_open(setting, layer, &setting.key));
    settings.sort_by_key(|&(aim, _)| aim);
    for (aim, Setting { key, value, .. }) in settings {
        let is_for_others =
            claimed.iter().any(|name| names::same(name, key)) && is_lent(layer, key);
        if aim != Aim::Everything || !is_for_others {
            layer.set(key, value);
        }
    }
}

/// A setting that reaches no option is a mistake.
pub fn check_keys<'a>(
    settings: &[Setting],
    layers: impl Iterator<Item = &'a Layer> + Clone,
    catalogue: &Catalogue,
) -> Result<()> {
    for setting @ Setting { scope, key, value } in settings {
        let aimed_at = layers.clone().filter(|layer| aim(setting, layer, catalogue).is_some());
        let has_it = |layer: &Layer| layer.values.names().any(|name| names::same(name, key));
        if aimed_at.clone().any(|layer| has_it(layer) && is_open(setting, layer, key)) {
            continue;
        }
        let options = aimed_at
            .clone()
            .flat_map(|layer| layer.values.names().filter(|name| !layer.definition.hides(name)));
        let is_general = ["view", "first-beat", "takes"]
            .iter()
            .any(|name| names::same(name, scope.as_ref().unwrap_or(key)));
        let message = match aimed_at.clone().next() {
            _ if is_general && matches!(value.origin, Origin::Reel(_)) => {
                let key = scope.as_ref().unwrap_or(key);
                let like = if names::same(key, "takes") {
                    ", like `takes.title = \"top.text\"`"
                } else {
                    ""
                };
                format!("{key}: it belongs at the top, before the first `[[part]]`{like}")
            }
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
                let hint = key_hint(
                    key,
                    options.chain(REEL_KEYS.into_iter().filter(|_| in_reel)),
                    catalogue,
                );
                let owner =
                    scope.as_ref().map_or("no effect here has".into(), |s| format!("`{s}` lacks"));
                let effect = first.definition.name();
                format!("{owner} the option `{key}`{hint}\n--list -e {effect} shows its options")
            }
        };
        return Err(value.origin.blame(UsageError::error(message)));
    }
    Ok(())
}

/// Some guesses are nothing like the right key in spelling.
fn key_hint<'a>(
    key: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    catalogue: &Catalogue,
) -> String {
    const REELS_OWN: [(&str, &str); 4] = [
        ("duration", "seconds"),
        ("length", "seconds"),
        ("alpha", "opacity"),
        ("rotation", "angle"),
    ];
    if names::same(key, "text-file") {
        return "; use --text-file, or in a reel write the text between \"\"\" lines".into();
    }
    let meant = REELS_OWN.iter().chain(catalogue.guesses()).find_map(|&(guess, right)| {
        (names::same(key, guess) && known.clone().any(|name| name == right)).then_some(right)
    });
    names::hint(meant.unwrap_or(key), known)
}
