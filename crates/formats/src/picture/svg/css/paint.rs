//! The colours of CSS Color 4 and 5. Arguments come here with their own functions worked out.

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};
use cssparser::Token;

/// CSS spells its greys both ways, and the crate only one.
pub fn color(text: &str) -> Option<DynamicColor> {
    color::parse_color(&text.to_ascii_lowercase().replace("grey", "gray")).ok()
}

/// Colours outside sRGB are clipped, as browsers clip them.
pub fn hex(color: DynamicColor) -> String {
    let [red, green, blue, alpha] = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}

/// Reads a resolved value as a colour, a keyword that stands for one, or a link and its fallback.
pub fn parse(value: &str) -> Option<String> {
    if let Some((link, fallback)) = value.strip_prefix("url(").and_then(|it| it.split_once(')')) {
        let fallback = Some(fallback.trim()).filter(|it| !it.contains('(')).and_then(parse);
        return Some(format!("url({link}) {}", fallback.unwrap_or_default()).trim_end().into());
    }
    let value = value.to_ascii_lowercase();
    match &*value {
        "none" | "inherit" | "context-fill" | "context-stroke" => Some(value),
        "currentcolor" => Some("currentColor".into()),
        // SVG 1.1 lets a colour for print follow the one for screens.
        _ => color(value.split("icc-color(").next()?).map(hex),
    }
}

/// The arguments of `color-mix`, such as `in oklch longer hue, red 30%, blue`.
pub fn mix(arguments: &str) -> Option<DynamicColor> {
    let parts: Vec<Vec<_>> =
        arguments.split(',').map(|it| it.split_whitespace().collect()).collect();
    let (method, [first, second]) = parts.split_last_chunk()?;
    let method = method.concat();
    let space = match method.get(1).copied().unwrap_or("oklab") {
        "hsl" => ColorSpaceTag::Hsl,
        "hwb" => ColorSpaceTag::Hwb,
        name => name.parse().ok()?,
    };
    let direction = match method.get(2).copied() {
        Some("longer") => HueDirection::Longer,
        Some("increasing") => HueDirection::Increasing,
        Some("decreasing") => HueDirection::Decreasing,
        _ => HueDirection::Shorter,
    };
    let find = |words: &[&str]| words.iter().find_map(|word| color(word));
    let share = |words: &[&str]| {
        words.iter().find_map(|word| Some(word.strip_suffix('%')?.parse::<f32>().ok()? / 100.0))
    };
    let from = share(first).or(share(second).map(|to| 1.0 - to)).unwrap_or(0.5);
    let to = share(second).unwrap_or(1.0 - from);
    let total = Some(from + to).filter(|&total| total > 0.0)?;
    let mixed = find(first)?.interpolate(find(second)?, space, direction).eval(to / total);
    Some(mixed.multiply_alpha(total.min(1.0)))
}

/// Takes what follows `from` in a relative colour such as `oklch(from #f60 l c 90)`, and gives
/// plain arguments, with the origin's numbers in place of its channels' names.
pub fn bind_channels(function: &str, arguments: &str) -> Option<String> {
    let (origin, arguments) = arguments.trim_start().split_once(char::is_whitespace)?;
    let (space, names, scale) = match function {
        "rgb" | "rgba" => (ColorSpaceTag::Srgb, ["r", "g", "b"], 255.0),
        "hsl" | "hsla" => (ColorSpaceTag::Hsl, ["h", "s", "l"], 1.0),
        "hwb" => (ColorSpaceTag::Hwb, ["h", "w", "b"], 1.0),
        "lab" | "oklab" => (function.parse().ok()?, ["l", "a", "b"], 1.0),
        "lch" | "oklch" => (function.parse().ok()?, ["l", "c", "h"], 1.0),
        _ => {
            let space = arguments.split_whitespace().next()?;
            let names = if space.starts_with("xyz") { ["x", "y", "z"] } else { ["r", "g", "b"] };
            (space.parse().ok()?, names, 1.0)
        }
    };
    let [channels @ .., alpha] = color(origin)?.convert(space).components;
    let bind = |word: &str| match names.iter().position(|&name| name == word) {
        Some(place) => (channels[place] * scale).to_string(),
        None if word == "alpha" => alpha.to_string(),
        None => word.into(),
    };
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric();
    let pieces = arguments.split_inclusive(is_gap).map(|piece| {
        let (word, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        bind(word) + gap
    });
    let bound: String = pieces.collect();
    Some(if has_alpha(&bound) { bound } else { format!("{bound} / {alpha}") })
}

/// Whether there is a slash outside any function.
fn has_alpha(arguments: &str) -> bool {
    let mut input = super::parser(arguments);
    std::iter::from_fn(|| input.next().ok().cloned()).any(|token| token == Token::Delim('/'))
}
