//! Lists of `RRGGBB`, as Lospec gives them, or of `AARRGGBB`, as Paint.NET does.

use anyhow::{Result, ensure};

use super::Rgb;
use super::lines::{Listing, filled_lines, is_comment, words};

pub fn is_one(text: &str) -> bool {
    entries(text).next().is_some_and(|(_, colors)| !colors.is_empty())
}

pub fn parse(listing: Listing) -> Result<Vec<Rgb>> {
    let mut all = Vec::new();
    for (line, colors) in entries(listing.text) {
        ensure!(!colors.is_empty(), listing.blame(line, "expected a colour like FF8000"));
        all.extend(colors);
    }
    Ok(all)
}

/// Gives each line with the colours that it starts with. A `#` begins a colour or a comment.
fn entries(text: &str) -> impl Iterator<Item = (&str, Vec<Rgb>)> {
    filled_lines(text).filter_map(|line| {
        let colors: Vec<_> = words(line.split(';').next()?).map_while(color).collect();
        (!colors.is_empty() || !is_comment(line)).then_some((line, colors))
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
