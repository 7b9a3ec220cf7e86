//! Percentages that stand for values, which only the owner of an option can give a meaning.

/// Replaces each percentage that is a value, and not a key's time or the left of a remainder. Its
/// sign touches its number, and is followed by no colon, digit, name or bracket.
pub fn replace_percentages(text: &str, mut value: impl FnMut(f32) -> f32) -> String {
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('%') {
        let kept = before
            .trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
        let is_value = !after.trim_start().starts_with(':')
            && !after.starts_with(|character: char| {
                character.is_alphanumeric() || "(.".contains(character)
            });
        match before[kept.len()..].parse().ok().filter(|_| is_value) {
            Some(percent) => replaced.extend([kept, &value(percent).to_string()]),
            None => replaced.extend([before, "%"]),
        }
        rest = after;
    }
    replaced + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_and_remainders_are_left_alone() {
        let doubled = |text| super::replace_percentages(text, |percent| 2.0 * percent);
        assert_eq!(doubled("0: 10%, 90% : 2.5% smooth"), "0: 20, 90% : 5 smooth");
        assert_eq!(doubled("(50%) + 7%4 + t % 2 + 9%(t)"), "(100) + 7%4 + t % 2 + 9%(t)");
    }
}
