//! Reading a colour in hexadecimal.

/// Red, green and blue from `RRGGBB` or Paint.NET's `AARRGGBB`, with or without `0x`, or from the
/// web's `#RRGGBB`, `#RGB` or `#RRGGBBAA`. Opacity is ignored.
pub fn parse(text: &str) -> Option<[u8; 3]> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").unwrap_or(text.trim_start_matches('#'));
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match (digits.len(), text.starts_with('#'), number.to_be_bytes()) {
        (3, true, _) => Some([8, 4, 0].map(|shift| (number >> shift & 0xF) as u8 * 0x11)),
        (8, true, [rgb @ .., _]) | (6 | 8, _, [_, rgb @ ..]) => Some(rgb),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn every_spelling_of_a_colour_is_read() {
        for text in ["ff8800", " #FF8800 ", "0xff8800", "#f80", "#ff880040", "40ff8800"] {
            assert_eq!(parse(text), Some([0xFF, 0x88, 0]), "{text}");
        }
        assert_eq!(["f80", "#ff88", "+f8800", "#", "orange"].map(parse), [None; 5]);
    }
}
