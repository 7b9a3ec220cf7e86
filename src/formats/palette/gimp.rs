//! GIMP palettes: a signature, then a line of red, green and blue for each colour.

use anyhow::{Result, bail, ensure};

use crate::formats::text::numbered_lines;

pub fn parse(text: &str) -> Result<Vec<[u8; 3]>> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.starts_with('#'));
    ensure!(lines.next().is_some_and(|(_, line)| line == "GIMP Palette"), "not a GIMP palette");
    let mut colors = Vec::new();
    for (number, line) in lines.skip_while(|(_, line)| line.starts_with(char::is_alphabetic)) {
        let mut channels = line.split_whitespace().map(|word| word.parse().ok());
        let [Some(red), Some(green), Some(blue)] = [(); 3].map(|()| channels.next()?) else {
            bail!("line {number}: expected red, green and blue, from 0 to 255");
        };
        colors.push([red, green, blue]);
    }
    ensure!(!colors.is_empty(), "it has no colours");
    Ok(colors)
}
