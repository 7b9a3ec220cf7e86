//! Reading a width and a height.

use std::str::FromStr;

use glam::UVec2;

use super::number;

/// Two numbers with `x`, `X`, `×` or one of the `other_separators` between them.
pub fn pair<T: FromStr>(text: &str, other_separators: &[char]) -> Option<[T; 2]> {
    let (first, second) =
        text.split_once(|it| matches!(it, 'x' | 'X' | '×') || other_separators.contains(&it))?;
    Some([number::parse(first)?, number::parse(second)?])
}

/// `1280x720`, with `x`, `X`, `×` or a comma, or one number for a square. Neither side may be 0 or
/// pass the `limit`.
pub fn parse(text: &str, limit: UVec2) -> Option<UVec2> {
    let size = UVec2::from(pair(text, &[',']).or_else(|| Some([number::parse(text)?; 2]))?);
    (size.min_element() > 0 && size.cmple(limit).all()).then_some(size)
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn every_spelling_of_a_size_is_read() {
        let size = |text| parse(text, uvec2(200, 100));
        assert_eq!(["32x24", "32 X 24", "32×24", "32,24"].map(size), [Some(uvec2(32, 24)); 4]);
        assert_eq!(size("16"), Some(uvec2(16, 16)));
        assert_eq!(["0x5", "200x101", "5x", ""].map(size), [None; 4]);
    }
}
