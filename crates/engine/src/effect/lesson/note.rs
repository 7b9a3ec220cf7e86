//! The note at the top of an effect's source, as captions.

/// Sentences share a caption while it has no more characters than this.
const CAPTION_LENGTH: usize = 150;

/// The prose of the `//!` comment that `source` opens with, cut between sentences.
pub fn captions(source: &str) -> Vec<String> {
    let mut captions: Vec<String> = Vec::new();
    for sentence in prose(source).split_inclusive(". ").map(str::trim) {
        match captions.last_mut() {
            Some(last) if last.chars().count() + sentence.chars().count() < CAPTION_LENGTH => {
                last.extend([" ", sentence]);
            }
            _ => captions.push(sentence.into()),
        }
    }
    captions
}

/// Diagrams and code would be nonsense once they were wrapped, so they are left out.
fn prose(source: &str) -> String {
    let lines = source.trim_start_matches('\u{FEFF}').lines().map_while(|l| l.strip_prefix("//!"));
    let note = lines.collect::<Vec<_>>().join("\n");
    let words = note.split("```").step_by(2).flat_map(str::split_whitespace);
    words.map(without_markup).collect::<Vec<_>>().join(" ")
}

fn without_markup(word: &str) -> String {
    word.replace("[`", "").replace("`]", "").replace('`', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_is_its_prose_in_whole_sentences() {
        let long = "word ".repeat(28) + "end.";
        let source = format!(
            "//! A [`Lens`].\r\n//!\r\n//! It bends\n//! `light` by 1.5.\n//! ```text\n//! a | b\n\
             //! ```\n//! {long}\n\nuse this;\n//! Not this."
        );
        assert_eq!(captions(&source), ["A Lens. It bends light by 1.5.", &long]);
        assert!(captions("fn main() {}").is_empty());
    }
}
