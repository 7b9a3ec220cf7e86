//! One step of a lesson.

/// A caption, and the settings that make an effect show what it says.
///
/// The effect starts afresh in each step, from its defaults, alone and with its clock at 0.
///
/// ```
/// use mode13h::effect::LessonStep;
///
/// const STEPS: &[LessonStep] = &[
///     LessonStep::new("Averaging alone makes a fog.", "blotches=0 gusts=0"),
///     LessonStep::new("Now the wind rises.", "wind='0: 0, end: 1'").on_top(),
/// ];
/// assert_eq!(STEPS[1].settings(), [("wind".into(), "0: 0, end: 1".into())]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LessonStep {
    caption: &'static str,
    settings: &'static str,
    is_on_top: bool,
}

impl LessonStep {
    /// `settings` is any number of `KEY=VALUE`, quoted as in a shell. A caption of up to 150
    /// characters takes three lines at the bottom, and a longer one covers more of the picture.
    pub const fn new(caption: &'static str, settings: &'static str) -> Self {
        Self { caption, settings, is_on_top: false }
    }

    /// Moves the caption to the top of the screen.
    #[must_use]
    pub const fn on_top(self) -> Self {
        Self { is_on_top: true, ..self }
    }

    /// What it says.
    pub const fn caption(&self) -> &'static str {
        self.caption
    }

    /// The options that it sets, each with its value.
    pub fn settings(&self) -> Vec<(String, String)> {
        // What can't be split is kept whole, so that the reel refuses it by name.
        let words = shlex::split(self.settings).unwrap_or_else(|| vec![self.settings.into()]);
        let pairs = words.iter().map(|word| word.split_once('=').unwrap_or((word, "")));
        pairs.map(|(key, value)| (key.into(), value.into())).collect()
    }

    /// How long it stays: time to read the caption, and then to look.
    pub fn seconds(&self) -> f64 {
        seconds_for(self.caption)
    }

    pub(super) fn is_on_top(&self) -> bool {
        self.is_on_top
    }
}

pub(super) fn seconds_for(caption: &str) -> f64 {
    const LOOKING_SECONDS: usize = 4;
    const CHARACTERS_A_SECOND: usize = 15;
    (LOOKING_SECONDS + caption.chars().count().div_ceil(CHARACTERS_A_SECOND)) as f64
}
