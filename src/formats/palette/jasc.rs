//! Paint Shop Pro palettes: a signature, a version, a count, then red, green and blue on each line.

use anyhow::{Context, Result, ensure};

use super::{Rgb, lines, triplets};

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| first_word(line).eq_ignore_ascii_case("JASC-PAL"))
}

pub fn parse(text: &str) -> Result<Vec<Rgb>> {
    let mut lines = lines(text).skip(2);
    let (number, count) = lines.next().context("it is cut short")?;
    let count = first_word(count).parse().ok();
    let count = count.with_context(|| format!("line {number}: expected the number of colours"))?;
    let colors: Vec<_> = lines.take(count).map(triplets::numbered).collect::<Result<_>>()?;
    ensure!(colors.len() == count, "line {number} promises {count} colours, not {}", colors.len());
    Ok(colors)
}

fn first_word(line: &str) -> &str {
    line.split([' ', '\t', '#', ';']).next().unwrap_or_default()
}
