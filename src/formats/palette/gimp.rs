//! GIMP palettes: a signature, a few headings, then red, green, blue and a name on each line.

use anyhow::Result;

use super::{Rgb, lines, triplets};

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| {
        let mut words = line.split_whitespace().map(str::to_ascii_lowercase);
        words.by_ref().take(2).eq(["gimp", "palette"])
    })
}

pub fn parse(text: &str) -> Result<Vec<Rgb>> {
    let colors = lines(text).skip_while(|(_, line)| line.starts_with(char::is_alphabetic));
    colors.map(triplets::numbered).collect()
}
