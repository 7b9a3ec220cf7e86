//! The form that both data files share: a heading at the margin, and indented lines under it.

use anyhow::{Context, Result};

pub struct Chapter {
    pub kind: &'static str,
    pub name: &'static str,
    pub lines: Vec<&'static str>,
}

pub fn sections(text: &'static str) -> Result<Vec<Chapter>> {
    let mut sections = Vec::<Chapter>::new();
    for line in text.lines().filter(|line| !matches!(line.trim().chars().next(), None | Some(';')))
    {
        if line.starts_with(char::is_whitespace) {
            let section = sections.last_mut().context("the first line must be a heading")?;
            section.lines.push(line.trim());
        } else {
            let (kind, name) = first_word(line);
            sections.push(Chapter { kind, name, lines: Vec::new() });
        }
    }
    Ok(sections)
}

/// Splits a line into its first word and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
