//! Tidying the words that go on the screen.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Text with its accents composed, its tabs as spaces, and no control character but `\n`.
///
/// The colour codes of a terminal go whole. So does all that follows the first character of an
/// emoji, such as a skin tone, so that one picture takes one place.
pub fn tidy(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string().replace('\t', " ");
    let is_shown = |character: &char| *character == '\n' || !character.is_control();
    let composed: String = plain.nfc().filter(is_shown).collect();
    composed.graphemes(true).map(without_trimmings).collect()
}

/// A letter keeps its marks, which a font may have.
fn without_trimmings(cluster: &str) -> &str {
    match cluster.chars().next() {
        Some(first) if !first.is_alphabetic() => &cluster[..first.len_utf8()],
        _ => cluster,
    }
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn text_arrives_tidy() {
        assert_eq!(tidy("Cafe\u{301}\tau\nlait\x07"), "Café au\nlait");
        assert_eq!(tidy("\x1B[1;31mRED\x1B[0m \x1B]0;title\x07ok"), "RED ok");
        assert_eq!(tidy("👍🏽 👨‍👩‍👧 🇫🇮 1️⃣ ❤️"), "👍 👨 🇫 1 ❤");
    }
}
