//! Joins each layer that says `carry` to the one that it goes on from.

use std::sync::Arc;

use anyhow::Result;
use mode13h_formats::error::UsageError;

use super::part::{Carried, Layer, Part};
use super::script::Setting;
use crate::effect::option::layer::{CARRY, UNTIL};
use crate::effect::{Origin, RawValue};

/// These say what happens in one part, so a carried layer never inherits them.
const OF_ONE_PART: [&str; 3] = ["from", "until", "carry"];

pub fn link(parts: &mut [Part]) -> Result<()> {
    for next in 1..parts.len() {
        let [before, part] = &mut parts[next - 1..=next] else { continue };
        for height in 0..part.layers.len() {
            if part.slide.is_some() || part.layers[height].direction(&CARRY)? != Some(true) {
                continue;
            }
            let twins_below = part.twins_below(height);
            let layer = &mut part.layers[height];
            let is_namesake = |other: &Layer| {
                other.scope() == layer.scope() && other.definition.name() == layer.definition.name()
            };
            let namesakes = before.layers.iter_mut().enumerate().filter(|(_, it)| is_namesake(it));
            let Some((from, earlier)) = namesakes.into_iter().nth(twins_below) else { continue };
            // A layer that has gone by the end of its part has nothing to hand on.
            if earlier.direction(&UNTIL)?.flatten().is_none() {
                earlier.is_handed_on = true;
                inherit(layer, earlier, from, &part.settings)?;
            }
        }
    }
    Ok(())
}

/// Gives a layer the values of the one before it, but for those that its own part may set anew.
fn inherit(layer: &mut Layer, earlier: &Layer, from: usize, settings: &[Setting]) -> Result<()> {
    let own = std::mem::replace(&mut layer.values, earlier.values.clone());
    let mut anew = Vec::new();
    for (name, value) in own.all() {
        let is_direction = layer.definition.leaves_to_direction(name);
        let can_change = is_direction || own.dials().any(|(movable, _)| movable == name);
        let setting = settings.iter().find(|it| Arc::ptr_eq(&it.value.text, &value.text));
        if (is_direction && OF_ONE_PART.contains(&name)) || (can_change && setting.is_some()) {
            layer.values.set(name, value.clone());
            anew.extend((value.origin != Origin::Default).then_some(name));
        } else if setting.is_some_and(|it| it.scope.is_some()) && !has(earlier, name, value) {
            return Err(value.origin.blame(UsageError::error(format!(
                "{name}: it is read once, so a carried layer keeps what it had\n\
                 set it in the part where `{}` starts, or leave out `carry`",
                layer.scope()
            ))));
        }
    }
    layer.link = Some(Carried { from, anew });
    Ok(())
}

fn has(layer: &Layer, name: &str, value: &RawValue) -> bool {
    layer.values.all().any(|(its_name, its)| its_name == name && its.text == value.text)
}
