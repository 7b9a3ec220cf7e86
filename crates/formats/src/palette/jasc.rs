//! Paint Shop Pro palettes: a signature, a version, a count, then red, green and blue on each line.

use anyhow::{Context, Result, ensure};

use super::lines::{Listing, lines};
use super::{Rgb, triplets};

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|line| first_word(line).eq_ignore_ascii_case("JASC-PAL"))
}

pub fn parse(listing: Listing) -> Result<Vec<Rgb>> {
    let mut lines = lines(listing.text).skip(2);
    let count_line = listing.file.parse(|_| lines.next().context("it is cut short"))?;
    let Ok(count) = first_word(count_line).parse() else {
        return Err(listing.blame(count_line, "expected the number of colours"));
    };
    let colors = lines.take(count).map(|line| triplets::color(listing, line));
    let colors: Vec<_> = colors.collect::<Result<_>>()?;
    ensure!(
        colors.len() == count,
        listing.blame(count_line, &format!("it promises {count} colours, not {}", colors.len()))
    );
    Ok(colors)
}

fn first_word(line: &str) -> &str {
    line.split([' ', '\t', '#', ';']).next().unwrap_or_default()
}
