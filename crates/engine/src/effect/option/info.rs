//! An option as data. Help, `--list`, the x-ray and the maker's controls are all made from this.

use mode13h_formats::FileKind;

use crate::effect::DialRange;

/// An option's name, type and default.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionInfo {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) default: String,
    pub(super) kind: Kind,
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A number from the first to the second, which is read once.
    Number(f32, f32),
    /// The same, for a whole number.
    Count(i64, i64),
    /// A number that keyframes and formulas can move.
    Dial(DialRange),
    /// A time within the part.
    Time,
    /// A formula for each pixel.
    Formula,
    /// On or off.
    Switch,
    /// One of these words.
    Choice(Vec<&'static str>),
    /// Any text.
    Text,
    /// One colour.
    Color,
    /// A width and a height in pixels.
    Size,
    /// The name of a built-in of this kind, or a path.
    File(FileKind),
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

    /// The values that it takes.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The same in words, such as `0 to 10`.
    pub fn takes(&self) -> String {
        match &self.kind {
            Kind::Dial(range) if range.wraps => "degrees".into(),
            Kind::Number(..) | Kind::Count(..) | Kind::Dial(_) => self.extremes().join(" to "),
            Kind::Time => "seconds, N beats, N bars, N%, end".into(),
            Kind::Formula => "formula".into(),
            Kind::Switch | Kind::Choice(_) => self.extremes().join(", "),
            Kind::Text => "text".into(),
            Kind::Color => "RRGGBB".into(),
            Kind::Size => "WxH, auto".into(),
            Kind::File(_) => "name or file".into(),
        }
    }

    /// Values worth testing, as one would type them: both ends of a range, or every choice.
    pub fn extremes(&self) -> Vec<String> {
        let words: &[&str] = match &self.kind {
            Kind::Number(low, high) | Kind::Dial(DialRange { low, high, .. }) => {
                return vec![low.to_string(), high.to_string()];
            }
            Kind::Count(low, high) => return vec![low.to_string(), high.to_string()],
            Kind::Time => &["0", "end"],
            Kind::Switch => &["on", "off"],
            Kind::Choice(names) => names,
            Kind::Color => &["000000", "FFFFFF"],
            Kind::Size => &["1x1", "200x200"],
            Kind::Text | Kind::Formula | Kind::File(_) => &[&self.default],
        };
        words.iter().map(|&word| word.into()).collect()
    }

    /// Whether keyframes and formulas can move it.
    pub fn can_move(&self) -> bool {
        matches!(self.kind, Kind::Dial(..))
    }
}
