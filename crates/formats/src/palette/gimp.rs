//! GIMP palettes: a signature, a few headings, then red, green, blue and a name on each line.

use anyhow::Result;

use super::lines::{Listing, lines};
use super::{Rgb, triplets};

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|line| {
        let mut words = line.split_whitespace().map(str::to_ascii_lowercase);
        words.by_ref().take(2).eq(["gimp", "palette"])
    })
}

pub fn parse(listing: Listing) -> Result<Vec<Rgb>> {
    let colors = lines(listing.text).skip_while(|line| line.starts_with(char::is_alphabetic));
    colors.map(|line| triplets::color(listing, line)).collect()
}
