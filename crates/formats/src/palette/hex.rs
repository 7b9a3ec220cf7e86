//! Lists of `RRGGBB`, as Lospec gives them, or of `AARRGGBB`, as Paint.NET does.

use anyhow::{Result, ensure};

use super::Rgb;
use super::lines::{Listing, filled_lines, is_comment, words};
use crate::parse;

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

/// `#256` and `##` begin comments here.
fn color(word: &str) -> Option<Rgb> {
    parse::color::parse(word).filter(|_| word.len() >= 6 && !word.starts_with("##"))
}
