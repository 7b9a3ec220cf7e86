//! Options described for people.

/// What `--list` says of an option.
#[derive(Clone, Debug)]
pub struct OptionInfo {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) default: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// The lowest and highest values.
    Number(String, String),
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
            Kind::Number(low, high) => format!("{low} to {high}"),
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
            Kind::Number(low, high) => vec![low, high],
            Kind::Switch => vec!["on", "off"],
            Kind::Choice(names) => names.clone(),
            Kind::Color => vec!["000000", "FFFFFF"],
            Kind::Size => vec!["1x1", "200x200"],
            Kind::Text | Kind::File(_) => vec![&self.default],
        }
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.kind
    }
}
