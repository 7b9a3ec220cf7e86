//! Matching the names that people type.

use anyhow::Result;

use crate::fault::Mistake;

/// The value that goes with the word typed, or an error that lists the words.
pub fn choose<T: Copy>(typed: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(word, _)| same(word, typed)).map(|choice| choice.1).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let hint = hint(typed, words.iter().copied());
        Mistake::error(format!("`{typed}` isn't one of {}{hint}", words.join(", ")))
    })
}

/// Case, dashes, underscores and spaces don't matter.
pub fn same(a: &str, b: &str) -> bool {
    essence(a).eq(essence(b))
}

/// "; did you mean …?" with the nearest of `known`, or nothing if none is near.
pub fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = essence(typed).take(64).collect();
    let likeness = |name: &str| {
        let name: String = essence(name).collect();
        strsim::jaro_winkler(&typed, &name)
            .max(strsim::normalized_damerau_levenshtein(&typed, &name))
    };
    let scored = known.into_iter().map(|name| (likeness(name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.75 => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

fn essence(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).flat_map(char::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_near_names_are_suggested() {
        assert!(same("Sine Scroller", "sine-scroller") && !same("scroller", "scrollers"));
        assert_eq!(hint("frie", ["sprites", "fire"]), "; did you mean `fire`?");
        assert_eq!(hint("quux", ["sprites", "fire"]), "");
        assert_eq!(hint("model", ["border"]), "");
    }
}
