//! Options described for people.

use super::travel::DialRange;

/// What `--list` says of an option.
#[derive(Clone, Debug)]
pub struct OptionInfo {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) default: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// The lowest and highest values.
    Number(String, String),
    /// The same, for a whole number.
    Count(String, String),
    /// A number that may move, with its lowest and highest values as they are written.
    Dial(DialRange, [String; 2]),
    /// A time within the part.
    Time,
    Formula,
    Switch,
    Choice(Vec<&'static str>),
    Text,
    Color,
    /// A width and a height in pixels.
    Size,
    /// The name of a built-in from this folder, or a path.
    File(&'static str),
}

impl OptionInfo {
    /// The name that `--set` and reel files use.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// Its default, as one would type it.
    pub fn default(&self) -> &str {
        &self.default
    }

    /// What it takes, such as `0 to 10`.
    pub fn takes(&self) -> String {
        match &self.kind {
            Kind::Dial(travel, _) if travel.wraps => "degrees".into(),
            Kind::Number(low, high) | Kind::Count(low, high) | Kind::Dial(_, [low, high]) => {
                format!("{low} to {high}")
            }
            Kind::Time => "seconds, N beats, N bars, N%, end".into(),
            Kind::Formula => "formula".into(),
            Kind::Switch => "on, off".into(),
            Kind::Choice(names) => names.join(", "),
            Kind::Text => "text".into(),
            Kind::Color => "RRGGBB".into(),
            Kind::Size => "WxH, auto".into(),
            Kind::File(_) => "name or file".into(),
        }
    }

    /// Values worth testing: both ends of a range, or every choice.
    pub fn extremes(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Number(low, high) | Kind::Count(low, high) | Kind::Dial(_, [low, high]) => {
                vec![low, high]
            }
            Kind::Time => vec!["0", "end"],
            Kind::Switch => vec!["on", "off"],
            Kind::Choice(names) => names.clone(),
            Kind::Color => vec!["000000", "FFFFFF"],
            Kind::Size => vec!["1x1", "200x200"],
            Kind::Text | Kind::Formula | Kind::File(_) => vec![&self.default],
        }
    }

    /// Whether keys and formulas can move it.
    pub fn can_move(&self) -> bool {
        matches!(self.kind, Kind::Dial(..))
    }

    /// The same option as one that can move, if it is a number.
    pub(crate) fn moving(self, wraps: bool) -> Self {
        let (Kind::Number(low, high) | Kind::Count(low, high)) = &self.kind else { return self };
        let ends = [low.clone(), high.clone()];
        let [default, low, high] =
            [&self.default, low, high].map(|text| text.parse().unwrap_or(0.0));
        Self { kind: Kind::Dial(DialRange { default, low, high, wraps }, ends), ..self }
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }
}
