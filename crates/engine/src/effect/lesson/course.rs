//! Lays lessons out as the parts of a reel.

use anyhow::Result;

use super::step::seconds_for;
use super::{LessonStep, STEP_CAPTION, note};
use crate::effect::{Catalogue, Definition};

/// One part of a lesson's reel.
pub struct Scene {
    /// The effect, with the caption's layer on top.
    pub effect: String,
    pub seconds: f64,
    /// Each key has its scope.
    pub settings: Vec<(String, String)>,
}

impl Catalogue {
    /// The whole [course](Self::course), or else the lessons of some `effects`, named as for `--effect`.
    ///
    /// An effect with no steps plays under the note that its [source](Definition::with_source)
    /// opens with, or under its summary.
    pub(crate) fn lessons(&self, effects: Option<&str>) -> Result<Vec<Scene>> {
        let course = self.course();
        let effects = match effects {
            None if !course.is_empty() => course,
            named => self.each_once(named.unwrap_or("all"))?,
        };
        Ok(effects.into_iter().flat_map(scenes).collect())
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

fn scenes(effect: &Definition) -> Vec<Scene> {
    let of_step =
        |step: &LessonStep| (step.caption().to_owned(), step.settings(), step.is_on_top());
    let mut steps: Vec<_> = effect.steps().iter().map(of_step).collect();
    if steps.is_empty() {
        let mut captions = note::captions(effect.source());
        if captions.is_empty() {
            captions.push(effect.summary().into());
        }
        // The effect plays on from one caption to the next.
        let carry = vec![("carry".into(), "on".into())];
        steps.extend(captions.into_iter().map(|caption| (caption, carry.clone(), false)));
    }
    let (name, layer, count) = (effect.name(), STEP_CAPTION.name(), steps.len());
    let scene = |(number, (caption, settings, is_on_top)): (usize, (String, Vec<_>, bool))| {
        let (heading, seconds) = (format!("{name}  {number}/{count}"), seconds_for(&caption));
        let of_caption =
            [("heading", heading), ("text", caption), ("on-top", is_on_top.to_string())];
        let of_caption = of_caption.map(|(key, value)| (format!("{layer}.{key}"), value));
        let own = settings.into_iter().map(|(key, value)| (format!("{name}.{key}"), value));
        let settings = of_caption.into_iter().chain(own).collect();
        Scene { effect: format!("{name}+{layer}"), seconds, settings }
    };
    (1..).zip(steps).map(scene).collect()
}
