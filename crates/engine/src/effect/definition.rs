//! An effect's entry in the catalogue.

use anyhow::{Context, Result, anyhow};
use mode13h_formats::error::EffectName;
use mode13h_formats::parse::names;

use super::lesson::STEP_CAPTION;
use super::option::layer::{DIRECTION, PLACEMENT};
use super::option::sealed::Declared;
use super::option::{ANGLE, AnyOption, OptionInfo, is_order};
use super::{Effect, LessonStep, Setup};

/// An effect's name, options and keys, and the way to make it.
#[derive(Clone, Copy)]
pub struct Definition {
    name: &'static str,
    summary: &'static str,
    make: fn(&Setup) -> Result<Box<dyn Effect>>,
    options: &'static [&'static dyn AnyOption],
    keys: &'static [(char, &'static str)],
    controls: &'static [(&'static str, &'static str)],
    takes_typing: bool,
    steps: &'static [LessonStep],
    step_options: &'static [&'static dyn AnyOption],
    source: &'static str,
}

impl Definition {
    /// The effect `E`, under a name in lower case with dashes, with a one-line summary.
    pub const fn new<E: Effect>(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            make: |setup| Ok(Box::new(E::new(setup)?)),
            options: &[],
            keys: &[],
            controls: &[],
            takes_typing: false,
            steps: &[],
            step_options: &[],
            source: "",
        }
    }

    /// Declares its options. Flags, reel files and `--list` all go by this list.
    ///
    /// Every effect has [`X`](super::option::X), [`Y`](super::option::Y) and
    /// [`SIZE`](super::option::SIZE). One that lists them places itself; otherwise its finished
    /// picture is moved and stretched. That also happens when one of them moves, unless it is
    /// listed as [movable](super::option::Number::movable).
    #[must_use]
    pub const fn with_options(self, options: &'static [&'static dyn AnyOption]) -> Self {
        Self { options, ..self }
    }

    /// Claims printable keys, in lower case, each with a few words for the help screen. The player
    /// keeps Space, `.`, `?`, C, F, H, M, P, Q and S. A claim beats any job that a key gets later.
    #[must_use]
    pub const fn with_keys(self, keys: &'static [(char, &'static str)]) -> Self {
        Self { keys, ..self }
    }

    /// Adds lines to the help screen for what needs no claim, such as `("Drag", "move it")`.
    #[must_use]
    pub const fn with_controls(self, controls: &'static [(&'static str, &'static str)]) -> Self {
        Self { controls, ..self }
    }

    /// Lets Enter hand it the whole keyboard, until Esc.
    #[must_use]
    pub const fn with_typing(self) -> Self {
        Self { takes_typing: true, ..self }
    }

    /// Gives it a lesson, which `--explain` and the key E play.
    #[must_use]
    pub const fn with_steps(self, steps: &'static [LessonStep]) -> Self {
        Self { steps, ..self }
    }

    /// Declares options that exist for its [steps](Self::with_steps), and are read like any other.
    /// Nothing lists them, and a setting reaches one only by the effect's own name, as in
    /// `fire.blotches=0`. So they can come and go without breaking anyone's reel.
    #[must_use]
    pub const fn with_step_options(self, step_options: &'static [&'static dyn AnyOption]) -> Self {
        Self { step_options, ..self }
    }

    /// Gives it the text of its source file. The `//!` note that opens the file is what explains an
    /// effect that has no steps.
    #[must_use]
    pub const fn with_source(self, source: &'static str) -> Self {
        Self { source, ..self }
    }

    /// The name that `--effect` takes.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it shows, in a line.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Every option that it takes, but for those [of every layer](super::option::of_every_layer).
    pub fn options(&self) -> Vec<OptionInfo> {
        let mut options = self.all_options();
        options.retain(|option| !self.leaves_to_direction(option.name()));
        options.retain(|option| !self.hides(option.name()));
        options
    }

    /// Its lesson, which may be empty.
    #[doc(hidden)]
    pub const fn steps(&self) -> &'static [LessonStep] {
        self.steps
    }

    /// The options that [exist for its steps](Self::with_step_options).
    #[doc(hidden)]
    pub fn step_options(&self) -> Vec<OptionInfo> {
        let mut options = self.all_options();
        options.retain(|option| self.hides(option.name()));
        options
    }

    /// The text of its source file, if it was [given](Self::with_source) that.
    #[doc(hidden)]
    pub const fn source(&self) -> &'static str {
        self.source
    }

    /// Whether a setting reaches this option only by the effect's own name.
    pub(crate) fn hides(&self, name: &str) -> bool {
        let brings = |options: &[&dyn AnyOption]| {
            options.iter().flat_map(|it| it.infos()).any(|info| names::same(info.name(), name))
        };
        self.is_step_caption() || (brings(self.step_options) && !brings(self.options))
    }

    /// Whether it is the layer that shows a step's caption.
    pub(crate) fn is_step_caption(&self) -> bool {
        self.name == STEP_CAPTION.name
    }

    pub(crate) fn all_options(&self) -> Vec<OptionInfo> {
        // Two pictures share the options that come with them.
        let mut seen = std::collections::BTreeSet::new();
        self.infos().filter(|info| seen.insert(info.name())).collect()
    }

    /// Effects were free to declare a `palette-order` before palettes brought one, so theirs wins.
    fn infos(&self) -> impl Iterator<Item = OptionInfo> {
        let infos = self.declared().flat_map(|option| option.infos());
        let is_placement = |info: &OptionInfo| PLACEMENT.iter().any(|o| o.name() == info.name());
        let freed = move |info| if is_placement(&info) { info.moving(false) } else { info };
        infos.filter(|info| !(is_order(info) && self.handles(info.name()))).map(freed)
    }

    /// A name that two different options go by, so that they would share one value.
    fn clash(&self) -> Option<&'static str> {
        let infos: Vec<_> = self.infos().collect();
        let differs = |a: &OptionInfo, b: &OptionInfo| a.name() == b.name() && a.help() != b.help();
        infos.iter().find(|a| infos.iter().any(|b| differs(a, b))).map(OptionInfo::name)
    }

    /// Its own options, then those that it leaves to the reel.
    pub(crate) fn declared(&self) -> impl Iterator<Item = &'static dyn AnyOption> {
        let left = PLACEMENT.into_iter().chain(DIRECTION).filter(|o| !self.handles(o.name()));
        self.options.iter().chain(self.step_options).copied().chain(left)
    }

    /// Whether the effect reads this option itself.
    pub fn handles(&self, name: &str) -> bool {
        self.options.iter().any(|option| names::same(option.name(), name))
    }

    /// Whether the effect follows this option as it moves.
    pub(crate) fn follows(&self, name: &str) -> bool {
        self.own_info(name).is_some_and(|info| info.can_move())
    }

    /// Whether this names an option that every layer has, with its usual meaning for this effect.
    pub(crate) fn leaves_to_direction(&self, name: &str) -> bool {
        let is_our_angle = |info: OptionInfo| ANGLE.infos().iter().any(|a| a.help() == info.help());
        DIRECTION.iter().any(|option| names::same(option.name(), name))
            && self.own_info(name).is_none_or(is_our_angle)
    }

    fn own_info(&self, name: &str) -> Option<OptionInfo> {
        let mut own = self.options.iter().chain(self.step_options);
        let option = own.find(|option| names::same(option.name(), name))?;
        option.infos().into_iter().next()
    }

    pub(crate) fn make(&self, setup: &Setup) -> Result<Box<dyn Effect>> {
        let made = match self.clash() {
            Some(name) => Err(anyhow!(
                "two of its options are called `{name}`; fonts and pictures bring some with them"
            )),
            None => (self.make)(setup),
        };
        made.context(EffectName(self.name))
    }

    pub(crate) fn keys(&self) -> &'static [(char, &'static str)] {
        self.keys
    }

    /// Its own keys and other controls, each with what it does.
    pub fn controls(&self) -> impl Iterator<Item = (String, &'static str)> {
        let keys = self.keys.iter().map(|&(key, does)| (key.to_uppercase().collect(), does));
        let typing = self.takes_typing().then_some(("Enter", "type, until Esc"));
        let others = self.controls.iter().copied().chain(typing);
        keys.chain(others.map(|(control, does)| (control.into(), does)))
    }

    pub(crate) fn takes_typing(&self) -> bool {
        self.takes_typing
    }
}

#[cfg(test)]
mod tests {
    use mode13h_core::vga::Screen;

    use super::super::option::{Number, PictureOption};
    use super::*;
    use crate::effect::Clock;

    struct Blank;

    impl Effect for Blank {
        fn new(_: &Setup) -> Result<Self> {
            Ok(Self)
        }

        fn color_count(&self) -> usize {
            1
        }

        fn draw(&mut self, _: &mut Screen, _: &Clock) {}
    }

    #[test]
    fn pictures_may_share_an_option_but_no_other_may_take_its_name() {
        const FRONT: PictureOption = PictureOption::new("front", "");
        const BACK: PictureOption = PictureOption::new("back", "");
        const BRIGHTNESS: Number = Number::new("brightness", 1.0, 0.0..=1.0, "");
        let blank = Definition::new::<Blank>("blank", "");
        assert_eq!(blank.with_options(&[&FRONT, &BACK]).clash(), None);
        assert_eq!(blank.with_options(&[&FRONT, &BRIGHTNESS]).clash(), Some("brightness"));
    }
}
