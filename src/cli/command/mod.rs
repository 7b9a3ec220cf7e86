//! Writes the command that gives what is on the screen, for a shell.

use std::borrow::Cow;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};
use mode13h_engine::player::{Recipe, RecipeBasis};

use super::flags::Flags;
use crate::output::program;

/// These say how a show is watched, and so suit any show.
const OF_THE_DISPLAY: [&str; 12] = [
    "allow-flashing",
    "crt",
    "fps",
    "fullscreen",
    "mute",
    "no-hints",
    "scale",
    "size",
    "speed",
    "square-pixels",
    "surround",
    "terminal",
];

/// A flag's long name, and its value. A file has no name.
type Argument = (Option<String>, Option<String>);

/// The command line as it was typed.
pub struct Invocation(Vec<Argument>);

impl Invocation {
    pub fn new(matches: &ArgMatches) -> Self {
        let mut typed = Vec::new();
        for flag in Flags::command().get_arguments() {
            let (id, name) = (flag.get_id().as_str(), flag.get_long().map(String::from));
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            for value in matches.get_raw(id).into_iter().flatten() {
                let takes_value = flag.get_action().takes_values();
                typed.push((name.clone(), takes_value.then(|| value.to_string_lossy().into())));
            }
        }
        Self(typed)
    }

    /// The long name of each flag, and an empty one for each file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_deref().unwrap_or_default())
    }

    /// This command as a recipe changes it, in a line that can be pasted.
    pub fn line(&self, recipe: &Recipe) -> String {
        let words = std::iter::once(program::name().to_string()).chain(self.words(recipe));
        words.map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
    }

    fn words(&self, recipe: &Recipe) -> Vec<String> {
        let added = recipe.flags.iter().map(|(name, value)| (Some((*name).into()), value.clone()));
        let kept = self.0.iter().filter(|argument| still_holds(argument, recipe)).cloned();
        let spelt = |argument: Argument| match argument {
            (Some(name), Some(value)) if value.starts_with('-') => {
                vec![format!("--{name}={value}")]
            }
            (Some(name), value) => std::iter::once(format!("--{name}")).chain(value).collect(),
            (None, Some(file)) if file.starts_with('-') => vec![format!("./{file}")],
            (None, file) => Vec::from_iter(file),
        };
        kept.chain(added).flat_map(spelt).collect()
    }
}

fn still_holds((name, value): &Argument, recipe: &Recipe) -> bool {
    let key = |setting: &Option<String>| Some(setting.as_ref()?.split('=').next()?.to_owned());
    match (name.as_deref().unwrap_or_default(), recipe.basis) {
        (name, RecipeBasis::AnotherShow) => OF_THE_DISPLAY.contains(&name),
        ("start" | "duration" | "once" | "seed", _)
        | ("hold" | "shuffle", RecipeBasis::PlainOrder) => false,
        ("set", _) => !recipe.flags.iter().any(|new| new.0 == "set" && key(&new.1) == key(value)),
        _ => true,
    }
}

/// A terminal would obey a control character even between quotes, so the shell is left to make it.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "+,-./:=_".contains(letter);
    if word.chars().all(is_plain) && !word.is_empty() && !word.starts_with('=') {
        return word.into();
    }
    let spelt = |letter: char| -> Cow<str> {
        match letter {
            '\'' => r"'\''".into(),
            _ if letter.is_control() && letter != '\n' => {
                let octal: String =
                    letter.to_string().bytes().map(|it| format!("\\{it:03o}")).collect();
                format!(r#"'"$(printf '{octal}')"'"#).into()
            }
            _ => letter.to_string().into(),
        }
    };
    format!("'{}'", word.chars().map(spelt).collect::<String>())
}

#[cfg(test)]
mod tests;
