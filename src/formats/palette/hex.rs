//! Lists of `RRGGBB`, as Lospec gives them, or of `AARRGGBB`, as Paint.NET does.

use anyhow::{Context, Result};

use super::{Rgb, is_comment};
use crate::formats::text::numbered_lines;

pub fn is_one(text: &str) -> bool {
    entries(text).next().is_some_and(|(_, colors)| !colors.is_empty())
}

pub fn parse(text: &str) -> Result<Vec<Rgb>> {
    let lines = entries(text).map(|(number, colors)| {
        let colors = Some(colors).filter(|colors| !colors.is_empty());
        colors.with_context(|| format!("line {number}: expected a colour like FF8000"))
    });
    Ok(lines.collect::<Result<Vec<_>>>()?.concat())
}

/// The colours that each line starts with. A `#` begins either a colour or a comment.
fn entries(text: &str) -> impl Iterator<Item = (usize, Vec<Rgb>)> {
    numbered_lines(text).filter_map(|(number, line)| {
        let words = line.split(';').next()?.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let colors: Vec<_> = words.map_while(color).collect();
        (!colors.is_empty() || !is_comment(line)).then_some((number, colors))
    })
}

fn color(word: &str) -> Option<Rgb> {
    let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
    let [first, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        // The web puts the opacity last.
        8 if word.starts_with('#') => Some([first, red, green]),
        6 | 8 => Some([red, green, blue]),
        _ => None,
    }
}
