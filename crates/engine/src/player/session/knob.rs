//! The options that keys can turn, and the value that each turn gives.

use mode13h_formats::parse::{names, number};

use crate::effect::DialRange;
use crate::effect::option::layer::is_layer_option;
use crate::effect::option::{Kind, OptionInfo, OptionType, Switch};
use crate::reel::{Layer, Part, RunningLayer, Way};

/// An option of one of a part's layers.
pub struct Knob<'a> {
    /// Its layer's place in the stack.
    pub height: usize,
    pub layer: &'a Layer,
    pub option: OptionInfo,
}

/// A part's knobs, from the top layer down. In a lesson, what the step sets comes first.
pub fn knobs(part: &Part) -> Vec<Knob<'_>> {
    let mut knobs = Vec::new();
    for (height, layer) in part.layers.iter().enumerate().rev() {
        let effect = layer.definition;
        if layer.is_caption || effect.is_step_caption() {
            continue;
        }
        let is_shown = |name| !effect.hides(name) || layer.values.given(name).is_some();
        // The options that come with a font or a picture are about the user's own files.
        let own = effect.declared().filter_map(|option| option.infos().into_iter().next());
        let mut own: Vec<_> = own
            .filter(|option| !is_layer_option(option.name()) && is_shown(option.name()))
            .map(|option| Knob { height, layer, option })
            .filter(|knob| knob.range().is_some() || !knob.choices().is_empty())
            .collect();
        own.sort_by_key(|knob| !effect.hides(knob.option.name()));
        knobs.extend(own);
    }
    knobs
}

impl Knob<'_> {
    /// What `--set` calls it.
    pub fn key(&self) -> String {
        let name = self.option.name();
        format!("{}.{name}", self.layer.scope_of(name))
    }

    /// Its value as one would type it. One that moves has the value of its last frame.
    pub fn value(&self, running: Option<&RunningLayer>) -> String {
        let (name, values) = (self.option.name(), &self.layer.values);
        // A pairing may have given it another default.
        let text = values.all().find(|it| it.0 == name).map_or("", |(_, given)| given.text.trim());
        match self.option.kind() {
            Kind::Switch => {
                let is_on = Switch::new(name, false, "").read(values).unwrap_or_default();
                if is_on { "on" } else { "off" }.into()
            }
            Kind::Dial(..) if number::parse::<f64>(text).is_none() => {
                let now = running.and_then(|layer| layer.value_of(name));
                now.map_or(self.option.default().into(), |value| format!("{value:.2}"))
            }
            _ => text.into(),
        }
    }

    /// The value one notch on from `value`, or one back.
    pub fn turned(&self, value: &str, way: Way) -> Option<String> {
        let Some([low, high]) = self.range() else {
            let choices = self.choices();
            let place = choices.iter().position(|choice| names::same(choice, value));
            let ahead = if way == Way::Next { 1 } else { choices.len().saturating_sub(1) };
            let next = place.map_or(0, |place| (place + ahead) % choices.len());
            return choices.get(next).cloned();
        };
        let notch = self.notch(high - low) * if way == Way::Next { 1.0 } else { -1.0 };
        let turned = number::parse::<f64>(value)? + notch;
        let turned = match self.option.kind() {
            Kind::Dial(range) if range.wraps => range.hold(turned).into(),
            _ => turned,
        };
        // Rounding spares the viewer 0.30000000000000004, and adding zero spares them -0.
        let turned = ((turned / FINEST).round() / FINEST.recip()).clamp(low, high) + 0.0;
        let is_whole = matches!(self.option.kind(), Kind::Count(..));
        Some(if is_whole { turned.to_string() } else { (turned as f32).to_string() })
    }

    /// A round number that is small beside both the range and the default.
    fn notch(&self, span: f64) -> f64 {
        const NOTCHES: f64 = 40.0;
        let coarsest = span / NOTCHES;
        let default = number::parse::<f64>(self.option.default()).filter(|&it| it != 0.0);
        let ideal =
            default.map_or(coarsest, |it| (it.abs() / 10.0).max(coarsest / 10.0).min(coarsest));
        let least = if matches!(self.option.kind(), Kind::Count(..)) { 1.0 } else { FINEST };
        let powers = std::iter::successors(Some(least), |power| Some(power * 10.0));
        let round = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
        round.take_while(|&notch| notch < ideal * 1.001).last().unwrap_or(least)
    }

    fn range(&self) -> Option<[f64; 2]> {
        let ends: [f64; 2] = match *self.option.kind() {
            Kind::Number(low, high) | Kind::Dial(DialRange { low, high, .. }) => {
                [low.into(), high.into()]
            }
            Kind::Count(low, high) => [low as f64, high as f64],
            _ => return None,
        };
        (ends[0] < ends[1] && (ends[1] - ends[0]).is_finite()).then_some(ends)
    }

    fn choices(&self) -> Vec<String> {
        match self.option.kind() {
            Kind::Switch | Kind::Choice(_) => self.option.extremes(),
            &Kind::File(kind) => {
                self.layer.values.assets().built_in(kind).map(|(name, _)| name.into()).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// No notch is smaller than this.
const FINEST: f64 = 0.0001;
