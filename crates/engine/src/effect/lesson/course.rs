//! Writes lessons out as a reel file.

use std::fmt::Write;

use anyhow::Result;
use toml_edit::{Key, Value};

use super::step::seconds_for;
use super::{LessonStep, STEP_CAPTION, note};
use crate::effect::{Catalogue, Definition};

/// What one part of a lesson says and shows.
struct Scene {
    caption: String,
    settings: Vec<(String, String)>,
    is_on_top: bool,
}

impl Catalogue {
    /// The text of a reel file that plays the whole [course](Self::course), with a part for each
    /// step; or else the lessons of some `effects`, named as for `--effect`.
    ///
    /// An effect with no steps plays under the note that its [source](Definition::with_source)
    /// opens with, or under its summary.
    pub fn lessons(&self, effects: Option<&str>) -> Result<String> {
        let course = self.course();
        let effects = match effects {
            None if !course.is_empty() => course,
            named => self.each_once(named.unwrap_or("all"))?,
        };
        let mut text = String::from("transition = \"cut\"\n");
        effects.into_iter().try_for_each(|effect| write_lesson(&mut text, effect))?;
        Ok(text)
    }

    fn each_once(&self, list: &str) -> Result<Vec<&'static Definition>> {
        let mut effects: Vec<&Definition> = Vec::new();
        for layer in list.split([',', '+', '\n']).filter(|layer| !layer.trim().is_empty()) {
            let name = layer.split_once(':').map_or(layer, |(name, _label)| name);
            for effect in self.find(name.trim())? {
                if effects.iter().all(|earlier| earlier.name() != effect.name()) {
                    effects.push(effect);
                }
            }
        }
        effects.retain(|effect| !effect.is_step_caption());
        Ok(effects)
    }
}

fn write_lesson(text: &mut String, effect: &Definition) -> std::fmt::Result {
    let (name, layer) = (effect.name(), STEP_CAPTION.name());
    let scenes = scenes(effect);
    for (number, Scene { caption, settings, is_on_top }) in (1..).zip(&scenes) {
        let heading = format!("{name}  {number}/{}", scenes.len());
        writeln!(text, "\n[[part]]\neffect = {}", Value::from(format!("{name}+{layer}")))?;
        writeln!(text, "seconds = {}", seconds_for(caption))?;
        writeln!(text, "{layer}.heading = {}", Value::from(heading))?;
        writeln!(text, "{layer}.text = {}", Value::from(caption))?;
        writeln!(text, "{layer}.on-top = {is_on_top}")?;
        for (key, value) in settings {
            writeln!(text, "{}.{} = {}", Key::new(name), Key::new(key), Value::from(value))?;
        }
    }
    Ok(())
}

fn scenes(effect: &Definition) -> Vec<Scene> {
    let of_step = |step: &LessonStep| Scene {
        caption: step.caption().into(),
        settings: step.settings(),
        is_on_top: step.is_on_top(),
    };
    if !effect.steps().is_empty() {
        return effect.steps().iter().map(of_step).collect();
    }
    let mut captions = note::captions(effect.source());
    if captions.is_empty() {
        captions.push(effect.summary().into());
    }
    // The effect plays on from one caption to the next.
    let carry = effect.leaves_to_direction("carry").then(|| ("carry".into(), "on".into()));
    let settings = Vec::from_iter(carry);
    let of_note = |caption| Scene { caption, settings: settings.clone(), is_on_top: false };
    captions.into_iter().map(of_note).collect()
}
