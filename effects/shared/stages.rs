//! Lessons that build an effect up, with each step keeping what the steps before it added.

/// Declares a lesson from a list of `Name: "caption"`, each perhaps `with "more settings"`.
///
/// It makes `STEPS`, an ordered `enum Stage` of the names, and the step option `STAGE`, which tells
/// the effect how much to build. The last name is `Whole`, which is the default.
macro_rules! stages {
    (
        captions_on_top = $on_top:literal;
        $($stage:ident: $caption:literal $(with $settings:literal)?,)*
    ) => {
        #[derive(Clone, Copy, PartialEq, PartialOrd)]
        pub enum Stage {
            $($stage),*
        }

        pub const STAGE: mode13h::effect::option::Choice<Stage> =
            mode13h::effect::option::Choice::new(
                "stage",
                "Whole",
                &[$((stringify!($stage), Stage::$stage)),*],
                "How much of the effect is built",
            );

        pub const STEPS: &[mode13h::effect::LessonStep] = &[$({
            let settings = concat!("stage=", stringify!($stage) $(, " ", $settings)?);
            let step = mode13h::effect::LessonStep::new($caption, settings);
            if $on_top { step.on_top() } else { step }
        }),*];
    };
}

pub(crate) use stages;
