//! Parts and their layers.

use anyhow::{Result, ensure};

use super::script::REEL_KEYS;
use super::{Slide, Transition};
use crate::effect::option::{AnyOption, Kind, OptionInfo};
use crate::effect::{Assets, Catalogue, Definition, Given, Values};
use crate::fault::Mistake;
use crate::math::Time;
use crate::typed::names;

const MOST_LAYERS: usize = 8;

/// A stack of effects that is on for a while.
#[derive(Clone)]
pub struct Part {
    /// The bottom one first.
    pub layers: Vec<Layer>,
    pub length: Time,
    /// Its length as it was given, if that was in bars.
    pub bars: Option<f64>,
    pub transition: Transition,
    pub transition_length: Time,
    pub slide: Option<Slide>,
}

/// One effect with its options.
#[derive(Clone)]
pub struct Layer {
    pub definition: &'static Definition,
    pub label: Option<String>,
    pub values: Values,
}

impl Part {
    /// Its effects, as in `starfield+logo`.
    pub fn name(&self) -> String {
        self.definitions().map(Definition::name).collect::<Vec<_>>().join("+")
    }

    pub fn definitions(&self) -> impl Iterator<Item = &'static Definition> {
        self.layers.iter().map(|layer| layer.definition)
    }
}

impl Layer {
    pub fn new(definition: &'static Definition, label: Option<&str>, assets: &Assets) -> Self {
        let values = Values::defaults(definition, assets.clone());
        Self { definition, label: label.map(String::from), values }
    }

    /// The stacks in a list like `fire,starfield+scroller:top`.
    pub fn stacks(list: &str, catalogue: &Catalogue, assets: &Assets) -> Result<Vec<Vec<Self>>> {
        let mut stacks = Vec::new();
        for stack in list.split([',', '\n']).filter(|stack| !stack.trim().is_empty()) {
            let count = stack.split('+').count();
            ensure!(
                count <= MOST_LAYERS,
                Mistake::error(format!("the limit is {MOST_LAYERS} layers"))
            );
            let mut layers = Vec::new();
            for layer in stack.split('+') {
                let (name, label) = match layer.split_once(':') {
                    Some((name, label)) => (name.trim(), Some(label.trim())),
                    None => (layer.trim(), None),
                };
                let effects = catalogue.find(name)?;
                let several = format!("`{name}` is several effects, so it can't be stacked");
                ensure!(count == 1 || effects.len() == 1, Mistake::error(several));
                layers.extend(effects.into_iter().map(|effect| Self::new(effect, label, assets)));
            }
            match count {
                1 => stacks.extend(layers.into_iter().map(|layer| vec![layer])),
                _ => stacks.push(layers),
            }
        }
        stacks.iter().try_for_each(|layers| check_labels(layers))?;
        ensure!(!stacks.is_empty(), Mistake::error("no effect is named; --list shows them all"));
        Ok(stacks)
    }

    /// What settings call it: its label, or else its effect.
    pub fn scope(&self) -> &str {
        self.label.as_deref().unwrap_or(self.definition.name())
    }

    /// The options that were given a value, or that come with one that was.
    pub fn changed_options(&self) -> impl Iterator<Item = &'static dyn AnyOption> {
        let is_changed = |info: &OptionInfo| self.values.given(info.name()).is_some();
        self.definition.declared().filter(move |option| option.infos().iter().any(is_changed))
    }

    /// Gives an option a value, if the layer has one of that name.
    pub fn set(&mut self, key: &str, value: &Given) {
        let Some(name) = self.values.names().find(|name| names::same(name, key)) else { return };
        if let Some(Kind::File(folder)) = self.values.kind(name) {
            self.values.assets().depend_on(folder, value);
        }
        self.values.set(name, value.clone());
    }
}

fn check_labels(layers: &[Layer]) -> Result<()> {
    let labels: Vec<_> = layers.iter().filter_map(|layer| layer.label.as_deref()).collect();
    for (place, label) in labels.iter().enumerate() {
        let is_word =
            !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        ensure!(is_word, Mistake::error(format!("the label `{label}` isn't one word")));
        let effects = layers.iter().map(|layer| layer.definition.name());
        let mut taken = labels[..place].iter().copied().chain(effects).chain(REEL_KEYS);
        let is_taken = taken.any(|name| names::same(name, label));
        ensure!(!is_taken, Mistake::error(format!("the label `{label}` is taken; choose another")));
    }
    Ok(())
}
