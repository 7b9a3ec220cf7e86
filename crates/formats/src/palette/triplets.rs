//! Fractint maps and their kin: red, green and blue on each line, and then anything at all.

use anyhow::Result;

use super::Rgb;
use super::lines::{Listing, lines, words};

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|line| triplet(line).is_ok())
}

/// Fractint reads 256 lines, and authors wrote notes after them.
pub fn parse(listing: Listing) -> Result<Vec<Rgb>> {
    lines(listing.text).take(256).map(|line| color(listing, line)).collect()
}

/// Reads the colour on one of the listing's lines.
pub fn color(listing: Listing, line: &str) -> Result<Rgb> {
    triplet(line).map_err(|word| listing.blame(word, "expected red, green and blue, 0 to 255"))
}

/// The error is the word that is wrong, or the end of the line if a word is missing.
fn triplet(line: &str) -> Result<Rgb, &str> {
    let mut words = words(line);
    let [red, green, last] = [(); 3].map(|()| words.next().unwrap_or(&line[line.len()..]));
    // A remark may touch the last number, but a fraction is no remark.
    let blue = last.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or(last);
    let [red, green, blue] = [red, green, blue].map(|word| word.parse().map_err(|_| word));
    Ok([red?, green?, blue?])
}
