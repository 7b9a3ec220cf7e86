//! Reading a colour.

/// Red, green and blue from `RRGGBB`, with or without a `#` or `0x`.
pub fn parse(text: &str) -> Option<[u8; 3]> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").unwrap_or(text.trim_start_matches('#'));
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    (digits.len() == 6 && !digits.starts_with('+')).then_some(rgb)
}
