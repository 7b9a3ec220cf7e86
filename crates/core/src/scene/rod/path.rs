//! The language of a rod's path: `straight 40; bend 90 20; roll 90; straight 30`.

use anyhow::{Context, Result, bail, ensure};

const MAX_SECTIONS: usize = 1000;
const MAX_DEGREES: f32 = 720.0;
const LENGTHS: std::ops::RangeInclusive<f32> = 0.001..=100_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Section {
    Straight { length: f32 },
    Bend { degrees: f32, radius: f32 },
    Roll { degrees: f32 },
}

pub(super) fn parse(path: &str) -> Result<Vec<Section>> {
    let path = path.trim_start_matches('\u{FEFF}');
    let lines = path.split(['\n', '\r']).filter_map(|line| line.split('#').next());
    let texts = lines.flat_map(|line| line.split(';')).map(str::trim).filter(|t| !t.is_empty());
    let mut sections = Vec::new();
    for (number, text) in (1..).zip(texts) {
        ensure!(number <= MAX_SECTIONS, "the path is over the limit of {MAX_SECTIONS} sections");
        let named = || format!("section {number}, `{:.40}`", text.escape_debug().to_string());
        sections.push(section(text).with_context(named)?);
    }
    Ok(sections)
}

fn section(text: &str) -> Result<Section> {
    let text = text.to_lowercase();
    Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["straight", length] => Section::Straight { length: distance(length, "length")? },
        ["bend", degrees, radius] => {
            Section::Bend { degrees: angle(degrees)?, radius: distance(radius, "radius")? }
        }
        ["roll", degrees] => Section::Roll { degrees: angle(degrees)? },
        _ => bail!("expected `straight LENGTH`, `bend DEGREES RADIUS` or `roll DEGREES`, then `;`"),
    })
}

fn distance(word: &str, what: &str) -> Result<f32> {
    let (low, high) = LENGTHS.into_inner();
    let number = word.parse().ok().filter(|number| LENGTHS.contains(number));
    number.with_context(|| format!("the {what} must be a number from {low} to {high}"))
}

fn angle(word: &str) -> Result<f32> {
    let number = word.parse().ok().filter(|number: &f32| number.abs() <= MAX_DEGREES);
    number.with_context(|| format!("degrees must be a number from -{MAX_DEGREES} to {MAX_DEGREES}"))
}
