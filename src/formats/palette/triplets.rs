//! Fractint maps and their kin: red, green and blue on each line, and then anything at all.

use anyhow::{Context, Result};

use super::{Rgb, lines};

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| triplet(line).is_some())
}

/// Fractint reads 256 lines, and authors wrote notes after them.
pub fn parse(text: &str) -> Result<Vec<Rgb>> {
    lines(text).take(256).map(numbered).collect()
}

pub fn numbered((number, line): (usize, &str)) -> Result<Rgb> {
    triplet(line).with_context(|| format!("line {number}: expected red, green and blue, 0 to 255"))
}

fn triplet(line: &str) -> Option<Rgb> {
    let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let (red, green, last) = (words.next()?, words.next()?, words.next()?);
    // A remark may touch the last number, but a fraction isn't one.
    let blue = last.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    Some([red.parse().ok()?, green.parse().ok()?, blue.parse().ok()?])
}
