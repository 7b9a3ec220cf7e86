//! Built-in reels for people to fill in.

/// A reel that `--template` plays. Its `takes` say where the user's words and files go.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    name: &'static str,
    summary: &'static str,
    reel: &'static str,
}

impl Template {
    /// The text of a reel file, under a name in lower case, with a one-line summary.
    pub const fn new(name: &'static str, summary: &'static str, reel: &'static str) -> Self {
        Self { name, summary, reel }
    }

    /// The name that `--template` takes.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it is for, in a line.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    pub fn reel(&self) -> &'static str {
        self.reel
    }
}
