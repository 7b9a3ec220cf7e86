//! In the x-ray, keys pick an option and change it while the show plays.
//!
//! A change is one more setting, and the reel is made again with it. A layer that follows the
//! option as it moves just plays on. Any other starts again, and is replayed up to the present.

use std::sync::Arc;

use anyhow::{Context, Error, Result};
use mode13h_formats::parse::number;

use super::knob::knobs;
use super::state::{REPLAY, SessionCore};
use crate::effect::RawValue;
use crate::reel::{Layer, Part, Setting, Stage, Way};

/// What has been changed since the x-ray was opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Changes {
    #[default]
    None,
    /// The layers are as they would be had they always had their new values.
    Replayed,
    /// Some layer took a new value in mid-flight.
    Followed,
}

impl SessionCore {
    /// Moves the pick down the list of options, or up it and off its top.
    pub(super) fn pick(&mut self, way: Way) {
        let count = knobs(self.playhead.part()).len();
        self.panels.pick = match (way, self.panels.pick) {
            (Way::Next, pick) => {
                pick.map(|it| it + 1).filter(|&it| it < count).or((count > 0).then_some(0))
            }
            (Way::Previous, pick) => pick.and_then(|it| it.checked_sub(1)),
        };
    }

    /// Turns the picked option by a notch; or, with no `way`, back to what the show gave it.
    pub(super) fn turn(&mut self, way: Option<Way>) {
        let knobs = knobs(self.playhead.part());
        let Some(knob) = self.panels.pick.and_then(|pick| knobs.get(pick)) else { return };
        let value = knob.value(self.stage.layer(self.playhead.current(), knob.height));
        let key = knob.key();
        let turned = way.and_then(|way| knob.turned(&value, way));
        let mut settings = self.plan.overrides.tinkered.clone();
        settings.retain(|setting| setting.full_key() != key);
        settings.extend(turned.map(|value| Setting::on_command_line(&key, &value)));
        if let Err(error) = self.take_up(settings) {
            self.warnings.push(format!("{error:#}").into());
        }
    }

    /// Takes back the latest change, since it may be why a layer can't start.
    pub(super) fn take_back(&mut self, error: Error) -> Result<()> {
        let mut settings = self.plan.overrides.tinkered.clone();
        if settings.pop().is_none() {
            return Err(error);
        }
        self.warnings.push(format!("{error:#}").into());
        self.take_up(settings)
    }

    /// The part that is being tinkered with plays again and again.
    pub(super) fn repeat_picked_part(&mut self) {
        let cue = self.playhead.current();
        let would_end = !self.reel().is_lone() && !self.plan.rules.hold;
        if self.panels.pick.is_some() && would_end && cue.time >= self.playhead.part().length {
            self.playhead.scrub(cue.began);
        }
    }

    /// If anything was changed in it, there is then a [recipe](Self::take_recipe).
    pub fn close_xray(&mut self) {
        (self.panels.xray, self.panels.pick) = (false, None);
        let changes = std::mem::take(&mut self.changes);
        // From here on, the screen shows just what the recipe gives.
        if changes == Changes::Followed {
            self.stage = Stage::new(self.plan.seed, self.plan.is_live);
            self.stage.limit_catching_up(REPLAY);
            self.rendered = None;
        }
        if changes != Changes::None {
            self.recipe = Some(self.recipe());
        }
    }

    fn take_up(&mut self, settings: Vec<Setting>) -> Result<()> {
        let mut plan = self.plan.clone();
        plan.overrides.tinkered = settings;
        let (reel, cue) = (Arc::new(plan.reel()?), self.playhead.current());
        let playhead = self.playhead.in_variant(reel).context("that would leave out a part")?;
        let changed = differences(self.playhead.part(), playhead.part());
        (self.plan, self.playhead, self.rendered) = (plan, playhead, None);
        self.changes = self.changes.max(Changes::Replayed);
        self.stage.limit_catching_up(REPLAY);
        let part = self.playhead.part();
        for (height, name) in changed {
            if can_follow(&part.layers[height], name) {
                self.stage.set_anew(part, cue, height, name)?;
                self.changes = Changes::Followed;
            } else {
                self.stage.restart(cue, height);
            }
        }
        Ok(())
    }
}

/// Keys and formulas count their time from the layer's start, so only a plain number can take over
/// in mid-flight.
fn can_follow(layer: &Layer, option: &str) -> bool {
    let is_plain = |given: &RawValue| number::parse::<f64>(&given.text).is_some();
    layer.definition.follows(option) && layer.values.given(option).is_none_or(is_plain)
}

/// The options that two variants of a part disagree on, each with its layer's height.
fn differences(old: &Part, new: &Part) -> Vec<(usize, &'static str)> {
    let mut differences = Vec::new();
    for (height, (old, new)) in old.layers.iter().zip(&new.layers).enumerate() {
        let pairs = old.values.all().zip(new.values.all());
        differences
            .extend(pairs.filter(|(old, new)| old != new).map(|((name, _), _)| (height, name)));
    }
    differences
}
